"""Finds the lines that GitHub shows as ordinary text, outside any quote, list, code or link."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it.token import Token

from app.markdown.inline import InlineScanner, Mark
from app.markdown.open_elements import OpenElements
from app.markdown.parser import TooComplex, line_range, parse_blocks
from app.markdown.raw_html import Tag, find_tags

_CONTAINER_ENDS = ("blockquote_close", "list_close", "footnote_reference_close")
_NO_OPEN_PARAGRAPH = re.compile(r"[ \t]*+| {0,3}+(?:> ?)*+(?:`{3,}+|~{3,}+)? *+")
# GitHub accepts some link definitions that CommonMark does not.
_LAX_DEFINITION = re.compile(r" *+\[[^\]]*+\]:")
_TABLE_DELIMITER = re.compile(r"(?=.*-)(?=.*[|:\v\f])[-|:\s]++")
_INDENTED_QUOTE_MARK = re.compile(r"^(?: {4}| {0,3}\t)[ \t]*+>", re.MULTILINE)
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
        elements = OpenElements()
        is_doubtful = False
        for before, token in zip([None, *self._tokens], self._tokens, strict=False):
            if token.level == 0 and token.map:
                is_doubtful = self._may_continue(token, before, is_doubtful)
                elements.start_block(token)
                if self._is_misread_quote(token):
                    return
            if token.type == "html_block":
                tags = find_tags(token.content)
                elements.update(tags, is_block=True, nested=token.level > 0)
            elif token.type == "code_block" and is_doubtful and token.level == 0:
                elements.update(find_tags(token.content), nested=True)
            elif before and before.level == 0 and self._opens_paragraph(before):
                numbers = list(self._paragraph_lines(line_range(token), elements))
                yield from () if is_doubtful else numbers
            elif token.type == "inline" and "<" in token.content:
                for mark in InlineScanner(token.content, self._definitions).marks():
                    elements.update(_tags_in(mark, token.content), nested=True)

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

    def _is_misread_quote(self, block: Token) -> bool:
        """markdown-it takes a deeply indented `>` for a quote mark, and may then misread HTML."""
        if block.type != "blockquote_open":
            return False
        text = "\n".join(self._lines[number] for number in line_range(block))
        return "<" in text and bool(_INDENTED_QUOTE_MARK.search(text))

    def _opens_paragraph(self, token: Token) -> bool:
        """The `--` that starts a mail's signature turns the paragraph above it into a heading."""
        if token.type == "heading_open":
            return self._lines[line_range(token)[-1]].strip() == "--"
        return token.type == "paragraph_open"

    def _paragraph_lines(self, numbers: range, elements: OpenElements) -> Iterator[int]:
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
                elements.update(_tags_in(ahead.pop(), text))
            if markup_end <= line_start and not elements.any_open:
                yield number
            line_start += len(self._lines[number]) + 1
        for mark in reversed(ahead):
            elements.update(_tags_in(mark, text))


def _tags_in(mark: Mark, text: str) -> Iterable[Tag]:
    return find_tags(text[mark.start : mark.end]) if mark.kind == "html" else ()
