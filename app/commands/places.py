"""Where a command may stand: at the start of a line of a top-level paragraph, as GitHub renders."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from app.commands.blocks import Blocks, read_blocks
from app.commands.inline import Span, spans, tags
from app.commands.trailer import trailer_lines
from app.decoding import unix_line_ends

_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_SLASH_WORD = re.compile(r"^[ \t]*+(/[A-Za-z][A-Za-z0-9-]*+)(?!\S)", re.MULTILINE)

_ENCLOSING = frozenset(
    {"!--", "blockquote", "details", "dl", "li", "ol", "picture", "table", "ul"}
    | {"code", "del", "kbd", "pre", "q", "s", "samp", "strike", "tt"}
)
# Named in passing ("use a <div>"), these change nothing that a reader would see.
_ENCLOSING_AS_BLOCKS = _ENCLOSING | {"center", "div", "section"}


class Place(NamedTuple):
    word: str
    rest: str
    """What follows the word on its line."""
    number: int
    lines: list[str]
    """The whole comment, down to any email trailer."""

    def surroundings(self) -> tuple[list[str], list[str]]:
        return self.lines[: self.number], self.lines[self.number + 1 :]


class Places(NamedTuple):
    found: list[Place]
    whole: bool
    """False where the comment could not be read to its end in the steps allowed."""


def find_places(body: str, steps: int) -> Places:
    """Every `/word` that stands where a command may."""
    if "/" not in body or not _SLASH_WORD.search(text := _plain(body)):
        return Places([], whole=True)
    lines, blocks = _above_trailer(text, steps)
    found = [
        Place(word[1], lines[number][word.end() :], number, lines)
        for number in _open_lines(lines, blocks.tokens)
        if (word := _SLASH_WORD.match(lines[number]))
    ]
    return Places(found, blocks.whole)


def _plain(body: str) -> str:
    """The text without the differences that its author cannot see."""
    return _ODD_SPACE.sub(" ", _ZERO_WIDTH.sub("", unix_line_ends(body)))


def _above_trailer(text: str, steps: int) -> tuple[list[str], Blocks]:
    lines, blocks = text.split("\n"), read_blocks(text, steps)
    literal = {n for t in blocks.tokens if t.type in ("fence", "html_block") for n in _of(t)}
    end = next((number for number in trailer_lines(text) if number not in literal), None)
    if end is None:
        return lines, blocks
    # Read again: a signature's `--` would make a heading of the command above it.
    above = read_blocks("\n".join(lines[:end]), steps)
    # What looked like a trailer may stand in a fence that the first reading never reached.
    return lines[:end], Blocks(above.tokens, above.whole and blocks.whole)


def _of(block: Token) -> range:
    return range(*block.map) if block.map else range(0)


def _open_lines(lines: list[str], blocks: list[Token]) -> Iterator[int]:
    """The lines of top-level paragraphs that start outside any code, link or enclosing element."""
    elements = _Elements()
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.type == "html_block":
            elements.meet(tags(block.content), _ENCLOSING_AS_BLOCKS, nested=block.level > 0)
        elif before and before.type == "paragraph_open" and before.level == 0:
            yield from _open_in_paragraph({n: lines[n] for n in _of(block)}, elements)
        elif block.type == "inline" and "<" in block.content:
            elements.meet(spans(block.content), _ENCLOSING, nested=True)


def _open_in_paragraph(lines: dict[int, str], elements: "_Elements") -> Iterator[int]:
    ahead = sorted(spans("\n".join(lines.values())), reverse=True)
    start = covered = 0
    for number, line in lines.items():
        while ahead and ahead[-1].start < start:
            covered = max(covered, ahead[-1].end)
            elements.meet([ahead.pop()], _ENCLOSING)
        if covered <= start and not elements.any_open:
            yield number
        start += len(line) + 1
    elements.meet(reversed(ahead), _ENCLOSING)


class _Elements:
    """The HTML elements that are open: `<details>` holds the paragraphs down to its end tag."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    @property
    def any_open(self) -> bool:
        return any(self._open.values())

    def meet(self, found: Iterable[Span], enclosing: frozenset[str], nested: bool = False) -> None:
        for span in found:
            if span.closes and self._open[span.element]:
                self._open[span.element] -= 1
                if span.element in ("ol", "ul"):  # An item needs no end tag.
                    self._open["li"] = 0
            # What opens inside a quote, a list or a heading ends with it. A comment does not.
            elif not span.closes and span.element in enclosing:
                self._open[span.element] += not nested or span.element == "!--"
