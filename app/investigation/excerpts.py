"""Line-numbered parts of a file, as the model sees them."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.investigation.shown import Lines, Shown, merge_ranges
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact, without_private_keys

MAX_LINE_LENGTH = 1000


@dataclass(frozen=True)
class SourceFile:
    path: str
    _lines: tuple[str, ...]

    @property
    def length(self) -> int:
        return len(self._lines)

    def lines(self, start: int, end: int) -> list[str]:
        """The lines, redacted. Only these are scanned for secrets: a whole file would be slow."""
        return [redact(line) for line in self._lines[start - 1 : end]]

    def excerpt(self, wanted: Iterable[Lines], kind: str = "file") -> Shown:
        total = self.length
        ranges = merge_ranges(
            (max(start, 1), min(end, total)) for start, end in wanted if start <= total
        )
        content = "\n...\n".join(self._number_lines(start, end) for start, end in ranges)
        listed = ", ".join(f"{start}-{end}" for start, end in ranges) or "none"
        return Shown(
            wrap_untrusted(kind, content, path=self.path, lines=f"{listed} of {total}"),
            lines=tuple((self.path, start, end) for start, end in ranges),
        )

    def _number_lines(self, start: int, end: int) -> str:
        return "\n".join(number_line(*each) for each in enumerate(self.lines(start, end), start))


async def load_file(workspace: Workspace, path: str) -> SourceFile:
    text = without_private_keys(await workspace.read(path))
    return SourceFile(path, tuple(text.removesuffix("\n").split("\n")) if text else ())


def number_line(number: int, line: str) -> str:
    excess = len(line) - MAX_LINE_LENGTH
    cut = f" [line cut: {excess:,} more characters]" if excess > 0 else ""
    return f"{number}\t{line[:MAX_LINE_LENGTH]}{cut}"
