"""Follows lines from one version of a file to another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

MAX_GROWTH_LINES = 60
"""If the two ends of a range move further apart than this, its neighbours were rearranged."""
MIN_SHARE_KEPT = 0.5
"""As in git, a file that keeps half of another's lines is a version of it."""
MIN_MOVED_CHARACTERS = 60
"""Shorter code may be in another file by chance."""
_LINE_START = "\0"


class Versions:
    """Two versions of a file. Finds where lines of the old one are in the new one."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = split_lines(old), split_lines(new)
        self._same_at_top = _common_prefix_length(self._old, self._new)
        self._same_at_bottom = _common_prefix_length(
            self._old[self._same_at_top :][::-1], self._new[self._same_at_top :][::-1]
        )

    def has_lines(self, start: int, end: int) -> bool:
        """Whether the old version has those lines. A citation that failed its check may not."""
        return 1 <= start <= end <= len(self._old)

    def now_at(self, start: int, end: int) -> int | None:
        """Where the old lines start in the new version. None if they are no longer intact."""
        if end <= self._same_at_top:
            return start
        if start > len(self._old) - self._same_at_bottom:
            return start + len(self._new) - len(self._old)
        return self._search(start, end)

    def nearest(self, start: int, end: int) -> tuple[int, int]:
        """The new lines that take the place of old ones that are no longer intact.

        Each end moves as far as the closest line outside it that both versions have just once.
        """
        old, new = _unique_lines(self._old), _unique_lines(self._new)
        shifts = {number: new[line] - number for line, number in old.items() if line in new}
        above = max((number for number in shifts if number <= start), default=0)
        below = min((number for number in shifts if number >= end), default=len(self._old) + 1)
        top, bottom = shifts.get(above, 0), shifts.get(below, len(self._new) - len(self._old))
        if abs(top - bottom) > MAX_GROWTH_LINES:
            top = bottom = top if start - above <= below - end else bottom
        first, last = sorted(min(max(n, 1), len(self._new)) for n in (start + top, end + bottom))
        return first, last

    def _search(self, start: int, end: int) -> int | None:
        """If the lines occur more than once, every occurrence must still be there."""
        cited = _joined(self._old[start - 1 : end])
        copies_above = _joined(self._old[: start - 1]).count(cited)
        copies_below = _joined(self._old[end:]).count(cited)
        between = _joined(self._new).split(cited)
        if len(between) - 1 <= copies_above + copies_below:
            return None
        return cited.join(between[: copies_above + 1]).count("\n") + 1


def split_lines(text: str) -> list[str]:
    """Splits lines as citations count them. A change between LF and CRLF is ignored."""
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]


def _unique_lines(lines: Sequence[str]) -> dict[str, int]:
    """The number of each line that occurs once, whatever its indentation."""
    stripped = [line.strip() for line in lines]
    counts = Counter(stripped)
    return {line: number for number, line in enumerate(stripped, 1) if line and counts[line] == 1}


def _common_prefix_length(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, (a == b for a, b in zip(old, new, strict=False))))


def _joined(lines: Sequence[str]) -> str:
    return "".join(f"{_LINE_START}{line}\n" for line in lines)


def is_same_file(old: str, new: str) -> bool:
    return _share_kept(_distinct_lines(old), new) >= MIN_SHARE_KEPT


def find_renamed(texts: Iterable[tuple[str, str]], old: str) -> str | None:
    """The path of the text that keeps most of the old one, if it keeps enough."""
    lines = _distinct_lines(old)
    shares = ((_share_kept(lines, text), -abs(len(text) - len(old)), path) for path, text in texts)
    share, _, path = max(shares, default=(0, 0, None))
    return path if share >= MIN_SHARE_KEPT else None


def find_moved(texts: Iterable[tuple[str, str]], code: str) -> str | None:
    """The path of the only text that has this code. Its lines end in a line feed alone."""
    if len("".join(code.split())) < MIN_MOVED_CHARACTERS:
        return None
    paths = [path for path, text in texts if code in text.replace("\r\n", "\n")]
    return paths[0] if len(paths) == 1 else None


def _distinct_lines(text: str) -> set[str]:
    return set(map(str.strip, text.split("\n"))) - {""}


def _share_kept(old_lines: set[str], new: str) -> float:
    return len(old_lines.intersection(map(str.strip, new.split("\n")))) / max(len(old_lines), 1)
