"""Where a command may stand: at the start of a line of a top-level paragraph, as GitHub renders."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from app.commands.inline import Span, spans, tags
from app.commands.trailer import trailer_lines

_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])

_LINE_END = re.compile(r"\r\n?")
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\n\t ]")
_SLASH_WORD = re.compile(r"^[ \t]*+(/[A-Za-z][A-Za-z0-9-]*+)(?!\S)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^ {0,3}\[\^[^\s\]]+\]:", re.MULTILINE)

_ENCLOSING = frozenset(
    [
        "!--",
        "blockquote",
        "code",
        "del",
        "details",
        "dl",
        "kbd",
        "li",
        "ol",
        "picture",
        "pre",
        "q",
        "s",
        "samp",
        "strike",
        "table",
        "tt",
        "ul",
    ]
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


def find_places(body: str) -> list[Place]:
    """Every `/word` that stands where a command may."""
    if "/" not in body or not _SLASH_WORD.search(text := _plain(body)):
        return []
    lines, blocks = _above_trailer(text)
    return [
        Place(word[1], lines[number][word.end() :], number, lines)
        for number in _open_lines(lines, blocks)
        if (word := _SLASH_WORD.match(lines[number]))
    ]


def _plain(body: str) -> str:
    """The text without the differences that its author cannot see."""
    return _ODD_SPACE.sub(" ", _ZERO_WIDTH.sub("", _LINE_END.sub("\n", body)))


def _parse(text: str) -> list[Token]:
    # markdown-it has no footnotes. A list item holds the lines that follow it in the same way.
    return _BLOCKS.parse(_FOOTNOTE.sub("- note", text))


def _above_trailer(text: str) -> tuple[list[str], list[Token]]:
    lines, blocks = text.split("\n"), _parse(text)
    literal = {n for block in blocks if block.type in ("fence", "html_block") for n in _of(block)}
    end = next((number for number in trailer_lines(text) if number not in literal), None)
    if end is None:
        return lines, blocks
    # Read again: a signature's `--` would make a heading of the command above it.
    return lines[:end], _parse("\n".join(lines[:end]))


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
