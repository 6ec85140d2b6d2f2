"""Cuts a long comment into parts that each render properly alone."""

from collections.abc import Iterator
from itertools import pairwise

from app.errors import Failure
from app.markdown.long_lines import split_line
from app.markdown.parser import TooComplex
from app.markdown.split_points import Line, Quality, find_split_points

_SMALLEST_ROOM = 32


def split_comment(markdown: str, limit: int) -> list[str]:
    """Ordered parts of at most `limit` characters.

    A fence or `<details>` that is open at a cut is closed there and opened again in the next
    part, and a table's header is repeated. Nothing else is added, and only blank lines are lost.
    """
    if len(markdown) <= limit:
        return [markdown]
    try:
        full_lines = find_split_points(markdown, limit // 3)
    except TooComplex:
        raise _cannot_split(limit) from None
    lines = [short for line in full_lines for short in _fit_line(line, limit)]
    parts, start = [], 0
    while start < len(lines):
        end = _best_cut(lines, start, limit)
        parts.append(_part(lines, start, end))
        start = end
    return [part for part in parts if part.strip()]


def _cannot_split(limit: int) -> Failure:
    return Failure("comment-limit", f"This text cannot be cut into parts of {limit} characters.")


def _best_cut(lines: list[Line], start: int, limit: int) -> int:
    """The cleanest cut that leaves the part at least half full. Ties go to the latest."""
    size, best = len(lines[start].before.reopening), (False, False, 0, start + 1)
    for end in range(start + 1, len(lines) + 1):
        line = lines[end - 1]
        size += len(line.text)
        if size > limit + 1:
            break
        if size + len(line.after.closing) <= limit:
            if end == len(lines):
                return end
            quality = lines[end].before.quality
            best = max(best, (quality > Quality.ORPHANING, 2 * size >= limit, quality, end))
    return best[-1]


def _part(lines: list[Line], start: int, end: int) -> str:
    first, last = lines[start].before, lines[end - 1].after
    body = "".join(line.text for line in lines[start:end]).removesuffix("\n")
    body = body if first.in_code else body.lstrip("\n")
    body = body if last.in_code else body.rstrip("\n")
    return first.reopening + body + last.closing


def _fit_line(line: Line, limit: int) -> Iterator[Line]:
    """The line itself, or several shorter lines if it is too long for any part."""
    if len(line.before.reopening) + len(line.text) + len(line.after.closing) <= limit:
        yield line
        return
    within = line.within
    reopening = max(len(line.before.reopening), len(within.reopening))
    room = limit - reopening - max(len(within.closing), len(line.after.closing))
    if room < _SMALLEST_ROOM:
        raise _cannot_split(limit)
    texts = split_line(line.text, room // 2, in_code=within.in_code)
    points = [line.before, *[within] * (len(texts) - 1), line.after]
    for text, (before, after) in zip(texts, pairwise(points), strict=True):
        yield Line(text, before, within, after)
