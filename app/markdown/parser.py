"""The only Markdown parsers in Groundplan, and the meter that limits their work.

Unmetered, markdown-it spends minutes and gigabytes on some quotes and tables that fit in one
comment. The meter allows a number of steps in proportion to the text's length, so time and memory
are linear. It counts work and not seconds, so that every machine reads a text alike.
"""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import islice
from typing import Any, Literal, NamedTuple

from markdown_it import MarkdownIt, rules_block, rules_core
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

MAX_NESTING = 40
"""The parser skips whatever is nested deeper than this."""

# A step is one look at a short line. The longest comment that GitHub takes gets 820,000.
_BASE_STEPS = 100_000
_EXTRA_STEPS_PER_CHARACTER = 7
_MOST_EXTRA_STEPS = 460_000
_CHARACTERS_PER_STEP = 32
_STEPS_PER_TOKEN = 5
_STEPS_PER_INLINE_MARK = 3

_LONE_TAG = re.compile(rf"(?:{open_tag}|{close_tag})[ \t]*")
_NO_HTML_BLOCK = re.compile(r"<![a-z]|</?(?i:search)\b")


class TooComplex(Exception):
    """Reading a text would take more work than the meter allows."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        super().__init__("The text has too many nested quotes, lists, table cells or links.")
        self.tokens = tokens
        """The top-level blocks that were read completely before the meter ran out."""


class _Meter:
    def __init__(self, text: str, max_steps: int | None) -> None:
        extra = min(_EXTRA_STEPS_PER_CHARACTER * len(text), _MOST_EXTRA_STEPS)
        self._steps_left = max_steps or _BASE_STEPS + len(text) + extra
        self.tokens: list[Token] = []
        self.finished_tokens = 0

    def spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooComplex(self.tokens[: self.finished_tokens])


class _MeteredLineEnds(list[int]):
    """Where each line ends. Every rule looks this up to read a line, so no loop goes uncounted."""

    def __init__(self, starts: Iterable[int], ends: Sequence[int], meter: _Meter) -> None:
        super().__init__(ends)
        lengths = (end - start for start, end in zip(starts, ends, strict=True))
        self._costs = [1 + length // _CHARACTERS_PER_STEP for length in lengths]
        self._meter = meter

    def __getitem__(self, line: Any) -> Any:
        self._meter.spend(self._costs[line])
        return list.__getitem__(self, line)


class _MeteredState(StateBlock):
    def __init__(self, core: StateCore) -> None:
        super().__init__(core.src, core.md, core.env, core.tokens)
        self._meter: _Meter = core.env["meter"]
        self._meter.tokens = core.tokens
        self.eMarks = _MeteredLineEnds(self.bMarks, self.eMarks, self._meter)

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        self._meter.spend(_STEPS_PER_TOKEN)
        return super().push(ttype, tag, nesting)


def _parse_metered_blocks(core: StateCore) -> None:
    if core.inlineMode:
        rules_core.block(core)
    else:
        state = _MeteredState(core)
        core.md.block.tokenize(state, 0, state.lineMax)


def _note_finished_blocks(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    """A rule that never matches. It runs at the start of each block."""
    if state.level == 0:
        state.env["meter"].finished_tokens = len(state.tokens)
    return False


def _meter_inline_mark(state: StateInline, _silent: bool) -> bool:
    """A rule that never matches. It runs at each character that could be inline markup."""
    # The search for a link's end passes again over the brackets nested in it.
    is_bracket = state.src[state.pos] == "["
    state.env["meter"].spend(MAX_NESTING if is_bracket else _STEPS_PER_INLINE_MARK)
    return False


def _make_parser(*, html: bool, disable: Sequence[str] = ()) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": html, "maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"]).disable(disable)
    parser.core.ruler.at("block", _parse_metered_blocks)
    parser.block.ruler.before("table", "finished_blocks", _note_finished_blocks)
    parser.inline.ruler.after("text", "meter", _meter_inline_mark)
    return parser


def _github_parser() -> MarkdownIt:
    parser = _make_parser(html=True)
    parser.block.ruler.at("code", _indented_code)
    parser.block.ruler.at(
        "html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    # On GitHub only a paragraph's line can become a table's header, so every other block wins.
    parser.disable("table").block.ruler.before(
        "lheading", "late_table", rules_block.table, {"alt": ["paragraph", "reference"]}
    )
    parser.block.ruler.before(
        "reference", "footnote", footnote_def, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    # GitHub accepts, and so hides, a link definition with any URL scheme.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


def _indented_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """On GitHub, an indented line right after a link definition is prose, which can hide text."""
    return not _follows_definition(state, start) and rules_block.code(state, start, end, silent)


def _follows_definition(state: StateBlock, line: int) -> bool:
    latest = [*islice(reversed(state.env["references"].values()), 1)]
    latest += state.env["duplicate_refs"][-1:]
    return any(definition["map"][1] == line for definition in latest)


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """GitHub follows an older CommonMark, and lets a lone tag end a quote or list above it."""
    position = state.bMarks[start] + state.tShift[start]
    if _NO_HTML_BLOCK.match(state.src, position):
        return False
    # To GitHub a definition is still a paragraph, which only some HTML can interrupt.
    if _follows_definition(state, start) and not rules_block.html_block(state, start, end, True):
        return False
    is_outside = state.parentType == "blockquote" or state.sCount[start] < state.blkIndent
    if silent and is_outside and state.src.startswith("<", position):
        line = state.src[position : state.eMarks[start]]
        if _LONE_TAG.fullmatch(line) and not state.is_code_block(start):
            return True
    return rules_block.html_block(state, start, end, silent)


def _no_links_parser() -> MarkdownIt:
    parser = _make_parser(html=False, disable=["link", "image", "autolink", "reference"])
    # A heading in somebody's text must not look like one of the page's own.
    parser.add_render_rule("heading_open", lambda *_: "<h4>")
    parser.add_render_rule("heading_close", lambda *_: "</h4>")
    return parser


class Dialect(Enum):
    GITHUB = _github_parser()
    """Markdown as GitHub reads it."""
    NO_LINKS = _no_links_parser()
    """HTML, links, images and link definitions are plain text."""


class Document(NamedTuple):
    tokens: list[Token]
    """Blocks only: `app.markdown.inline` scans the text inside them."""
    definitions: dict[str, Any]
    """Link definitions by label, each with its `href` and its `map` of lines."""
    duplicate_definitions: list[dict[str, Any]]


def parse_blocks(
    text: str, dialect: Dialect = Dialect.GITHUB, max_steps: int | None = None
) -> Document:
    """Raises `TooComplex`. `max_steps` replaces the allowance that the text's length gives."""
    state = StateCore(text, dialect.value, _environment(text, max_steps))
    rules_core.normalize(state)
    _parse_metered_blocks(state)
    return Document(state.tokens, state.env["references"], state.env["duplicate_refs"])


def render_html(text: str, dialect: Dialect, *, inline: bool = False) -> str:
    """Raises `TooComplex`. The caller must still sanitize the HTML."""
    render = dialect.value.renderInline if inline else dialect.value.render
    return str(render(text, _environment(text)))


def line_range(token: Token) -> range:
    """The numbers, from 0, of a token's lines. A closing token has none."""
    return range(*token.map) if token.map else range(0)


def _environment(text: str, max_steps: int | None = None) -> dict[str, Any]:
    return {"meter": _Meter(text, max_steps), "references": {}, "duplicate_refs": []}
