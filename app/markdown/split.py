"""Cuts a long comment into parts that each render properly alone."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from app.errors import Failure
from app.markdown.code import ELEMENT, as_element, as_span, span_content, split_code_spans
from app.markdown.invisible import ZERO_WIDTH_SPACE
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


# Cuts are chosen on a mask: a copy of the line in which each part that must stay in one piece is
# replaced by `_HEAD` and then `_TAIL`s.
_HEAD, _TAIL = "\1", "\2"
_UNBREAKABLE = re.compile(ELEMENT + r"|<[^\s<>]*+>|https?://[^\s\1]*+|&#?\w{1,32};|\\.")
_LETTER = r"[^\W\d_]"
_CUTS_BEST_FIRST = [
    re.compile(rf"(?s).+{place}")
    for place in (
        rf"(?<= )(?={_LETTER}|{_HEAD})",
        rf"(?:(?<={_LETTER})(?={_LETTER})|(?={_HEAD}))",
        rf"(?=[^{_TAIL}@])",
    )
]


def split_line(line: str, size: int, *, in_code: bool) -> list[str]:
    """Cuts a line into split_line of at most `size`. A longer code span becomes several spans."""
    text, mask = (line, "x" * len(line)) if in_code else _text_and_mask(line, size)
    found, start = [], 0
    while len(text) - start > size:
        places = (place.match(mask, start, start + size + 1) for place in _CUTS_BEST_FIRST)
        end = next((place.end() for place in places if place), start + size)
        found.append(text[start:end])
        start = end
    return [*found, text[start:]]


def _text_and_mask(line: str, size: int) -> tuple[str, str]:
    text, mask = [], []
    for piece, is_code in split_code_spans(line):
        if not is_code:
            text.append(re.sub(ELEMENT, lambda element: _short_elements(element[0], size), piece))
            mask.append(_UNBREAKABLE.sub(lambda whole: _mask_unbreakable(whole[0]), text[-1]))
            continue
        spans = [piece] if len(piece) <= size else _short_spans(span_content(piece), size)
        text += spans
        mask += map(_mask_unbreakable, spans)
    return "".join(text), "".join(mask)


def _mask_unbreakable(text: str) -> str:
    return _HEAD + _TAIL * (len(text) - 1)


def _short_spans(code: str, size: int) -> list[str]:
    return [as_span(part) + ZERO_WIDTH_SPACE for part in _divide_code(code, size)]


def _short_elements(element: str, size: int) -> str:
    if len(element) <= size:
        return element
    code = html.unescape(element.removeprefix("<code>").removesuffix("</code>"))
    return "".join(map(as_element, _divide_code(code, size)))


def _divide_code(code: str, size: int) -> list[str]:
    """Each part fits in `size`, even as a `<code>` element made only of entities."""
    step = max(1, (size - len("<code></code>") - len(ZERO_WIDTH_SPACE)) // len("&#124;"))
    return [code[start : start + step] for start in range(0, len(code), step)]
