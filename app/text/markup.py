"""Finds where code, HTML, links and images stand in the source of a GitHub Markdown text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

Kind = Literal["code", "html", "link", "image", "definition", "unshown"]
_Rule = Callable[[StateInline, bool], bool]

_DEEPEST = 40
_TAG = re.compile(f"{open_tag}|{close_tag}")
_ENCLOSED = re.compile(r"<(?:(!--)|(\?)|(!\[CDATA\[)|(![A-Za-z]))")
_CLOSERS = ("-->", "?>", "]]>", ">")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FENCE_INFO = re.compile(r"(?:`{3,}+|~{3,}+)[ \t]*[\w+#.-]{0,30}")


@dataclass(frozen=True)
class Mark:
    """A stretch of the source. A link's is what follows its text: `](address "title")`."""

    kind: Kind
    start: int
    end: int
    address: str = ""


def marks(source: str) -> list[Mark]:
    """In the order of the source, which must have `\\n` line ends."""
    finder = _Finder(source)
    environment: dict[str, Any] = {}
    found = [mark for token in _PARSER.parse(source, environment) for mark in finder.marks(token)]
    definitions = [*environment.get("references", {}).values()]
    definitions += environment.get("duplicate_refs", [])
    found += [Mark("definition", *finder.lines(each["map"])) for each in definitions]
    return sorted(found, key=lambda mark: mark.start)


class _Finder:
    """The parser gives blocks their lines, and inline text with no place: this places it again."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._cursor = 0
        self._columns = 0

    def lines(self, span: list[int]) -> tuple[int, int]:
        return self._starts[span[0]], self._starts[span[1]] - 1

    def marks(self, token: Token) -> Iterator[Mark]:
        if token.type in ("table_open", "th_open"):
            self._columns = self._columns + 1 if token.type == "th_open" else 0
        if not token.map:
            return
        start, end = self.lines(token.map)
        if token.nesting == 1 and token.level >= _DEEPEST - 1:
            yield Mark("unshown", start, end)  # The parser looks no deeper, so nothing is known.
        elif token.type == "inline":
            yield from self._inline(token, start)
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
        for child in token.children or ():
            if mark := child.meta.get("mark"):
                yield Mark(mark.kind, places[mark.start], places[mark.end - 1] + 1, mark.address)

    def _places(self, content: str, position: int) -> list[int]:
        """Where each character stands in the source, which has only margins and escapes more."""
        places = []
        for character in content:
            found = -1 if character.isspace() else self._source.find(character, position)
            places.append(position if found < 0 else found)
            position = max(position, found + 1)
        self._cursor = position
        return places


def _html(state: StateInline, silent: bool) -> bool:
    """The stock rule, without its search to the end of the text for each unclosed comment."""
    end = _html_end(state) if state.src[state.pos] == "<" else 0
    if end:
        if not silent:
            state.push("html_inline", "", 0)
        state.pos = end
    return bool(end)


def _html_end(state: StateInline) -> int:
    if opener := _ENCLOSED.match(state.src, state.pos):
        closer = _CLOSERS[(opener.lastindex or 1) - 1]
        absent = state.env.setdefault("absent", {}).setdefault(state.src, set())
        found = -1 if closer in absent else state.src.find(closer, state.pos + 2)
        if found < 0:
            absent.add(closer)
        return 0 if found < 0 else found + len(closer)
    tag = _TAG.match(state.src, state.pos)
    return tag.end() if tag else 0


def _marking(rule: _Rule, kind: Kind) -> _Rule:
    def marking_rule(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if matched and (made := [token for token in state.tokens[count:] if token.type != "text"]):
            address = str(made[0].attrs.get("href") or made[0].attrs.get("src") or "")
            if kind == "link":
                start = state.md.helpers.parseLinkLabel(state, start, False)
            made[-1].meta["mark"] = Mark(kind, start, state.pos, address)
        return matched

    return marking_rule


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table")
    # GitHub parses a link of any scheme, and hides its address all the same.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.inline.ruler.at("backticks", _marking(rules_inline.backtick, "code"))
    parser.inline.ruler.at("html_inline", _marking(_html, "html"))
    parser.inline.ruler.at("link", _marking(rules_inline.link, "link"))
    parser.inline.ruler.at("image", _marking(rules_inline.image, "image"))
    return parser


_PARSER = _parser()
