"""Finds the lines that GitHub shows as ordinary text, outside any quote, list, code or link."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from app.markdown.inline import InlineScanner, Mark
from app.markdown.parser import TooComplex, line_range, parse_blocks
from app.markdown.raw_html import OPEN_COMMENT, Tag, find_tags

_ENCLOSING = frozenset(
    {OPEN_COMMENT, "blockquote", "details", "dl", "li", "ol", "picture", "table", "ul"}
    | {"code", "del", "kbd", "pre", "q", "s", "samp", "strike", "tt"}
)
# Inside a sentence ("use a <div>"), these three change nothing that a reader sees.
_ENCLOSING_AS_BLOCKS = _ENCLOSING | {"center", "div", "section"}


class LineStructure:
    """What each line of a text belongs to. Lines count from 0, and must end in `\\n`."""

    def __init__(self, text: str, max_steps: int | None = None) -> None:
        self._lines = text.split("\n")
        self._definitions: dict[str, Any] = {}
        self.is_complete = True
        """False if the meter ran out. Only the lines before that point are then reported."""
        try:
            self._tokens, self._definitions, _ = parse_blocks(text, max_steps=max_steps)
        except TooComplex as error:
            self._tokens, self.is_complete = list(error.tokens), False

    def literal_lines(self) -> set[int]:
        """The lines of fenced code and of HTML blocks."""
        literal = (token for token in self._tokens if token.type in ("fence", "html_block"))
        return {number for token in literal for number in line_range(token)}

    def top_level_lines(self) -> Iterator[int]:
        """The lines of top-level paragraphs that start outside any code, link or HTML element."""
        elements = _OpenElements()
        for before, token in zip([None, *self._tokens], self._tokens, strict=False):
            if token.type == "html_block":
                tags = find_tags(token.content)
                elements.update(tags, _ENCLOSING_AS_BLOCKS, nested=token.level > 0)
            elif before and before.type == "paragraph_open" and before.level == 0:
                yield from self._paragraph_lines(line_range(token), elements)
            elif token.type == "inline" and "<" in token.content:
                for mark in InlineScanner(token.content, self._definitions).marks():
                    elements.update(_tags_in(mark, token.content), _ENCLOSING, nested=True)

    def _paragraph_lines(self, numbers: range, elements: "_OpenElements") -> Iterator[int]:
        text = "\n".join(self._lines[number] for number in numbers)
        marks = InlineScanner(text, self._definitions).marks()
        ahead = sorted(marks, key=lambda mark: mark.outer_start, reverse=True)
        line_start = 0
        # Only a paragraph after a link definition is indented this far, and it may be a heading.
        markup_end = len(text) if text.expandtabs(4).startswith("    ") else 0
        for number in numbers:
            while ahead and ahead[-1].outer_start < line_start:
                markup_end = max(markup_end, ahead[-1].end)
                elements.update(_tags_in(ahead.pop(), text), _ENCLOSING)
            if markup_end <= line_start and not elements.any_open:
                yield number
            line_start += len(self._lines[number]) + 1
        for mark in reversed(ahead):
            elements.update(_tags_in(mark, text), _ENCLOSING)


def _tags_in(mark: Mark, text: str) -> Iterable[Tag]:
    return find_tags(text[mark.start : mark.end]) if mark.kind == "html" else ()


class _OpenElements:
    """Tracks HTML elements across paragraphs: `<details>` holds everything up to its end tag."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    @property
    def any_open(self) -> bool:
        return any(self._open.values())

    def update(self, tags: Iterable[Tag], enclosing: frozenset[str], nested: bool = False) -> None:
        for tag in tags:
            if tag.is_closing and self._open[tag.name]:
                self._open[tag.name] -= 1
                if tag.name in ("ol", "ul"):  # A list item needs no end tag.
                    self._open["li"] = 0
            # An element opened in a quote, list or heading ends with it, but a comment does not.
            elif not tag.is_closing and tag.name in enclosing:
                self._open[tag.name] += not nested or tag.name == OPEN_COMMENT
