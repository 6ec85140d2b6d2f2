"""Finds the positions of code, HTML, links, images and hidden parts in a Markdown source."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from markdown_it.token import Token

from app.markdown.inline import InlineScanner, Mark
from app.markdown.parser import MAX_NESTING, TooComplex, parse_blocks

_SPARE_ADDRESS_CHARACTERS = 100_000
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FENCE_INFO = re.compile(r"(?:`{3,}+|~{3,}+)[ \t]*[\w+#.-]{0,16}")

# GitHub is laxer than CommonMark about the brackets in a definition's address.
_TITLE = r"""(?:"[^"]*+"|'[^']*+'|\([^()]*+\))"""
_DEFINITION = re.compile(rf"(?:\[[^\[\]]++\]:\s*+\S++(?:\s++{_TITLE})?[ \t]*+(?:\n|\Z))++")


def find_marks(source: str) -> list[Mark]:
    """In order of position. `source` must have `\\n` line ends. Raises `TooComplex`."""
    tokens, definitions, duplicates = parse_blocks(source)
    finder = _MarkFinder(source, definitions)
    found = [mark for token in tokens for mark in finder.marks(token)]
    # Thousands of links can share one long definition, and each gets a copy of its address.
    if sum(len(mark.address) for mark in found) > len(source) + _SPARE_ADDRESS_CHARACTERS:
        raise TooComplex
    for definition in [*definitions.values(), *duplicates]:
        found.append(Mark("hidden", *finder.line_span(definition["map"])))
    return sorted(found, key=lambda mark: mark.start)


def without_code(source: str) -> str:
    """The source with one backtick in place of each code span or block. Raises `TooComplex`."""
    prose, done = [], 0
    for mark in find_marks(source):
        if mark.kind == "code" and mark.start >= done:
            prose.append(source[done : mark.start])
            done = mark.end
    return "`".join([*prose, source[done:]])


class _MarkFinder:
    """Turns tokens, which know only their line numbers, into marks with character positions."""

    def __init__(self, source: str, definitions: dict[str, Any]) -> None:
        self._source = source
        self._definitions = definitions
        self._starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._cursor = 0
        self._columns = 0
        self._in_paragraph = False

    def line_span(self, span: list[int]) -> tuple[int, int]:
        return self._starts[span[0]], self._starts[span[1]] - 1

    def marks(self, token: Token) -> Iterator[Mark]:
        if token.type in ("table_open", "th_open"):
            self._columns = self._columns + 1 if token.type == "th_open" else 0
        if token.tag == "p":
            self._in_paragraph = token.nesting == 1
        if not token.map:
            return
        start, end = self.line_span(token.map)
        if token.nesting == 1 and token.level >= MAX_NESTING - 1:
            # The parser skips anything deeper, so it may hold hidden text.
            yield Mark("hidden", start, end)
        elif token.type == "inline":
            yield from self._inline(token, start)
        elif token.type == "footnote_reference_open":
            yield Mark("footnote", start, end, token.meta["label"])
        elif token.type == "fence":
            yield from self._fence(start, end)
        elif token.type == "tr_open":
            yield from self._excess_cells(start, end)
        elif token.type in ("code_block", "html_block"):
            yield Mark("code" if token.type == "code_block" else "html", start, end)

    def _fence(self, start: int, end: int) -> Iterator[Mark]:
        """GitHub hides everything on a fence's opening line after the language."""
        first_end = self._source.find("\n", start, end)
        first_end = end if first_end < 0 else first_end
        opening = _FENCE_INFO.search(self._source, start, first_end)
        if opening and opening.end() < first_end:
            yield Mark("hidden", opening.end(), first_end)
        yield Mark("code", first_end, end)

    def _excess_cells(self, start: int, end: int) -> Iterator[Mark]:
        """GitHub drops the cells of a row that has more than the header."""
        borders = [border.start() for border in _CELL_BORDER.finditer(self._source, start, end)]
        if borders and not self._source[start : borders[0]].strip(" \t>"):
            del borders[0]
        if 0 < self._columns <= len(borders):
            yield Mark("hidden", borders[self._columns - 1] + 1, end)

    def _inline(self, token: Token, start: int) -> Iterator[Mark]:
        positions = self._positions(token.content, max(start, self._cursor))
        if self._in_paragraph and (definition := _DEFINITION.match(token.content)):
            yield Mark("hidden", positions[0], positions[definition.end() - 1] + 1)
        for mark in InlineScanner(token.content, self._definitions).marks():
            yield replace(mark, start=positions[mark.start], end=positions[mark.end - 1] + 1)

    def _positions(self, content: str, position: int) -> list[int]:
        """The source position of each character. The source differs only by margins and escapes."""
        positions = []
        for character in content:
            found = -1 if character.isspace() else self._source.find(character, position)
            positions.append(position if found < 0 else found)
            position = max(position, found + 1)
        self._cursor = position
        return positions
