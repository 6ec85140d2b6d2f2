"""Reads a text as a flat run of paragraphs and code blocks, each with its line and context."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from app.markdown.parser import line_range, parse_blocks


class LeafBlock(NamedTuple):
    text: str
    """Inline Markdown or code, with its line breaks. A table's row has ` | ` between its cells."""
    line: int
    """Of the text's first line, from 1."""
    language: str | None = None
    """None for prose, and empty for code of no stated language."""
    heading: str = ""
    """The nearest heading above."""
    lead_in: str = ""
    """The paragraph before the list or the code that this is in, or a table's header row."""


def read_leaves(markdown: str) -> Iterator[LeafBlock]:
    """Leaves out blocks of HTML. Raises `TooComplex`."""
    heading = previous = ""
    lead_ins, cells = [""], []
    for token, following in pairwise([*parse_blocks(markdown).tokens, None]):
        assert token
        line = line_range(token).start + 1
        match token.type:
            case "heading_open" if following:
                heading, previous = following.content, ""
            case "bullet_list_open" | "ordered_list_open":
                lead_ins.append(previous)
            case "bullet_list_close" | "ordered_list_close" | "table_close":
                lead_ins.pop()
                previous = ""
            case "thead_close":
                lead_ins.append(previous)
            case "inline" if following and following.tag in ("th", "td"):
                cells.append(token)
            case "tr_close":
                previous = " | ".join(cell.content for cell in cells)
                line, cells = line_range(cells[0]).start + 1, []
                yield LeafBlock(previous, line, None, heading, lead_ins[-1])
            case "inline":
                previous = token.content
                yield LeafBlock(previous, line, None, heading, lead_ins[-1])
            case "fence" | "code_block":
                language = "".join(token.info.split()[:1])
                line += token.type == "fence"
                yield LeafBlock(token.content, line, language, heading, previous)
