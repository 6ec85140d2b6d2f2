"""A file's definitions, imports and terms. They do not depend on the issue, so they are cached."""

import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from app.codesearch.file_kinds import extension, file_name
from app.codesearch.index.outline import Definition, passages
from app.codesearch.index.reader import Index
from app.codesearch.ranking.locator import PACKAGE_EXTENSIONS, Locator, PathMatches, locator_of
from app.codesearch.words import terms

CACHED_FILES = 300
MAX_USED_FILES = 8
LONG_DEFINITION_LINES = 150
_USED_NAME = re.compile(r"\b(?:[A-Z]\w{2,}|(?<!\.)[a-z]\w{2,}(?=[({]))")

Span = tuple[int, int]

HEAD_CHARACTERS = 10_000
_PYTHON_IMPORT = re.compile(
    r"^ *(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w.]+))", re.MULTILINE
)
_RUST_USE = re.compile(r"\buse ([\w\s:,{}*]++);")
_GO_IMPORT = re.compile(r'^(?:import)?[ \t]+(?:[\w.]+ )?"([\w.~/-]+)"$', re.MULTILINE)
_QUOTED_IMPORT = re.compile(r"""(?:from|require|import|#include)[ (]+["']([^"'\n]+)["']""")
_DOTTED_IMPORT = re.compile(r"^(?:import|use|using)(?: static)? ([\w.\\]+);?$", re.MULTILINE)


class ParsedFile:
    def __init__(self, index: Index, path: str) -> None:
        self._index, self._path = index, path

    @cached_property
    def definitions(self) -> list[Definition]:
        return self._index.outline(self._path)

    @cached_property
    def imports(self) -> PathMatches:
        text, locator = self._index.text(self._path), locator_of(self._index)
        imports = find_imports(self._path, text, locator)
        if not self._path.endswith(PACKAGE_EXTENSIONS):
            return imports
        return imports | self._files_used(text, [*imports, *locator.siblings(self._path)])

    @cached_property
    def passages(self) -> list[Span]:
        return list(passages(self.definitions, self._index.line_counts[self._path]))

    @cached_property
    def passage_terms(self) -> dict[Span, tuple[str, ...]]:
        """Each passage's distinct terms, interned so that each costs only a pointer."""
        lines = self._index.text(self._path).split("\n")
        return {
            (start, end): tuple(map(sys.intern, set(terms(" ".join(lines[start - 1 : end])))))
            for start, end in self.passages
        }

    @cached_property
    def passage_definitions(self) -> dict[Span, list[Definition]]:
        """The definitions that overlap each passage, without long classes and modules."""
        found: dict[Span, list[Definition]] = {span: [] for span in self.passages}
        for each in self.definitions:
            if each.kind == "function" or each.end - each.start < LONG_DEFINITION_LINES:
                for span in self.passages[
                    self._position(each.start) : self._position(each.end) + 1
                ]:
                    found[span].append(each)
        return found

    def passage_at(self, line: int) -> Span:
        return self.passages[self._position(line)]

    def _position(self, line: int) -> int:
        return bisect_right(self.passages, line, key=lambda span: span[0]) - 1

    def _files_used(self, text: str, visible: list[str]) -> PathMatches:
        """Those of the `visible` files that define a type or function which this file names."""
        own = {found.name for found in self.definitions}
        names = sorted(set(_USED_NAME.findall(text)) - own)
        files = self._index.files
        query = files.any_of("defines", dict.fromkeys(names, 1.0))
        return dict.fromkeys(
            (p for p, _ in files.hits(query, MAX_USED_FILES, files.among(visible))), 1.0
        )


def parsed_file(index: Index, path: str) -> ParsedFile:
    return _file_cache(index)(path)


@lru_cache(maxsize=1)
def _file_cache(index: Index) -> Callable[[str], ParsedFile]:
    return lru_cache(CACHED_FILES)(partial(ParsedFile, index))


def find_imports(path: str, text: str, locator: Locator) -> PathMatches:
    head = text[:HEAD_CHARACTERS]
    if extension(path) == "go":
        packages = [locator.package(name) for name in _GO_IMPORT.findall(head)]
        found = [{file: 1 / len(files) for file in files} for files in packages]
    else:
        found = [
            locator.imported(name, path) for name in _imported_names(path, head) if name.strip(".")
        ]
    return {file: confidence for matches in found for file, confidence in matches.items()}


def _imported_names(path: str, head: str) -> Iterator[str]:
    """The names that a file imports. Relative imports of any language become relative paths."""
    match extension(path):
        case "py":
            yield from map(_python_import_path, _python_imports(head))
        case "rs":
            for tree in _RUST_USE.findall(head):
                yield from (_rust_import_path(name, path) for name in _expand_rust_use(tree))
        case _:
            yield from _QUOTED_IMPORT.findall(head) + _DOTTED_IMPORT.findall(head)


def _python_imports(head: str) -> Iterator[str]:
    """Modules and the names imported from them, since those may be modules too."""
    for parent, members, alone in _PYTHON_IMPORT.findall(head):
        yield parent or alone
        yield from (f"{parent.removesuffix('.')}.{name}" for name in re.findall(r"\w+", members))


def _expand_rust_use(tree: str) -> Iterator[str]:
    """`a::{b::C, d::{self, E}}` holds `a::b::C`, `a::d` and `a::d::E`."""
    prefixes = [""]
    for name, mark in re.findall(r"(?:([\w:*]++)(?: as \w+)?)?\s*+([{},]|\Z)", tree):
        if mark == "{":
            prefixes.append(prefixes[-1] + name)
        elif name:
            yield (prefixes[-1] + name).removesuffix("::self").removesuffix("::*")
        if mark == "}" and len(prefixes) > 1:
            prefixes.pop()


def _python_import_path(name: str) -> str:
    bare = name.lstrip(".")
    levels = len(name) - len(bare)
    return "./" + "../" * (levels - 1) + bare.replace(".", "/") if levels and bare else name


def _rust_import_path(name: str, path: str) -> str:
    start, *rest = name.split("::")
    if start == "crate":
        levels = path.rpartition("src/")[2].count("/")
    elif start == "super":
        levels = int(file_name(path) == "mod.rs")
    else:
        return name
    modules = [part for part in rest if part.islower()]
    return "./" + "../" * levels + "/".join(modules) if modules else ""
