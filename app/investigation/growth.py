"""Spends what is left of the budget on more code, in the ranking's order of passages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.codesearch.results import Passage
from app.investigation.selection import EvidenceItem, Priority, Section
from app.investigation.shown import Lines, SourceFile

# A file that lacks less than this share of its lines is shown whole, if the rest fits.
SMALL_REMAINDER = 0.2
# What one more range adds beside its lines: its numbers in the block's tag, and an ellipsis.
RANGE_CHARACTERS = 24


def add_passages(
    kept: Sequence[EvidenceItem],
    passages: Sequence[Passage],
    files: Mapping[str, SourceFile],
    room: int,
) -> list[EvidenceItem]:
    """Widen the excerpts among `kept`, and add excerpts of other files, by `room` at most."""
    excerpts = _Excerpts(kept, files, room)
    for passage in passages:
        excerpts.add(passage.path, (passage.start, passage.end))
    for path, lines in excerpts.lines.items():
        if len(lines) >= (1 - SMALL_REMAINDER) * files[path].length:
            excerpts.add(path, (1, files[path].length))
    known = {item.name: item for item in kept if item.section is Section.FILES}
    grown = []
    for path, lines in excerpts.lines.items():
        shown = files[path].excerpt((line, line) for line in lines)
        new = EvidenceItem(path, Section.FILES, Priority.POSSIBLE, shown)
        grown.append(replace(known.get(path, new), shown=shown))
    others = [item for item in kept if item.section is not Section.FILES]
    return sorted([*others, *grown], key=lambda item: item.section)


class _Excerpts:
    def __init__(
        self, kept: Sequence[EvidenceItem], files: Mapping[str, SourceFile], room: int
    ) -> None:
        self._files, self._room = files, room
        self._elsewhere = {path for item in kept for path, _, _ in item.shown.lines}
        self.lines = {
            item.name: {n for _, start, end in item.shown.lines for n in range(start, end + 1)}
            for item in kept
            if item.section is Section.FILES
        }
        """The numbers of the lines shown of each file."""

    def add(self, path: str, wanted: Lines) -> None:
        """Add the lines if they fit. A file that is shown as a test or a doc stays as it is."""
        is_new, file = path not in self.lines, self._files[path]
        if is_new and path in self._elsewhere:
            return
        numbers = set(range(wanted[0], min(wanted[1], file.length) + 1)) - self.lines.get(
            path, set()
        )
        size = sum(map(file.size_of_line, numbers)) + RANGE_CHARACTERS
        size += len(file.excerpt(()).text) if is_new else 0
        if numbers and size <= self._room:
            self._room -= size
            self.lines.setdefault(path, set()).update(numbers)
