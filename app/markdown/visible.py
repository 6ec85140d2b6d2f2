"""Reduces Markdown to what a reader of the rendered issue can see."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence

from app.decoding import unix_line_ends
from app.markdown.inline import Mark
from app.markdown.invisible import without_invisible, without_payload
from app.markdown.markup import find_marks
from app.markdown.parser import TooComplex
from app.markdown.raw_html import Edit, html_edits
from app.values import Value

IMAGE = "(image not read)"
NOT_READ = "(text not read: it has too many nested quotes, lists, table cells or links)"

_ENTITY = re.compile(r"&#?\w{1,32};")
_PHANTOM = re.compile(r"\\[hv]?phantom\s?\{[^{}]*+\}")
_FOOTNOTE_USE = re.compile(r"(?<!\\)\[\^([^\]\s]{1,100}+)\]")
_PLAIN_ADDRESS = re.compile(r"https?://\S+|(?!.*%20)[^\s:]+")
_UPLOAD = re.compile(r"^https://[\w.-]+/user-attachments/assets/[\w-]+$", re.MULTILINE)


class VisibleText(Value):
    text: str
    images: tuple[str, ...] = ()
    """The address of each attached image. In the text, `IMAGE` replaces it."""
    embedded: tuple[str, ...] = ()
    """Those of the images that a reader is sure to see: not hidden, tiny, or a mere address."""
    is_too_complex: bool = False
    """Whether the meter ran out. The text is then `NOT_READ`."""


def visible_text(markdown: str, placeholders: Mapping[str, str] | None = None) -> VisibleText:
    """Code stays unchanged, except for its line ends and any message in invisible characters.

    `placeholders` has the text that replaces an image instead of `IMAGE`, by the image's address.
    """
    source = unix_line_ends(markdown).removeprefix("\ufeff").replace("\0", "\ufffd")
    try:
        found = find_marks(source)
    except TooComplex:
        # Even the start is left out: a link definition further down could hide parts of it.
        return VisibleText(text=NOT_READ, is_too_complex=True)
    edits = [*html_edits(source, found), *_markdown_edits(source, found)]
    edits += _unused_footnotes(source, found, edits)
    edits.sort(key=lambda edit: edit.start)
    images = [edit.image for edit in edits if edit.image is not None]
    embedded = (edit.image for edit in _outermost(edits) if edit.image and not edit.is_tiny)
    text = "".join(_apply_edits(source, edits, placeholders or {}))
    return VisibleText(
        text=text,
        images=tuple(dict.fromkeys(images + _UPLOAD.findall(text))),
        embedded=tuple(dict.fromkeys(embedded)),
    )


def _markdown_edits(source: str, found: Sequence[Mark]) -> Iterator[Edit]:
    for mark in found:
        if mark.kind == "code":
            yield Edit(mark.start, mark.end, source[mark.start : mark.end])
        elif mark.kind == "image":
            yield Edit(mark.start, mark.end, image=mark.address)
        elif mark.kind == "link":
            yield Edit(mark.start, mark.end, f"]({_shown_address(source, mark)})")
        elif mark.kind == "hidden":
            yield Edit(mark.start, mark.end)


def _shown_address(source: str, link: Mark) -> str:
    """A reader sees a link's address by hovering over its text, so it must have some."""
    has_text = source[link.start - 1] != "["
    return link.address if has_text and _PLAIN_ADDRESS.fullmatch(link.address) else ""


def _unused_footnotes(source: str, found: Sequence[Mark], edits: Sequence[Edit]) -> list[Edit]:
    notes = {Edit(mark.start, mark.end): mark.address for mark in found if mark.kind == "footnote"}
    if not notes:
        return []
    blanks = [Edit(edit.start, edit.end, " ") for edit in [*edits, *notes]]
    prose = "".join(_apply_edits(source, blanks, {}))
    used = {label.lower() for label in _FOOTNOTE_USE.findall(prose)}
    first = {label.lower(): note for note, label in reversed(notes.items())}
    shown = {note for label, note in first.items() if label in used}
    return [note for note in notes if note not in shown]


def _outermost(edits: Sequence[Edit]) -> Iterator[Edit]:
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end, edit.text)):
        if edit.start >= done:
            yield edit
        elif edit.end > done:
            yield Edit(done, edit.end)
        done = max(done, edit.end)


def _apply_edits(
    source: str, edits: Sequence[Edit], placeholders: Mapping[str, str]
) -> Iterator[str]:
    done = 0
    for edit in _outermost(edits):
        yield _visible_prose(source[done : edit.start])
        yield (
            without_payload(edit.text)
            if edit.image is None
            else placeholders.get(edit.image, IMAGE)
        )
        done = edit.end
    yield _visible_prose(source[done:])


def _visible_prose(prose: str) -> str:
    prose = _ENTITY.sub(lambda name: without_invisible(html.unescape(name[0])) and name[0], prose)
    return _PHANTOM.sub("", without_invisible(prose))
