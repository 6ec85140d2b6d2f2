"""Other people's Markdown as HTML that can neither run, fetch, link nor pose as the page."""

import re

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from app.markdown.invisible import without_payload
from app.redaction import redact

_INLINE = {"br", "code", "em", "s", "strong"}
_BLOCKS = {"blockquote", "hr", "li", "ol", "p", "pre", "ul", "h4"}
_TABLES = {"table", "tbody", "td", "th", "thead", "tr"}
_OURS = {"a", "b", "details", "h2", "h3", "sub", "summary"}

# HTML, links and images stay as they were typed, so a reader sees where one would have led.
_UNTRUSTED = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_UNTRUSTED.disable(["link", "image", "autolink", "reference"])
_UNTRUSTED.add_render_rule("heading_open", lambda *_: "<h4>")
_UNTRUSTED.add_render_rule("heading_close", lambda *_: "</h4>")
_TITLES = MarkdownIt("zero").enable("backticks")
_DEFUSED = MarkdownIt("commonmark").enable(["table", "strikethrough"])

_TEXT_ONLY = nh3.Cleaner(tags=_INLINE | _BLOCKS | _TABLES, attributes={"*": set(), "ol": {"start"}})
_WITH_LINKS = nh3.Cleaner(
    tags=_INLINE | _BLOCKS | _TABLES | _OURS,
    attributes={"*": set(), "ol": {"start"}, "a": {"href"}},
    url_schemes={"http", "https"},
)
# These reorder what follows them, so a name or a line of code could read as another.
_DIRECTIONS = {code: f"<U+{code:04X}>" for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def plain(text: str) -> str:
    """Still to be escaped."""
    return redact(without_payload(text)).translate(_DIRECTIONS)


def prose(text: str) -> Markup:
    return Markup(_TEXT_ONLY.clean(_UNTRUSTED.render(plain(text))))


def line(text: str) -> Markup:
    return Markup(_TEXT_ONLY.clean(_UNTRUSTED.renderInline(plain(text))))


def issue_title(text: str) -> Markup:
    """As on GitHub, code spans are the only Markdown in a title."""
    return Markup(_TEXT_ONLY.clean(_TITLES.renderInline(plain(text))))


def reason(markdown: str) -> Markup:
    """A verdict, a receipt or a failed check: our own sentence, which may quote anyone."""
    return _with_code_elements(_UNTRUSTED.render(plain(markdown)))


def reason_line(markdown: str) -> Markup:
    return _with_code_elements(_UNTRUSTED.renderInline(plain(markdown)))


def posted(markdown: str) -> Markup:
    """What Groundplan itself wrote for a comment, in which all other text is already defused."""
    return Markup(_WITH_LINKS.clean(_DEFUSED.render(markdown)))


def _with_code_elements(html: str) -> Markup:
    """`code_span` writes an element where backticks would not hold."""
    return Markup(
        _TEXT_ONLY.clean(re.sub(r"&lt;code&gt;([^<]*?)&lt;/code&gt;", r"<code>\1</code>", html))
    )
