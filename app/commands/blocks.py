"""A comment's block structure, read with a bounded amount of work.

markdown-it takes minutes over some arrangements of quotes and tables that fit in one comment. Work
is counted, not timed, so that every machine reads a comment alike.
"""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

_FOOTNOTE = re.compile(r"^ {0,3}\[\^[^\s\]]+\]:", re.MULTILINE)
_CHARACTERS_A_STEP = 16


class Blocks(NamedTuple):
    tokens: list[Token]
    whole: bool
    """False where the work ran out. The tokens are then those of the start of the text."""


class _Exhausted(Exception):
    pass


def read_blocks(text: str, steps: int) -> Blocks:
    """A step is about one line looked at, or one token made."""
    # markdown-it has no footnotes. A list item holds the lines that follow it in the same way.
    source = _FOOTNOTE.sub("- note", text)
    tokens: list[Token] = []
    try:
        _PARSER.block.parse(source, _PARSER, {"steps": steps, "line": 0}, tokens)
    except _Exhausted:
        return Blocks(tokens, whole=False)
    return Blocks(tokens, whole=True)


def _meter(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """A rule that is tried before all others, and never matches."""
    length = state.eMarks[line] - state.bMarks[line]
    state.env["steps"] -= max(1, line - state.env["line"]) + length // _CHARACTERS_A_STEP
    state.env["line"] = line
    if state.env["steps"] < len(state.tokens):
        raise _Exhausted
    return False


_PARSER = MarkdownIt("commonmark").enable("table")
_PARSER.block.ruler.before(
    "table", "meter", _meter, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
