"""Reads the raw HTML in Markdown as a browser does: its tags, and what they hide."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.markdown.inline import Mark

UNFINISHED = "!--"
"""The name that stands for a comment or tag without an end, which swallows what follows."""

_SHOWN = """
    a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i ins kbd li ol p pre q
    s samp span strike strong sub summary sup table tbody td tfoot th thead tr tt ul var
"""
_SHOWN_TAGS = frozenset(_SHOWN.split())
_CONTAINERS = "audio canvas iframe math noembed noframes noscript object picture rp script style"
_HIDING_TAGS = frozenset([*_CONTAINERS.split(), "svg", "template", "title", "video"])
_EMPTY_TAGS = frozenset(["br", "hr", "img", "input", "source"])
_COMMENT_OR_TAG = re.compile(
    r"""<!--(?:-?>|.*?--!?>|(?P<open_comment>.*))
      | <(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)
        (?P<attributes>(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+)(?:>|(?P<open_tag>\Z))""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_CONSTRUCT = re.compile(
    _COMMENT_OR_TAG.pattern + r"| <!\[CDATA\[.*?(?:\]\]>|\Z) | <\?.*?(?:\?>|\Z) | <[!/][^>]*+>?",
    _COMMENT_OR_TAG.flags,
)
# To a browser, `<?`, `<!` and a `</` without a name start a "bogus comment" up to the next `>`.
_BROWSER_TOKEN = re.compile(
    _COMMENT_OR_TAG.pattern + r"| <[?!/][^>]*+(?:>|(?P<open_bogus>\Z))", _COMMENT_OR_TAG.flags
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_LONG_NUMBER = re.compile(r"&#(?=[0-9]{9})0*+([0-9]*+)")
_HIDING_STYLE = re.compile(r"display: ?none|visibility: ?hidden|(?:size|opacity): ?0(?![.\d])")
_TINY = re.compile(r"\s*+(?:0++|0*+[1-9])(?!\d)")
_TYPE_ARGUMENT = re.compile(r"(?<=[A-Za-z0-9])<[A-Za-z][A-Za-z0-9]{0,23}>")


class Tag(NamedTuple):
    name: str
    is_closing: bool = False


def find_tags(raw_html: str) -> Iterator[Tag]:
    """The tags outside comments, with their names in lower case."""
    for found in _BROWSER_TOKEN.finditer(raw_html):
        if any(found[end] is not None for end in ("open_comment", "open_tag", "open_bogus")):
            yield Tag(UNFINISHED)
        elif found["name"]:
            yield Tag(found["name"].lower(), bool(found["closing"]))


@dataclass(frozen=True)
class Edit:
    """A replacement for a range of the source."""

    start: int
    end: int
    text: str = ""
    image: str | None = None
    """If the range is an image, its address."""
    is_tiny: bool = False
    """Whether the image is drawn so small that a reader would overlook it."""


def html_edits(source: str, marks: Sequence[Mark]) -> Iterator[Edit]:
    """Edits that remove hidden text, unknown tags and attributes. The edits may overlap."""
    hidden, hidden_until = _HiddenElements(), 0
    for construct in _constructs(source, marks):
        if construct.end() <= hidden_until:
            continue
        if construct["open_comment"] is not None or construct["open_tag"] is not None:
            hidden_until = _end_of_unclosed(source, marks, construct)
            yield Edit(construct.start(), hidden_until)
        elif construct["name"]:
            yield _tag_edit(construct)
            yield from hidden.edits_at_tag(construct)
        else:
            yield Edit(*construct.span())
    yield from hidden.edits_at_end(len(source))


def _constructs(source: str, marks: Sequence[Mark]) -> Iterator[re.Match[str]]:
    for mark in marks:
        if mark.kind == "html":
            yield from _CONSTRUCT.finditer(source, mark.start, mark.end)


def _end_of_unclosed(source: str, marks: Sequence[Mark], construct: re.Match[str]) -> int:
    """An unclosed tag hides the rest of the text, and a comment hides it up to a raw `-->`."""
    later = (mark for mark in marks if mark.kind == "html" and mark.start >= construct.end())
    for mark in later if construct["open_comment"] is not None else ():
        if (closer := source.find("-->", mark.start, mark.end)) >= 0:
            return closer + len("-->")
    return len(source)


def _attributes(tag: re.Match[str]) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag["attributes"])
    return {name.lower(): _unescape("".join(value)) for name, *value in reversed(found)}


def _unescape(value: str) -> str:
    """`html.unescape` fails on a character reference with thousands of digits."""
    return html.unescape(_LONG_NUMBER.sub(lambda number: f"&#{number[1][:8]}", value))


def _tag_edit(tag: re.Match[str]) -> Edit:
    name, attributes = tag["name"].lower(), _attributes(tag)
    if name == "img":
        is_tiny = any(_TINY.match(attributes.get(side, "")) for side in ("width", "height"))
        return Edit(*tag.span(), image=attributes.get("src", ""), is_tiny=is_tiny)
    if name == "a" and re.fullmatch(r'https?://[^\s"<>]+', attributes.get("href", "")):
        return Edit(*tag.span(), f'<a href="{attributes["href"]}">')
    if name in _SHOWN_TAGS:
        return Edit(*tag.span(), f"<{tag['closing']}{tag['name']}>")
    # GitHub drops `<String>` from an unquoted `Vec<String>`, but the author meant it to be read.
    is_type = name not in _HIDING_TAGS and _TYPE_ARGUMENT.match(tag.string, tag.start())
    return Edit(*tag.span(), tag[0] if is_type else "")


class _HiddenElements:
    """Tracks the open elements, and gives an edit for each whose content is hidden."""

    def __init__(self) -> None:
        self._open: dict[str, list[int | None]] = {}

    def edits_at_tag(self, tag: re.Match[str]) -> Iterator[Edit]:
        name = tag["name"].lower()
        starts = self._open.setdefault(name, [])
        if not tag["closing"]:
            starts.append(tag.start() if _hides(name, _attributes(tag)) else None)
        elif starts and (start := starts.pop()) is not None:
            yield Edit(start, tag.end())

    def edits_at_end(self, end: int) -> Iterator[Edit]:
        """An unclosed `<div hidden>` hides the rest. An unclosed `<template>` is usually a word."""
        for name in self._open.keys() - (_HIDING_TAGS - {"video", "rp"}):
            yield from (Edit(start, end) for start in self._open[name] if start is not None)


def _hides(name: str, attributes: dict[str, str]) -> bool:
    is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", "").lower())
    return name in _HIDING_TAGS or (bool(is_hidden) and name not in _EMPTY_TAGS)
