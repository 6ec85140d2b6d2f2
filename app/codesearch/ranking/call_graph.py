"""Finds the functions that an issue names or links to, what they call, and what calls them.

Calls are matched by name alone, so a name that is defined or used in many places is left out.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from app.codesearch.index.outline import Definition
from app.codesearch.index.reader import Index
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.mention_signals import defining_files
from app.codesearch.ranking.parsed_files import Span, parsed_file
from app.codesearch.ranking.text_signals import files_defining
from app.codesearch.words import terms

MAX_FUNCTIONS = 4
MAX_DEFINING_FILES = 2
MAX_CALLEES = 8
MAX_CALLERS = 8
MAX_USING_PASSAGES = 40
_CALL = re.compile(r"\b([A-Za-z_]\w{2,80}) ?\(")

Place = tuple[str, Span]
"""A path, and one of its passages."""


def around_named_definitions(index: Index, clues: Clues) -> list[Place]:
    functions = dict.fromkeys(chain(_linked(index, clues), _named(index, clues)))
    places = (
        place
        for path, function in islice(functions, MAX_FUNCTIONS)
        for place in chain(
            [_place_of(index, path, function.start)],
            islice(_callees(index, path, function), MAX_CALLEES),
            islice(_callers(index, path, function), MAX_CALLERS),
        )
    )
    return list(dict.fromkeys(places))


def _linked(index: Index, clues: Clues) -> Iterator[tuple[str, Definition]]:
    for lines in (each for each in clues.linked.lines if index.is_ranked(each.path)):
        for found in parsed_file(index, lines.path).definitions:
            if found.kind == "function" and found.start <= lines.start <= found.end:
                yield lines.path, found


def _named(index: Index, clues: Clues) -> Iterator[tuple[str, Definition]]:
    """Only the names in sentences count: pasted code names the whole public interface."""
    for name in (name for name, weight in clues.names.items() if weight == 1):
        for part, paths in defining_files(index, name):
            yield from _functions(index, part, paths)


def _functions(index: Index, name: str, paths: list[str]) -> Iterator[tuple[str, Definition]]:
    for path in paths if len(paths) <= MAX_DEFINING_FILES else ():
        definitions = parsed_file(index, path).definitions
        named = (each for each in definitions if each.name == name and each.kind == "function")
        yield from ((path, each) for each in islice(named, 1))


def _callees(index: Index, path: str, function: Definition) -> Iterator[Place]:
    body = "\n".join(index.text(path).split("\n")[function.start - 1 : function.end])
    for name in dict.fromkeys(_CALL.findall(body)):
        paths = files_defining(index, name) if name != function.name else []
        for other, callee in _functions(index, name, [path] if path in paths else paths):
            yield _place_of(index, other, callee.start)


def _callers(index: Index, path: str, function: Definition) -> Iterator[Place]:
    passages, whole_name = index.passages, terms(function.name)[-1:]
    if not whole_name or passages.frequency("content", whole_name[0]) > MAX_USING_PASSAGES:
        return
    hits = passages.hits(passages.all_of("content", whole_name), MAX_USING_PASSAGES)
    for other in sorted({other for other, _ in hits}, key=lambda other: (other != path, other)):
        for number, line in enumerate(index.text(other).split("\n"), 1):
            is_own = other == path and function.start <= number <= function.end
            if function.name in line and not is_own and function.name in _CALL.findall(line):
                yield _place_of(index, other, number)


def _place_of(index: Index, path: str, line: int) -> Place:
    return path, parsed_file(index, path).passage_at(line)
