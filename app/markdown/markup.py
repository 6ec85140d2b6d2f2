"""Finds where code, HTML, links and images stand in the source of a GitHub Markdown text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, islice
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from app.markdown.inline import InlineScanner, Mark

_DEEPEST = 40
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FENCE_INFO = re.compile(r"(?:`{3,}+|~{3,}+)[ \t]*[\w+#.-]{0,16}")

# GitHub is laxer than CommonMark about the brackets in a definition's address.
_TITLE = r"""(?:"[^"]*+"|'[^']*+'|\([^()]*+\))"""
_DEFINITION = re.compile(rf"(?:\[[^\[\]]++\]:\s*+\S++(?:\s++{_TITLE})?[ \t]*+(?:\n|\Z))++")


def _indented_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """On GitHub, an indented line straight after a definition is prose, which can hide text."""
    ends = (each["map"][1] for each in _latest_definitions(state.env))
    return start not in ends and rules_block.code(state, start, end, silent)


def _latest_definitions(environment: Mapping[str, Any]) -> list[dict[str, Any]]:
    latest = islice(reversed(environment["references"].values()), 1)
    return [*latest, *environment["duplicate_refs"][-1:]]


_BLOCKS = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table").disable("inline")
_BLOCKS.block.ruler.at("code", _indented_code)
_BLOCKS.block.ruler.before(
    "reference", "footnote", footnote_def, {"alt": ["paragraph", "reference", "blockquote"]}
)
# GitHub takes a definition with any scheme for one, and hides it all the same.
_BLOCKS.validateLink = lambda url: True  # type: ignore[method-assign]


def marks(source: str) -> list[Mark]:
    """In the order of the source, which must have `\\n` line ends."""
    environment: dict[str, Any] = {"references": {}, "duplicate_refs": []}
    tokens = _BLOCKS.parse(source, environment)
    finder = _Finder(source, environment["references"])
    found = [mark for token in tokens for mark in finder.marks(token)]
    definitions = [*environment["references"].values(), *environment["duplicate_refs"]]
    # A definition that is in use gives its address to the link.
    found += [Mark("unshown", *finder.lines(each["map"])) for each in definitions]
    return sorted(found, key=lambda mark: mark.start)


class _Finder:
    """The parser gives blocks their lines, and inline text with no place: this places it again."""

    def __init__(self, source: str, definitions: dict[str, Any]) -> None:
        self._source = source
        self._definitions = definitions
        self._starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._cursor = 0
        self._columns = 0
        self._in_paragraph = False

    def lines(self, span: list[int]) -> tuple[int, int]:
        return self._starts[span[0]], self._starts[span[1]] - 1

    def marks(self, token: Token) -> Iterator[Mark]:
        if token.type in ("table_open", "th_open"):
            self._columns = self._columns + 1 if token.type == "th_open" else 0
        if token.tag == "p":
            self._in_paragraph = token.nesting == 1
        if not token.map:
            return
        start, end = self.lines(token.map)
        if token.nesting == 1 and token.level >= _DEEPEST - 1:
            yield Mark("unshown", start, end)  # The parser looks no deeper, so nothing is known.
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
        """Of the opening line, only the language has any effect on the page."""
        first_end = self._source.find("\n", start, end)
        first_end = end if first_end < 0 else first_end
        opening = _FENCE_INFO.search(self._source, start, first_end)
        if opening and opening.end() < first_end:
            yield Mark("unshown", opening.end(), first_end)
        yield Mark("code", first_end, end)

    def _excess_cells(self, start: int, end: int) -> Iterator[Mark]:
        borders = [border.start() for border in _CELL_BORDER.finditer(self._source, start, end)]
        if borders and not self._source[start : borders[0]].strip(" \t>"):
            del borders[0]
        if 0 < self._columns <= len(borders):
            yield Mark("unshown", borders[self._columns - 1] + 1, end)

    def _inline(self, token: Token, start: int) -> Iterator[Mark]:
        places = self._places(token.content, max(start, self._cursor))
        if self._in_paragraph and (definition := _DEFINITION.match(token.content)):
            yield Mark("unshown", places[0], places[definition.end() - 1] + 1)
        for mark in InlineScanner(token.content, self._definitions).marks():
            yield replace(mark, start=places[mark.start], end=places[mark.end - 1] + 1)

    def _places(self, content: str, position: int) -> list[int]:
        """Where each character stands in the source, which has only margins and escapes more."""
        places = []
        for character in content:
            found = -1 if character.isspace() else self._source.find(character, position)
            places.append(position if found < 0 else found)
            position = max(position, found + 1)
        self._cursor = position
        return places
