"""Renders an issue or a comment as HTML, for its page and for the API's `body_html`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from app.sandbox.attachments import UPLOAD_PATH
from app.sandbox.content import Repository
from app.sandbox.state import GitHubState


def _image(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Any image but an attachment is a link, so that a page loads nothing from another host."""
    address, text = str(tokens[index].attrs["src"]), tokens[index].content
    tag = '<img src="{0}">' if UPLOAD_PATH in address else '!<a href="{0}">{1}</a>'
    return str(Markup(tag).format(address, text))


_MARKDOWN = MarkdownIt("gfm-like2", {"breaks": True, "linkify": False})
_MARKDOWN.add_render_rule("image", _image)
_render = lru_cache(maxsize=256)(_MARKDOWN.render)


def body_html(github: GitHubState, repository: Repository, text: str, now: int) -> Markup:
    """Each attachment gets a link that is signed at `now`, unless it is private to another."""

    def sign(tag: str, attribute: str, value: str) -> str | None:
        if tag != "img":
            return value
        found = github.attachments.get(value.removeprefix(f"{github.server_url}{UPLOAD_PATH}/"))
        if attribute != "src" or found is None:
            return None
        is_readable = found.repository is repository or not found.repository.private
        return found.signed_link(now) if is_readable else None

    html = nh3.clean(
        _render(text),
        tags=nh3.ALLOWED_TAGS - {"map", "area"} | {"input"},
        attributes=nh3.ALLOWED_ATTRIBUTES | {"input": {"checked"}, "details": {"open"}},
        attribute_filter=sign,
        set_tag_attribute_values={"input": {"type": "checkbox", "disabled": ""}},
        allowed_classes={
            "div": {"markdown-alert"},
            "p": {"markdown-alert-title"},
            "li": {"task-list-item"},
        },
    )
    return Markup(html.replace("<img>", ""))
