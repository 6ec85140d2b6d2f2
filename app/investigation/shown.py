"""Text for the model, such as a file's numbered lines, and the log of what it was shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from app.codesearch.workspace import Workspace
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact, without_private_keys

Lines = tuple[int, int]
"""The first and the last line, counted from 1."""

MAX_LINE_LENGTH = 1000


@dataclass
class ShownLog:
    """Written only from the event loop, so tools that run side by side need no lock."""

    listings: list[str] = field(default_factory=list)
    searches: list[str] = field(default_factory=list)
    issues: list[str] = field(default_factory=list)
    _files: dict[str, tuple[Lines, ...]] = field(default_factory=dict)

    @property
    def files(self) -> Mapping[str, tuple[Lines, ...]]:
        """The lines shown of each file, in order, with neighbouring ranges joined."""
        return self._files

    def was_shown(self, path: str, start: int, end: int) -> bool:
        """Whether every line from `start` to `end` was shown."""
        return any(first <= start <= end <= last for first, last in self._files.get(path, ()))

    def add_lines(self, path: str, start: int, end: int) -> None:
        self._files[path] = merge_ranges([*self._files.get(path, ()), (start, end)])

    def add(self, shown: "Shown") -> None:
        for path, start, end in shown.lines:
            self.add_lines(path, start, end)
        self.listings = list(dict.fromkeys([*self.listings, *shown.listings]))
        self.searches = list(dict.fromkeys([*self.searches, *shown.searches]))
        self.issues = list(dict.fromkeys([*self.issues, *shown.issues]))


@dataclass(frozen=True)
class Shown:
    """Text for the model, with what to add to the `ShownLog` if it is sent."""

    text: str
    lines: tuple[tuple[str, int, int], ...] = ()
    listings: tuple[str, ...] = ()
    searches: tuple[str, ...] = ()
    issues: tuple[str, ...] = ()


def merge_ranges(ranges: Iterable[Lines]) -> tuple[Lines, ...]:
    result: list[Lines] = []
    for start, end in sorted(ranges):
        if result and start <= result[-1][1] + 1:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return tuple(result)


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

    def size_of_line(self, number: int) -> int:
        """The characters that it adds to an excerpt, unless a secret is withheld from it."""
        return len(number_line(number, self._lines[number - 1])) + 1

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
