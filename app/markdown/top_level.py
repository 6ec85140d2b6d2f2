"""Finds the lines that GitHub shows as ordinary text, outside any quote, list, code or link."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it.token import Token

from app.markdown.inline import InlineScanner, Mark
from app.markdown.parser import TooComplex, line_range, parse_blocks
from app.markdown.raw_html import UNFINISHED, Tag, find_tags

_ENCLOSING = frozenset(
    {UNFINISHED, "blockquote", "details", "dl", "li", "ol", "picture", "table", "ul"}
    | {"code", "del", "kbd", "pre", "q", "s", "samp", "strike", "tt"}
    | {"audio", "math", "noscript", "object", "rp", "select", "svg", "template", "video"}
)
# Inside a sentence ("use a <div>"), these three change nothing that a reader sees.
_ENCLOSING_AS_BLOCKS = _ENCLOSING | {"center", "div", "section"}
# These end with the quote, list or heading in which they start. Others can outlast it.
_ENDING_WITH_PARENT = frozenset({"center", "details", "div", "section"})
_BLOCK_ELEMENTS = _ENDING_WITH_PARENT | {"blockquote", "dl", "li", "ol", "pre", "table", "ul"}
# These can swallow the end tag of a quote around them, and then their own end tag proves nothing.
_NEVER_CLOSED = frozenset({"noscript", "select", "template"})

_CONTAINER_ENDS = ("blockquote_close", "list_close", "footnote_reference_close")
_NO_OPEN_PARAGRAPH = re.compile(r"[ \t]*+| {0,3}+(?:> ?)*+(?:`{3,}+|~{3,}+)? *+")
# GitHub takes more for a link definition than CommonMark does.
_LAX_DEFINITION = re.compile(r" *+\[[^\]]*+\]:")
_TABLE_DELIMITER = re.compile(r"(?=.*-)(?=.*[|:])[-|:\s]++")
_LITERAL_HTML = re.compile(r" *<(?:pre|details|!--)", re.IGNORECASE)


class LineStructure:
    """What each line of a text belongs to. Lines count from 0, and must end in `\\n`."""

    def __init__(self, text: str, max_steps: int | None = None) -> None:
        self._lines = text.split("\n")
        self._definitions: dict[str, Any] = {}
        self.is_complete = True
        """False if the meter ran out. Only the lines before that point are then reported."""
        repeated: list[dict[str, Any]] = []
        try:
            self._tokens, self._definitions, repeated = parse_blocks(text, max_steps=max_steps)
        except TooComplex as error:
            self._tokens, self.is_complete = list(error.tokens), False
        definitions = [*self._definitions.values(), *repeated]
        self._definition_ends = {definition["map"][1] for definition in definitions}

    def literal_lines(self) -> set[int]:
        """The lines of code blocks, and of HTML blocks that are shown as code, folded or hidden."""
        literal = (
            token
            for token in self._tokens
            if token.type in ("fence", "code_block")
            or (token.type == "html_block" and _LITERAL_HTML.match(token.content))
        )
        return {number for token in literal for number in line_range(token)}

    def top_level_lines(self) -> Iterator[int]:
        """The lines of top-level paragraphs that start outside any code, link or HTML element."""
        elements = _OpenElements()
        is_doubtful = False
        for before, token in zip([None, *self._tokens], self._tokens, strict=False):
            if token.level == 0 and token.map:
                is_doubtful = self._may_continue(token, before, is_doubtful)
                elements.start_block(token)
            if token.type == "html_block":
                tags = find_tags(token.content)
                elements.update(tags, _ENCLOSING_AS_BLOCKS, nested=token.level > 0)
            elif before and before.level == 0 and self._opens_paragraph(before):
                numbers = list(self._paragraph_lines(line_range(token), elements))
                yield from () if is_doubtful else numbers
            elif token.type == "inline" and "<" in token.content:
                for mark in InlineScanner(token.content, self._definitions).marks():
                    elements.update(_tags_in(mark, token.content), _ENCLOSING, nested=True)

    def _may_continue(self, block: Token, before: Token | None, before_may: bool) -> bool:
        """Whether GitHub may read a block as more of what ends on the line above it.

        Parsers differ on where a definition ends, and the last paragraph of a quote or list.
        """
        start = line_range(block).start
        kind = before.type if before else ""
        follows_container = kind.endswith(_CONTAINER_ENDS)
        if start == 0 or _NO_OPEN_PARAGRAPH.fullmatch(above := self._lines[start - 1]):
            return follows_container and block.type == "code_block"
        if start in self._definition_ends and not above.startswith("["):
            return True
        return follows_container or (kind == "code_block" and before_may)

    def _opens_paragraph(self, token: Token) -> bool:
        """The `--` that starts a mail's signature turns the paragraph above it into a heading."""
        if token.type == "heading_open":
            return self._lines[line_range(token)[-1]].strip() == "--"
        return token.type == "paragraph_open"

    def _paragraph_lines(self, numbers: range, elements: "_OpenElements") -> Iterator[int]:
        text = "\n".join(self._lines[number] for number in numbers)
        marks = InlineScanner(text, self._definitions).marks()
        ahead = sorted(marks, key=lambda mark: mark.outer_start, reverse=True)
        line_start = 0
        # Only a paragraph after a link definition is indented this far, and it may be a heading.
        is_indented = text.expandtabs(4).startswith("    ")
        markup_end = len(text) if is_indented or _LAX_DEFINITION.match(text) else 0
        for number in numbers:
            # GitHub starts a table here even if the line above has no `|`.
            if _TABLE_DELIMITER.fullmatch(self._lines[number]):
                markup_end = len(text)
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
        self._ending_with_parent: Counter[str] = Counter()
        self._out_of_reach: set[str] = set()

    @property
    def any_open(self) -> bool:
        return any(self._open.values())

    def start_block(self, block: Token) -> None:
        """An end tag does not reach every element of an earlier block: not from a table's cell."""
        self._ending_with_parent.clear()
        self._out_of_reach = set() if block.type == "html_block" else set(+self._open)
        if block.type not in ("table_open", "footnote_reference_open"):
            self._out_of_reach -= _BLOCK_ELEMENTS
        self._out_of_reach |= _NEVER_CLOSED

    def update(self, tags: Iterable[Tag], enclosing: frozenset[str], nested: bool = False) -> None:
        for name, is_closing in tags:
            if not is_closing:
                is_local = nested and name in _ENDING_WITH_PARENT
                counts = self._ending_with_parent if is_local else self._open
                counts.update({name} & enclosing)
            elif self._ending_with_parent[name]:
                self._ending_with_parent[name] -= 1
            elif self._open[name] and name not in self._out_of_reach:
                self._open[name] -= 1
                if name in ("ol", "ul"):  # A list item needs no end tag.
                    self._open["li"] = 0
