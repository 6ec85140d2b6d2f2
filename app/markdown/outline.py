"""Reads a text as headings, paragraphs and lists, for code that looks at what it says."""

from dataclasses import dataclass
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from app.markdown.parser import TooComplex, parse_blocks


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "paragraph", "list", "item", "other"]
    text: str = ""
    """The inline Markdown of a heading or paragraph, on one line."""
    level: int = 0
    """A heading's level, from 1 to 6."""
    children: tuple["Block", ...] = ()
    """A list's items, or an item's blocks."""


def read_outline(markdown: str) -> list[Block]:
    """The top-level blocks, as far as the meter allows. Code, quotes and tables are `other`."""
    try:
        tokens = parse_blocks(markdown).tokens
    except TooComplex as error:
        tokens = list(error.tokens)
    return [_block(node) for node in SyntaxTreeNode(tokens).children]


def _block(node: SyntaxTreeNode) -> Block:
    match node.type:
        case "heading":
            return Block("heading", _text(node), level=int(node.tag.removeprefix("h")))
        case "paragraph":
            return Block("paragraph", _text(node))
        case "bullet_list" | "ordered_list":
            return Block("list", children=tuple(map(_block, node.children)))
        case "list_item":
            return Block("item", children=tuple(map(_block, node.children)))
    return Block("other")


def _text(node: SyntaxTreeNode) -> str:
    return " ".join(line.strip() for line in node.children[0].content.splitlines())
