"""Cuts a line that is too long for a comment, without changing how its parts render."""

import html
import re

from app.markdown.code import ELEMENT, as_element, as_span, pieces, span_content
from app.markdown.invisible import BREAK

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
    for piece, is_code in pieces(line):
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
    return [as_span(part) + BREAK for part in _divide_code(code, size)]


def _short_elements(element: str, size: int) -> str:
    if len(element) <= size:
        return element
    code = html.unescape(element.removeprefix("<code>").removesuffix("</code>"))
    return "".join(map(as_element, _divide_code(code, size)))


def _divide_code(code: str, size: int) -> list[str]:
    """Each part fits in `size`, even as a `<code>` element made only of entities."""
    step = max(1, (size - len("<code></code>") - len(BREAK)) // len("&#124;"))
    return [code[start : start + step] for start in range(0, len(code), step)]
