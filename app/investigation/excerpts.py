"""Line-numbered parts of a file, as the model sees them."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from app.investigation.framing import framed
from app.investigation.reading import Lines, Shown, joined
from app.investigation.workspace import Workspace
from app.text.secrets import redact

LONGEST_LINE = 1000


@dataclass(frozen=True)
class SourceFile:
    path: str
    lines: tuple[str, ...]
    """With secrets withheld."""

    def excerpt(self, wanted: Iterable[Lines], kind: str = "file") -> Shown:
        total = len(self.lines)
        ranges = joined((max(start, 1), min(end, total)) for start, end in wanted if start <= total)
        content = "\n...\n".join(self._numbered(start, end) for start, end in ranges)
        listed = ", ".join(f"{start}-{end}" for start, end in ranges) or "none"
        return Shown(
            framed(kind, content, path=self.path, lines=f"{listed} of {total}"),
            lines=tuple((self.path, start, end) for start, end in ranges),
        )

    def _numbered(self, start: int, end: int) -> str:
        return "\n".join(numbered(n, self.lines[n - 1]) for n in range(start, end + 1))


async def load(workspace: Workspace, path: str) -> SourceFile:
    text = await asyncio.to_thread(redact, await workspace.read(path))
    return SourceFile(path, tuple(text.removesuffix("\n").split("\n")) if text else ())


def numbered(number: int, line: str) -> str:
    excess = len(line) - LONGEST_LINE
    cut = f" [line cut: {excess:,} more characters]" if excess > 0 else ""
    return f"{number}\t{line[:LONGEST_LINE]}{cut}"
