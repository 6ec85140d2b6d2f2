"""Cuts a long comment into parts that each render properly alone."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.errors import Failure
from app.text.code import pieces
from app.text.seams import Line, lines_of

_SMALLEST_ROOM = 16


def split_comment(markdown: str, limit: int) -> list[str]:
    """Ordered parts of at most `limit` characters.

    A fence or `<details>` that is open at a cut is closed there and opened again in the next
    part, and a table's header is repeated. Nothing else is added, and only blank lines are lost.
    """
    if len(markdown) <= limit:
        return [markdown]
    lines = [short for line in lines_of(markdown) for short in _shortened(line, limit)]
    parts, start = [], 0
    while start < len(lines):
        end = _best_cut(lines, start, limit)
        parts.append(_part(lines, start, end))
        start = end
    return [part for part in parts if part.strip()]


def _best_cut(lines: list[Line], start: int, limit: int) -> int:
    """The cleanest cut that leaves the part at least half full; among equals, the last."""
    size, best = len(lines[start].before.reopening), (False, 0, start + 1)
    for end in range(start + 1, len(lines) + 1):
        line = lines[end - 1]
        size += len(line.text)
        if size > limit + 1:
            break
        if size + len(line.after.closing) <= limit:
            if end == len(lines):
                return end
            best = max(best, (2 * size >= limit, lines[end].before.quality, end))
    return best[2]


def _part(lines: list[Line], start: int, end: int) -> str:
    first, last = lines[start].before, lines[end - 1].after
    body = "".join(line.text for line in lines[start:end]).removesuffix("\n")
    body = body if first.in_code else body.lstrip("\n")
    body = body if last.in_code else body.rstrip("\n")
    return first.reopening + body + last.closing


def _shortened(line: Line, limit: int) -> Iterator[Line]:
    """A line that could fit in no part, as several."""
    if len(line.before.reopening) + len(line.text) + len(line.after.closing) <= limit:
        yield line
        return
    within = line.within
    reopening = max(len(line.before.reopening), len(within.reopening))
    room = limit - reopening - max(len(within.closing), len(line.after.closing))
    if room < _SMALLEST_ROOM:
        raise Failure("comment-limit", f"This text cannot be cut into parts of {limit} characters.")
    chunks = list(_chunks(line.text, room, in_code=within.in_code))
    for place, chunk in enumerate(chunks, 1):
        before = line.before if place == 1 else within
        yield replace(
            line, text=chunk, before=before, after=line.after if place == len(chunks) else within
        )


def _chunks(text: str, room: int, *, in_code: bool) -> Iterator[str]:
    chunk = ""
    for word in [text] if in_code else _words(text, room):
        for start in range(0, len(word), room):
            if len(chunk) + len(word[start : start + room]) > room:
                yield chunk
                chunk = ""
            chunk += word[start : start + room]
    yield chunk


def _words(text: str, room: int) -> Iterator[str]:
    """Stretches that may each start a part: code spans stay code, and no word turns into markup."""
    word = ""
    for piece, is_code in pieces(text):
        if is_code and len(piece) > room // 2:
            yield word
            yield from _short_spans(piece, room)
            word = ""
        else:
            first, *rest = [piece] if is_code else re.split(r"(?<= )(?=[^\W\d_])", piece)
            *whole, word = [word + first, *rest]
            yield from whole
    yield word


def _short_spans(span: str, room: int) -> Iterator[str]:
    if len(span) <= room:
        yield span
        return
    content = span.strip("`")
    ticks = "`" * ((len(span) - len(content)) // 2)
    step = max(1, room - 2 * len(ticks) - 3)
    for start in range(0, len(content), step):
        yield f"{ticks} {content[start : start + step]} {ticks} "
