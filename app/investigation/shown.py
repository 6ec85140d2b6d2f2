"""The record of what the model was shown, in the evidence and in tool results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

Lines = tuple[int, int]
"""The first and the last line, counted from 1."""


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
