"""Finds the code spans, HTML, links and images of one paragraph, in one pass, as GitHub does.

markdown-it's own inline parser keeps no positions, and gives up on a few dozen open brackets.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from app.markdown.code import Backticks

_NEXT = re.compile(
    r"""\\[!-/:-@\[-`{-~] | `+ | < | !\[(?!\^) | \[ | \]
      | (?:(?<![A-Za-z])(?i:https?|ftp)://|(?<![^\s*_~(])www\.)(?=[A-Za-z0-9])""",
    re.VERBOSE,
)
_AUTOLINK = re.compile(r"<[A-Za-z][A-Za-z0-9+.-]{1,31}:[^<>\x00-\x20]*+>")
_TAG = re.compile(f"{open_tag}|{close_tag}")
_ENCLOSED = re.compile(r"<(?:(!--)|(\?)|(!\[CDATA\[)|(![A-Z]))")
_CLOSERS = ("-->", "?>", "]]>", ">")
_REST_OF_ADDRESS = re.compile(r"[^ \t\n<]*")
_LAX_ADDRESS = re.compile(r"(?!<)\S{1,500}+(?=\s)")
_SPACE = re.compile(r"[ \t\n]*")
_LABEL = re.compile(r"\[((?:[^\\\[\]]|\\.){0,1000}+)\]", re.DOTALL)


@dataclass(frozen=True)
class Mark:
    """A stretch of text. A link's is what follows its words: `](address "title")`."""

    kind: Literal["code", "html", "link", "image", "footnote", "unshown"]
    start: int
    end: int
    address: str = ""
    """For a footnote, its label."""


class InlineScanner:
    def __init__(self, text: str, definitions: Mapping[str, Mapping[str, Any]]) -> None:
        self._text = text
        self._definitions = definitions
        self._backticks = Backticks(text)
        self._last = {closer: text.rfind(closer) for closer in _CLOSERS}
        self._openers: list[re.Match[str]] = []
        self._latest_link = -1
        self._position = 0

    def marks(self) -> Iterator[Mark]:
        while found := _NEXT.search(self._text, self._position):
            self._position = found.end()
            if mark := self._mark_at(found):
                self._position = mark.end
                yield mark

    def _mark_at(self, found: re.Match[str]) -> Mark | None:
        first = found[0][0]
        if first == "`":
            end = self._backticks.end_of_span(found)
            return Mark("code", found.start(), end) if end else None
        if first == "<":
            return self._html(found.start())
        if first == "]":
            return self._link(self._openers.pop(), found.start()) if self._openers else None
        if first in "![":
            self._openers.append(found)
        elif first != "\\" and not self._openers:
            # A bare address swallows any backtick or bracket up to the next space.
            self._position = self._past(_REST_OF_ADDRESS, found.end())
        return None

    def _past(self, pattern: re.Pattern[str], position: int) -> int:
        found = pattern.match(self._text, position)
        return found.end() if found else position

    def _html(self, start: int) -> Mark | None:
        if opener := _ENCLOSED.match(self._text, start):
            closer = _CLOSERS[(opener.lastindex or 1) - 1]
            if self._last[closer] < opener.end():
                return None
            return Mark("html", start, self._text.index(closer, opener.end()) + len(closer))
        if tag := _TAG.match(self._text, start):
            return Mark("html", *tag.span())
        self._position = max(self._position, self._past(_AUTOLINK, start))
        return None

    def _link(self, opener: re.Match[str], closer: int) -> Mark | None:
        is_image = opener[0] == "!["
        if not is_image and opener.start() < self._latest_link:
            return None  # A link cannot hold another.
        target = self._written_target(closer + 1) or self._defined_target(opener, closer + 1)
        if not target:
            return None
        if is_image:
            return Mark("image", opener.start(), *target)
        self._latest_link = closer
        return Mark("link", closer, *target)

    def _written_target(self, position: int) -> tuple[int, str] | None:
        """Where `(address "title")` ends, and its address."""
        text = self._text
        if not text.startswith("(", position):
            return None
        position = self._past(_SPACE, position + 1)
        address = parseLinkDestination(text, position, len(text))
        # GitHub also takes an address with an unclosed parenthesis, if a space ends it.
        end = address.pos if address.ok else self._past(_LAX_ADDRESS, position)
        position = self._past(_SPACE, end)
        title = parseLinkTitle(text, position, len(text))
        position = self._past(_SPACE, title.pos) if title.ok else position
        return (position + 1, address.str) if text.startswith(")", position) else None

    def _defined_target(self, opener: re.Match[str], position: int) -> tuple[int, str] | None:
        following = _LABEL.match(self._text, position)
        own = _LABEL.fullmatch(self._text, opener.end() - 1, position)
        label = following if following and following[1].strip() else own
        definition = label and self._definitions.get(normalizeReference(label[1]))
        if not definition:
            return None
        return following.end() if following else position, definition["href"]
