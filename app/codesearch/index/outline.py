"""The definitions in one file, and the passages that they divide it into."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node, QueryCursor

from app.codesearch.file_kinds import extension, is_code
from app.codesearch.index.grammars import GRAMMARS, Grammar, load_grammar
from app.codesearch.results import Symbol

KINDS = ("function", "class", "type", "module", "variable", "scope")
# A query's time grows with the square of a long run of broken syntax.
QUERY_SECONDS = 2.0
MIN_PASSAGE_LINES = 8
MAX_PASSAGE_LINES = 60
_KEYWORD_KINDS = {
    **dict.fromkeys(["def", "defp", "fn", "fun", "func", "function", "sub", "proc"], "function"),
    **dict.fromkeys(["class", "object", "contract"], "class"),
    **dict.fromkeys(["struct", "enum", "interface", "trait", "protocol", "message"], "type"),
    **dict.fromkeys(["module", "defmodule"], "module"),
}
_TEXT_DEFINITION = re.compile(
    rf"([ \t]*)(?:[a-z]+ ){{0,3}}?({'|'.join(_KEYWORD_KINDS)}) +([A-Za-z_][\w.]*)"
)
_SHELL_FUNCTION = re.compile(r"([ \t]*)()([A-Za-z_][\w-]*) ?\(\) ?\{")
_REQUIRE_CALL = re.compile(rb"require\(")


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
    if grammar := GRAMMARS.get(extension(path)):
        return _with_parents(_parse_definitions(grammar, text))
    return _with_parents(_guess_definitions(text.split("\n"))) if is_code(path) else []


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


def _parse_definitions(grammar: Grammar, text: str) -> Iterable[Definition]:
    parser, query = load_grammar(grammar)
    found: dict[int, Definition] = {}
    root, deadline = parser.parse(text.encode()).root_node, time.thread_time() + QUERY_SECONDS
    matches = QueryCursor(query).matches(
        root, progress_callback=lambda _: time.thread_time() > deadline
    )
    for _, captures in matches:
        if "value" in captures and _REQUIRE_CALL.match(captures["value"][0].text or b""):
            continue
        definition, position = _definition(captures), captures["name"][0].start_byte
        # `const f = () => {}` matches both as a variable and as a function.
        if position not in found or definition.kind != "variable":
            found[position] = definition
    return (definition for definition in found.values() if definition.name)


def _definition(captures: dict[str, list[Node]]) -> Definition:
    kind = next(kind for kind in KINDS if kind in captures)
    node = captures[kind][0]
    *owners, name = _segments(captures["name"][0]) or [""]
    if "owner" in captures:
        owners = [part for part in _segments(captures["owner"][0]) if part != "prototype"]
    start, (last_row, last_column) = node.start_point[0] + 1, node.end_point
    end = max(start, last_row + 1 if last_column else last_row)
    return Definition(name, kind, start, end, owners[-1] if owners else None)


def _segments(node: Node) -> list[str]:
    """`*pkg.Server[T]` and `net::Server<T>` both end in `Server`."""
    name = (node.text or b"").decode(errors="replace")
    if name.isidentifier():
        return [name]
    return re.findall(r"[~#$]?\w+[?!=]?", re.split(r"[<\[(]", name)[0])


def _guess_definitions(lines: Sequence[str]) -> Iterator[Definition]:
    for number, line in enumerate(lines, 1):
        if match := _TEXT_DEFINITION.match(line) or _SHELL_FUNCTION.match(line):
            indent, keyword, name = match.groups()
            end = _end_of_block(lines, number, len(indent))
            kind = _KEYWORD_KINDS.get(keyword, "function")
            yield Definition(name.rstrip(".").rpartition(".")[2], kind, number, end)


def _end_of_block(lines: Sequence[str], start: int, indent: int) -> int:
    end = start
    for number in range(start + 1, len(lines) + 1):
        line = lines[number - 1]
        if not (code := line.strip()):
            continue
        if len(line) - len(line.lstrip()) <= indent and code[0] not in "{)":
            return number if code in ("}", "};", "end") else end
        end = number
    return end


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
