"""Finding cited lines again in a later version of their file, in linear time."""

from collections.abc import Sequence
from itertools import takewhile

_LINE_START = "\0"


class Versions:
    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = _lines(old), _lines(new)
        self._same_at_top = _shared(self._old, self._new)
        self._same_at_bottom = _shared(
            self._old[self._same_at_top :][::-1], self._new[self._same_at_top :][::-1]
        )

    def holds(self, start: int, end: int) -> bool:
        """Whether the old version has those lines. A citation that failed its check may not."""
        return 1 <= start <= end <= len(self._old)

    def now_at(self, start: int, end: int) -> int | None:
        """Where the old lines start in the new version. None if any changed, or came between."""
        if end <= self._same_at_top:
            return start
        if start > len(self._old) - self._same_at_bottom:
            return start + len(self._new) - len(self._old)
        return self._search(start, end)

    def _search(self, start: int, end: int) -> int | None:
        """Of lines that stand in the file twice, one copy must not vouch for the other."""
        cited = _joined(self._old[start - 1 : end])
        copies_above = _joined(self._old[: start - 1]).count(cited)
        copies_below = _joined(self._old[end:]).count(cited)
        between = _joined(self._new).split(cited)
        if len(between) - 1 <= copies_above + copies_below:
            return None
        return cited.join(between[: copies_above + 1]).count("\n") + 1


def _lines(text: str) -> list[str]:
    """Numbered as citations are. Another kind of line end changes no line."""
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(old, new, strict=False))))


def _joined(lines: Sequence[str]) -> str:
    return "".join(f"{_LINE_START}{line}\n" for line in lines)
