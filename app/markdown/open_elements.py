"""Tracks the HTML elements that quote, fold or hide the Markdown after their start tag.

Where a browser might keep an element open, it counts as open.
"""

from collections import Counter
from collections.abc import Iterable

from markdown_it.token import Token

from app.markdown.raw_html import UNFINISHED, Tag

# Inside a sentence ("use a <div>"), these change nothing that a reader sees.
_DIVISIONS = frozenset({"center", "div", "section"})
# These end with the quote, list or heading in which they start. Others can outlast it.
_ENDING_WITH_PARENT = _DIVISIONS | {"details"}
_BLOCKS = _ENDING_WITH_PARENT | {"blockquote", "dl", "li", "ol", "pre", "table", "ul"}
_INLINE = frozenset({"code", "del", "kbd", "q", "s", "samp", "strike", "tt"})
_EMBEDDED = frozenset({"audio", "math", "object", "picture", "rp", "svg", "video"})
# These can swallow the end tag of a quote around them, so their own end tag proves nothing.
_NEVER_CLOSED = frozenset({UNFINISHED, "noscript", "select", "template"})
_ENCLOSING = _BLOCKS | _INLINE | _EMBEDDED | _NEVER_CLOSED

_CLOSABLE_FROM = {
    "html_block": _ENCLOSING,
    "paragraph_open": _BLOCKS,
    "bullet_list_open": _ENDING_WITH_PARENT,
    "ordered_list_open": _ENDING_WITH_PARENT,
}
"""For each kind of top-level block, the elements of earlier blocks that its end tags can close."""


class OpenElements:
    def __init__(self) -> None:
        self._top_level: Counter[str] = Counter()
        self._nested: Counter[str] = Counter()
        self._out_of_reach = _NEVER_CLOSED
        self._has_outlasted_parent = False

    @property
    def any_open(self) -> bool:
        return self._has_outlasted_parent or any(self._top_level.values())

    def start_block(self, block: Token) -> None:
        """Call this at the start of each top-level block."""
        self._has_outlasted_parent |= bool(set(+self._nested) - _ENDING_WITH_PARENT)
        self._nested.clear()
        earlier = frozenset(+self._top_level)
        self._out_of_reach = _NEVER_CLOSED | earlier.difference(_CLOSABLE_FROM.get(block.type, ()))

    def update(self, tags: Iterable[Tag], *, is_block: bool = False, nested: bool = False) -> None:
        """`is_block` means that the tags are an HTML block, and `nested` not at the top level."""
        for name, is_closing in tags:
            if is_closing:
                self._close(name)
            elif name in _ENCLOSING and (is_block or name not in _DIVISIONS):
                (self._nested if nested else self._top_level)[name] += 1

    def _close(self, name: str) -> None:
        counts = self._nested if self._nested[name] else self._top_level
        if counts[name] and name not in self._out_of_reach:
            counts[name] -= 1
            if name in ("ol", "ul"):  # A list item needs no end tag.
                counts["li"] = 0
