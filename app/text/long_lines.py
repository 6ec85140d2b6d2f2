"""Cuts one overlong line at places where the halves mean what the whole did."""

import re

from app.text.code import as_span, pieces, span_content
from app.text.prose import BREAK

# In the mask of a line, whatever must stay in one piece is `_HEAD` and then `_TAIL`s.
_HEAD, _TAIL = "\1", "\2"
_UNBREAKABLE = re.compile(r"<[^\s<>]*+>|https?://[^\s\1]*+|&#?\w{1,32};|\\.")
_LETTER = r"[^\W\d_]"
_BEST_FIRST = [
    re.compile(rf"(?s).+{place}")
    for place in (
        rf"(?<= )(?={_LETTER}|{_HEAD})",
        rf"(?:(?<={_LETTER})(?={_LETTER})|(?={_HEAD}))",
        rf"(?=[^{_TAIL}@])",
    )
]


def chunks(line: str, size: int, *, in_code: bool) -> list[str]:
    """None is longer than `size`. Joined, they give the line back, with long code spans divided."""
    text, mask = (line, "x" * len(line)) if in_code else _masked(line, size)
    found, start = [], 0
    while len(text) - start > size:
        places = (place.match(mask, start, start + size + 1) for place in _BEST_FIRST)
        end = next((place.end() for place in places if place), start + size)
        found.append(text[start:end])
        start = end
    return [*found, text[start:]]


def _masked(line: str, size: int) -> tuple[str, str]:
    text, mask = [], []
    for piece, is_code in pieces(line):
        for part in _short_spans(piece, size) if is_code else [piece]:
            text.append(part)
            mask.append(_whole(part) if is_code else _UNBREAKABLE.sub(lambda m: _whole(m[0]), part))
    return "".join(text), "".join(mask)


def _whole(text: str) -> str:
    return _HEAD + _TAIL * (len(text) - 1)


def _short_spans(span: str, size: int) -> list[str]:
    if len(span) <= size:
        return [span]
    content = span_content(span)
    # Leaves room for the longest form that a span can take.
    step = max(1, (size - 14) // 6)
    return [as_span(content[at : at + step]) + BREAK for at in range(0, len(content), step)]
