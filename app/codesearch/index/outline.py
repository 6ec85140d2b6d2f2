"""The definitions in one file, and the passages that they divide it into."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node, Parser, QueryCursor

from app.codesearch.file_kinds import holds_code
from app.codesearch.index.embedded import CodeBlock, code_blocks
from app.codesearch.index.grammars import GRAMMARS, Grammar, load_grammar
from app.codesearch.index.keywords import guess_definitions
from app.codesearch.results import Symbol

KINDS = ("function", "class", "type", "module", "variable", "scope")
# Parsing and querying can each take quadratic time: on long runs of comments or of broken syntax.
# Each is allowed this much processor time, which is several times what ordinary code needs.
SECONDS_PER_FILE = 0.1
SECONDS_PER_BYTE = 2e-6
CHUNK_BYTES = 16_384
MAX_NAME_BYTES = 1000
MIN_PASSAGE_LINES = 8
MAX_PASSAGE_LINES = 60


class Definition(NamedTuple):
    name: str
    kind: str
    start: int
    end: int
    parent: str | None = None

    def at(self, path: str) -> Symbol:
        return Symbol(path=path, **self._asdict())


def outline(path: str, text: str) -> list[Definition]:
    """The file's definitions in order, each with the name of its parent."""
    if not holds_code(path, text):
        return []
    return _with_parents(
        found._replace(start=found.start + block.lines_above, end=found.end + block.lines_above)
        for block in code_blocks(path, text)
        for found in _definitions(block)
    )


def passages(definitions: Sequence[Definition], line_count: int) -> Iterator[tuple[int, int]]:
    """Split the file into line ranges, cutting where a definition starts."""
    cuts = [1]
    for definition in definitions:
        if definition.start - cuts[-1] >= MIN_PASSAGE_LINES:
            cuts.append(definition.start)
    for start, stop in pairwise([*cuts, line_count + 1]):
        pieces = -((start - stop) // MAX_PASSAGE_LINES)
        for piece in range(pieces):
            length = stop - start
            yield start + length * piece // pieces, start + length * (piece + 1) // pieces - 1


def _definitions(block: CodeBlock) -> list[Definition]:
    parsed: list[Definition] = []
    if grammar := GRAMMARS.get(block.extension):
        # Kotlin's scanner never returns from a last line that has an annotation and no line end.
        source = block.code.removesuffix("\n").encode() + b"\n"
        with suppress(TimeoutError):
            parsed, has_error = _parse_definitions(grammar, source)
            if not (has_error and grammar.has_gaps):
                return parsed
    known = {found.name for found in parsed}
    guessed = (Definition(*guess) for guess in guess_definitions(block.code))
    return parsed + [found for found in guessed if found.name not in known]


def _parse_definitions(grammar: Grammar, source: bytes) -> tuple[list[Definition], bool]:
    """Also says whether there was a syntax error. Raises `TimeoutError` if it takes too long."""
    parser, query = load_grammar(grammar)
    found: dict[int, Definition] = {}
    root, is_late = parse(parser, source), _time_limit(source)
    matches = QueryCursor(query).matches(root, progress_callback=lambda _: is_late())
    if is_late():
        raise TimeoutError
    for pattern, captures in matches:
        if "value" in captures and source.startswith(b"require(", captures["value"][0].start_byte):
            continue
        definition, position = _definition(captures, source), captures["name"][0].start_byte
        if owner := query.pattern_settings(pattern).get("owner"):
            definition = definition._replace(parent=owner)
        # `const f = () => {}` matches both as a variable and as a function.
        if position not in found or definition.kind != "variable":
            found[position] = definition
    return [definition for definition in found.values() if definition.name], root.has_error


def parse(parser: Parser, source: bytes) -> Node:
    """A late parse is told that the line, and then the file, has ended.

    The parser's progress callback would not do, as it is not called while a scanner looks ahead.
    """
    is_late, ending = _time_limit(source), iter([b"\n"])
    is_parsing = True  # Afterwards, a query reads the text of nodes through the same function.

    def read(at: int, _: object) -> bytes:
        return next(ending, b"") if is_parsing and is_late() else source[at : at + CHUNK_BYTES]

    tree = parser.parse(read)
    is_parsing = False
    if is_late():
        raise TimeoutError
    return tree.root_node


def _time_limit(source: bytes) -> Callable[[], bool]:
    deadline = time.thread_time() + SECONDS_PER_FILE + SECONDS_PER_BYTE * len(source)
    return lambda: time.thread_time() > deadline


def _definition(captures: dict[str, list[Node]], source: bytes) -> Definition:
    kind = next(kind for kind in KINDS if kind in captures)
    node = captures[kind][0]
    *owners, name = _segments(captures["name"][0], source) or [""]
    if "owner" in captures:
        owners = [part for part in _segments(captures["owner"][0], source) if part != "prototype"]
    start, (last_row, last_column) = node.start_point[0] + 1, node.end_point
    end = max(start, last_row + 1 if last_column else last_row)
    return Definition(name, kind, start, end, owners[-1] if owners else None)


def _segments(node: Node, source: bytes) -> list[str]:
    """`*pkg.Server[T]` and `net::Server<T>` both end in `Server`."""
    end = min(node.end_byte, node.start_byte + MAX_NAME_BYTES)
    name = source[node.start_byte : end].decode(errors="replace")
    if name.isidentifier():
        return [name]
    if name.startswith("`"):
        return [name.strip("`")]
    return re.findall(r"[~#$]?\w+(?:-\w+)*[?!=]?", re.split(r"[<\[(]", name)[0])


def _with_parents(definitions: Iterable[Definition]) -> list[Definition]:
    placed: list[Definition] = []
    enclosing: list[Definition] = []
    for found in sorted(definitions, key=lambda found: (found.start, -found.end)):
        while enclosing and enclosing[-1].end < found.end:
            enclosing.pop()
        # A scope, such as Rust's `impl`, names a parent and defines nothing.
        if found.kind != "scope":
            parent = found.parent or (enclosing[-1].name if enclosing else None)
            placed.append(found._replace(parent=parent))
        if found.kind not in ("function", "variable") or found.end > found.start:
            enclosing.append(found)
    return placed
