"""Reads Markdown that somebody else wrote, and writes Markdown that is safe to post.

Import from this module, not from the modules inside it.

To read: `visible_text` gives what a reader of the rendered text sees, and is the only form that a
model may be shown. All reading goes through the metered parsers in `parser`.

To write: pass all outside text through `defuse`, `defuse_line`, `code_span` or `code_block`,
then arrange the results with `blocks`, `bullets`, `table` and the like.
"""

from app.markdown.code import span_content, split_code_spans
from app.markdown.defusing import code_block, code_span, defuse, defuse_line, defuse_summary
from app.markdown.invisible import ZERO_WIDTH_SPACE, without_invisible, without_payload
from app.markdown.layout import (
    WARNING,
    blocks,
    bullets,
    code_excerpt,
    count_of,
    details_block,
    join_with_dots,
    join_words,
    table,
    titled_list,
    with_title,
)
from app.markdown.leaves import LeafBlock, read_leaves
from app.markdown.markup import without_code
from app.markdown.outline import Block, read_outline
from app.markdown.parser import Dialect, TooComplex, render_html
from app.markdown.split import split_comment
from app.markdown.top_level import LineStructure
from app.markdown.visible import IMAGE, NOT_READ, VisibleText, visible_text

__all__ = [
    "IMAGE",
    "NOT_READ",
    "WARNING",
    "ZERO_WIDTH_SPACE",
    "Block",
    "Dialect",
    "LeafBlock",
    "LineStructure",
    "TooComplex",
    "VisibleText",
    "blocks",
    "bullets",
    "code_block",
    "code_excerpt",
    "code_span",
    "count_of",
    "defuse",
    "defuse_line",
    "defuse_summary",
    "details_block",
    "join_with_dots",
    "join_words",
    "read_leaves",
    "read_outline",
    "render_html",
    "span_content",
    "split_code_spans",
    "split_comment",
    "table",
    "titled_list",
    "visible_text",
    "with_title",
    "without_code",
    "without_invisible",
    "without_payload",
]
