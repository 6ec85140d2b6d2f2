"""Renders untrusted Markdown as HTML that cannot run, fetch, link or imitate the page."""

import re

import nh3
from markupsafe import Markup, escape

from app.markdown import (
    Dialect,
    TooComplex,
    render_html,
    span_content,
    split_code_spans,
    without_payload,
)
from app.redaction import redact

_INLINE = {"br", "code", "em", "s", "strong"}
_BLOCKS = {"blockquote", "hr", "li", "ol", "p", "pre", "ul", "h4"}
_TABLES = {"table", "tbody", "td", "th", "thead", "tr"}
_COMMENT_LAYOUT = {"a", "b", "details", "h2", "h3", "sub", "summary"}

_TEXT_ONLY = nh3.Cleaner(tags=_INLINE | _BLOCKS | _TABLES, attributes={"*": set(), "ol": {"start"}})
_WITH_LINKS = nh3.Cleaner(
    tags=_INLINE | _BLOCKS | _TABLES | _COMMENT_LAYOUT,
    attributes={"*": set(), "ol": {"start"}, "a": {"href"}},
    url_schemes={"http", "https"},
)
_ESCAPED_CODE_ELEMENT = re.compile(r"&lt;code&gt;((?:(?!&lt;/?code&gt;)[^<])*+)&lt;/code&gt;")
# Bidirectional controls reorder the text after them, which can disguise a name or a line of code.
_DIRECTIONS = {code: f"<U+{code:04X}>" for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}


def plain(text: str) -> str:
    """Text without secrets or hidden messages. It is not yet escaped for HTML."""
    return redact(without_payload(text)).translate(_DIRECTIONS)


def prose(text: str) -> Markup:
    """HTML, links and images appear as they were typed, so a reader sees where a link leads."""
    return Markup(_TEXT_ONLY.clean(_render(plain(text))))


def line(text: str) -> Markup:
    return Markup(_TEXT_ONLY.clean(_render(plain(text), inline=True)))


def issue_title(text: str) -> Markup:
    """As on GitHub, code spans are the only Markdown in a title."""
    return Markup().join(
        Markup("<code>{}</code>").format(span_content(piece)) if is_code else piece
        for piece, is_code in split_code_spans(plain(text))
    )


def reason(markdown: str) -> Markup:
    """A message of Groundplan's, such as a refusal or a receipt, which may quote anyone."""
    return _restore_code_elements(_render(plain(markdown)))


def reason_line(markdown: str) -> Markup:
    return _restore_code_elements(_render(plain(markdown), inline=True))


def posted(markdown: str) -> Markup:
    """A comment that Groundplan wrote. Its links work, since all outside text in it is defused."""
    return Markup(_WITH_LINKS.clean(_render(markdown, Dialect.GITHUB)))


def _render(markdown: str, dialect: Dialect = Dialect.NO_LINKS, *, inline: bool = False) -> str:
    """Text that is too complex to parse is shown as its source."""
    try:
        return render_html(markdown, dialect, inline=inline)
    except TooComplex:
        return str(escape(markdown)) if inline else f"<pre>{escape(markdown)}</pre>"


def _restore_code_elements(html: str) -> Markup:
    """Unescapes the `<code>` elements that `code_span` writes where backticks would not work."""
    restored = _ESCAPED_CODE_ELEMENT.sub(r"<code>\1</code>", html)
    return Markup(_TEXT_ONLY.clean(restored))
