"""Finds the code spans, HTML, links and images of one paragraph, in one pass, as GitHub does.

markdown-it's inline parser does not serve here: it keeps no positions, and gives up after a few
dozen open brackets. This scan takes linear time.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from app.markdown.code import Backticks

_POSSIBLE_MARKUP = re.compile(
    r"""\\[!-/:-@\[-`{-~] | `+ | < | !\[(?!\^) | \[ | \]
      | (?:(?<![A-Za-z])(?i:https?|ftp)://|(?<![^\s*_~(])www\.)(?=[A-Za-z0-9])""",
    re.VERBOSE,
)
_AUTOLINK = re.compile(r"<[A-Za-z][A-Za-z0-9+.-]{1,31}:[^<>\x00-\x20]*+>")
_TAG = re.compile(f"{open_tag}|{close_tag}")
_ENCLOSED = re.compile(r"<(?:(!(?=--))|(\?)|(!\[CDATA\[)|(![A-Z]++[ \t\n]))")
_CLOSERS = ("-->", "?>", "]]>", ">")
_REST_OF_ADDRESS = re.compile(r"[^ \t\n<]*")
_LAX_ADDRESS = re.compile(r"(?!<)\S{1,500}+(?=\s)")
_SPACE = re.compile(r"[ \t\n]*")
_LABEL = re.compile(r"\[((?:[^\\\[\]]|\\.){0,1000}+)\]", re.DOTALL)


@dataclass(frozen=True)
class Mark:
    """A range of markup. For a link, the range is the part after its text: `](address "title")`."""

    kind: Literal["code", "html", "link", "image", "footnote", "hidden"]
    start: int
    end: int
    address: str = ""
    """The address of a link or image, or the label of a footnote."""
    text_length: int = 0
    """For a link, the length of the `[text` that comes before the range."""

    @property
    def outer_start(self) -> int:
        return self.start - self.text_length


class InlineScanner:
    def __init__(self, text: str, definitions: Mapping[str, Mapping[str, Any]]) -> None:
        self._text = text
        self._definitions = definitions
        self._backticks = Backticks(text)
        self._last = {closer: text.rfind(closer) for closer in _CLOSERS}
        self._openers: list[re.Match[str]] = []
        self._latest_link = -1
        self._has_open_comment = False
        self._position = 0

    def marks(self) -> Iterator[Mark]:
        while found := _POSSIBLE_MARKUP.search(self._text, self._position):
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
            # A bare URL runs to the next space, and includes any backtick or bracket before it.
            self._position = self._skip(_REST_OF_ADDRESS, found.end())
        return None

    def _skip(self, pattern: re.Pattern[str], position: int) -> int:
        found = pattern.match(self._text, position)
        return found.end() if found else position

    def _html(self, start: int) -> Mark | None:
        if opener := _ENCLOSED.match(self._text, start):
            closer = _CLOSERS[(opener.lastindex or 1) - 1]
            # After a comment that has no end, GitHub reads every `<!` as text.
            is_text = self._has_open_comment and closer != "?>"
            if is_text or self._last[closer] < opener.end():
                self._has_open_comment |= closer == "-->"
                return None
            return Mark("html", start, self._text.index(closer, opener.end()) + len(closer))
        if tag := _TAG.match(self._text, start):
            return Mark("html", *tag.span())
        self._position = max(self._position, self._skip(_AUTOLINK, start))
        return None

    def _link(self, opener: re.Match[str], closer: int) -> Mark | None:
        is_image = opener[0] == "!["
        if not is_image and opener.start() < self._latest_link:
            return None  # A link cannot hold another.
        target = self._inline_target(closer + 1) or self._reference_target(opener, closer + 1)
        if not target:
            return None
        if is_image:
            return Mark("image", opener.start(), *target)
        self._latest_link = closer
        return Mark("link", closer, *target, text_length=closer - opener.start())

    def _inline_target(self, position: int) -> tuple[int, str] | None:
        """The end and the address of an inline `(address "title")`, if there is one."""
        text = self._text
        if not text.startswith("(", position):
            return None
        position = self._skip(_SPACE, position + 1)
        address = parseLinkDestination(text, position, len(text))
        # GitHub also accepts an address with an unclosed parenthesis, if a space ends it.
        end = address.pos if address.ok else self._skip(_LAX_ADDRESS, position)
        position = self._skip(_SPACE, end)
        title = parseLinkTitle(text, position, len(text))
        position = self._skip(_SPACE, title.pos) if title.ok else position
        return (position + 1, address.str) if text.startswith(")", position) else None

    def _reference_target(self, opener: re.Match[str], position: int) -> tuple[int, str] | None:
        following = _LABEL.match(self._text, position)
        own = _LABEL.fullmatch(self._text, opener.end() - 1, position)
        label = following if following and following[1].strip() else own
        definition = label and self._definitions.get(normalizeReference(label[1]))
        if not definition:
            return None
        return following.end() if following else position, definition["href"]
