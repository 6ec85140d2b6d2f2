"""Reads Markdown that somebody else wrote, and writes Markdown that is safe to post.

Import from this module, not from the modules inside it.

To read: `visible_text` gives what a reader of the rendered text sees, and is the only form that a
model may be shown. All reading goes through the metered parsers in `parser`.

To write: pass all outside text through `defuse`, `defuse_line`, `code_span` or `fenced`, then
arrange the results with `blocks`, `bullets`, `table` and the like.
"""

from app.markdown.code import pieces, span_content
from app.markdown.defuse import code_span, defuse, defuse_line, defuse_summary, fenced
from app.markdown.invisible import BREAK, without_invisible, without_payload
from app.markdown.layout import WARNING, blocks, bullets, dotted, folded, table, titled, titled_list
from app.markdown.markup import without_code
from app.markdown.outline import Block, read_outline
from app.markdown.parser import Dialect, TooComplex, render_html
from app.markdown.phrases import counted, listed, quoted
from app.markdown.split import split_comment
from app.markdown.top_level import LineStructure
from app.markdown.visible import IMAGE, NOT_READ, VisibleText, visible_text

__all__ = [
    "BREAK",
    "IMAGE",
    "NOT_READ",
    "WARNING",
    "Block",
    "Dialect",
    "LineStructure",
    "TooComplex",
    "VisibleText",
    "blocks",
    "bullets",
    "code_span",
    "counted",
    "defuse",
    "defuse_line",
    "defuse_summary",
    "dotted",
    "fenced",
    "folded",
    "listed",
    "pieces",
    "quoted",
    "read_outline",
    "render_html",
    "span_content",
    "split_comment",
    "table",
    "titled",
    "titled_list",
    "visible_text",
    "without_code",
    "without_invisible",
    "without_payload",
]
