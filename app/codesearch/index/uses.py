"""Finds the code that refers to one definition.

No types are known, so a reference that could as well be to something else is left out.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from tree_sitter import Node

from app.codesearch.file_kinds import extension, folder_of, holds_code
from app.codesearch.index.grammars import GRAMMARS, load_grammar
from app.codesearch.index.outline import parse
from app.codesearch.index.reader import Index, definitions
from app.codesearch.results import FileKind, Symbol, Use
from app.codesearch.words import terms

MAX_FILES = 300
MAX_USES = 500
_CONTEXT_BYTES = 200

_NOT_THE_PROJECTS = (FileKind.VENDORED, FileKind.GENERATED)
_SEVERAL_WORDS = re.compile(r"[^\W_]_+[^\W_]|[a-z0-9][A-Z]|^#")
_RECEIVER = re.compile(r"(\w*)(?:\(\)|<[^<>]*>)?\s*(?:\??\.|::|->)\s*\Z")
_CALL = re.compile(r"\s*(?:!|(?:::)?<[^()]*>)?\(")
_ASSIGNMENT = re.compile(r"\s*(?::?=(?![=>])|:(?!:))")
_OWN_INSTANCE = {"self", "Self", "this", "cls"}
_TEXT_NODE = re.compile("comment|string|literal|text|regex|heredoc")
_DECLARING_NODE = re.compile("import|use_declaration|using_d|export_specifier")
_COMMENT_OR_STRING = re.compile(r"""^\s*(\*|--)|//|#\s|/\*|^[^"]*("[^"]*"[^"]*)*"[^"]*$""")
_IMPORT = re.compile(r"\s*(import|from|use|using|export \{)\s|.*\brequire\(")
# Methods of the languages' own collections, strings and streams, whatever their case.
_LIBRARY_METHOD = re.compile(
    "(?i)add|append|apply|call|clear|clone|close|contains|copy|count|delete|equals|error|extend"
    "|filter|find|flush|format|from|get|has|index|insert|into|items|iter|join|keys|len|length|map"
    "|match|name|new|next|open|parse|pop|push|put|read|remove|replace|set|size|sort|split|string"
    "|test|update|values?|write|to_?string|is_?empty|hash_?code|for_?each|as_(ref|str)|into_iter"
)
_TEST_NAME = re.compile(r"tests?$|test_")


def find_uses(
    index: Index, name: str, defined_in: Sequence[str], or_field: bool
) -> tuple[Use, ...] | None:
    found = definitions(index, name)
    if or_field and not found:
        found = tuple(islice(_fields(index, name, defined_in), 1))
    meant = (
        [each for each in found if each.path in defined_in]
        or [each for each in found if index.kinds[each.path] is FileKind.SOURCE]
        or found
    )
    # Overloads, and a header beside its source, are one definition.
    if len({(each.parent, _module(each.path)) for each in meant}) != 1:
        return None
    search = _UseSearch(index, meant)
    return tuple(islice((use for path in search.files() for use in search.uses(path)), MAX_USES))


def _fields(index: Index, name: str, paths: Sequence[str]) -> Iterator[Symbol]:
    """Outlines have no fields. Only a name of several words can be followed."""
    word = re.split(r"\.|::", name)[-1]
    if _SEVERAL_WORDS.search(word):
        declaration = re.compile(rf"(?<![\w$]){re.escape(word)}\??{_ASSIGNMENT.pattern}")
        for path in (path for path in paths if path in index.kinds):
            text = index.text(path)
            if holds_code(path, text) and (found := declaration.search(text)):
                line = text.count("\n", 0, found.start()) + 1
                yield Symbol(name=word, kind="variable", path=path, start=line, end=line)


class _UseSearch:
    def __init__(self, index: Index, meant: Sequence[Symbol]) -> None:
        self._index = index
        self._meant = meant
        self._target = meant[0]
        self._name = name = meant[0].name
        self._namesakes = [each for each in definitions(index, name) if each not in meant]
        self._is_unique = not (self._namesakes or _LIBRARY_METHOD.fullmatch(name))
        self._is_distinctive = self._is_unique and bool(_SEVERAL_WORDS.search(name))

    def files(self) -> list[str]:
        search = self._index.files
        hits = search.hits(search.all_of("content", terms(self._name)), MAX_FILES)
        paths = {self._target.path, *(path for path, _ in hits)}
        return sorted(path for path in paths if self._index.kinds[path] not in _NOT_THE_PROJECTS)

    def uses(self, path: str) -> Iterator[Use]:
        text = self._index.text(path)
        if self._name not in text or not holds_code(path, text):
            return
        outline = [each.at(path) for each in self._index.outline(path)]
        source, seen = text.removesuffix("\n").encode() + b"\n", set()
        can_see_it = self._can_see_it(path, text)
        for line, before, after, is_declaration in _references(path, source, self._name):
            within = tuple(each for each in outline if each.start <= line <= each.end)
            if line in seen or any(
                each.name == self._name and each in self._meant for each in within
            ):
                continue
            if self._defines_a_namesake(within, before) or not self._looks_used(
                after, is_declaration
            ):
                continue
            if self._is_to_target(path, before, within, can_see_it):
                seen.add(line)
                is_test = self._index.kinds[path] is FileKind.TEST or any(
                    _TEST_NAME.match(each.name) for each in within
                )
                yield Use(
                    path=path,
                    line=line,
                    within=within,
                    is_test=is_test,
                    is_declaration=is_declaration,
                )

    def _defines_a_namesake(self, within: Sequence[Symbol], before: str) -> bool:
        return any(each.name == self._name for each in within) and not _RECEIVER.search(before)

    def _looks_used(self, after: str, is_declaration: bool) -> bool:
        """A function's name may also be that of a variable, a key or a keyword argument."""
        if self._target.kind != "function" or is_declaration or _CALL.match(after):
            return True
        return self._is_distinctive and not _ASSIGNMENT.match(after)

    def _can_see_it(self, path: str, text: str) -> bool:
        """Whether the file is beside the definition, or names its owner, module or package."""
        target = self._target
        if folder_of(path) == folder_of(target.path) and (not target.parent or path == target.path):
            return True
        homes = {target.parent} if target.parent else _homes(target.path)
        return any(re.search(rf"\b{re.escape(home)}\b", text) for home in homes)

    def _is_to_target(
        self, path: str, before: str, within: Sequence[Symbol], can_see_it: bool
    ) -> bool:
        target, receiver = self._target, _RECEIVER.search(before)
        if self._is_distinctive:
            return True
        if not target.parent:
            if receiver:
                return receiver[1] in _homes(target.path)
            rivals = [each for each in self._namesakes if not each.parent]
            return path == target.path or (
                can_see_it and not any(folder_of(each.path) == folder_of(path) for each in rivals)
            )
        is_in_owner = any(target.parent in (each.name, each.parent) for each in within)
        if not receiver or receiver[1] in _OWN_INSTANCE:
            return is_in_owner
        if is_in_owner and extension(path) == "go" and receiver[1] == target.parent[0].lower():
            return True  # Go has no `self`: by custom a method calls it by the type's initial.
        is_named_for_owner = receiver[1].strip("_").casefold() == target.parent.casefold()
        return is_named_for_owner or (can_see_it and self._is_unique)


def _module(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _homes(path: str) -> set[str]:
    return {_module(path), _module(folder_of(path))} - {""}


def _references(path: str, source: bytes, name: str) -> Iterator[tuple[int, str, str, bool]]:
    """Outside comments and strings: the line, the text on each side, and whether it declares."""
    root, word = _syntax_tree(path, source), re.escape(name.encode())
    line, counted = 1, 0
    for match in islice(re.finditer(rb"(?<![\w$#])%s(?![\w$])" % word, source), MAX_USES):
        start, end = match.span()
        line, counted = line + source.count(b"\n", counted, start), start
        before = source[max(start - _CONTEXT_BYTES, 0) : start].decode(errors="replace")
        after = source[end : end + _CONTEXT_BYTES].decode(errors="replace")
        own_line = before.rpartition("\n")[2]
        node = root.descendant_for_byte_range(start, end) if root else None
        if not (_TEXT_NODE.search(node.type) if node else _COMMENT_OR_STRING.search(own_line)):
            is_import = _IMPORT.match(own_line + name + after.partition("\n")[0])
            yield line, before, after, bool(is_import) or _declares(node)


def _syntax_tree(path: str, source: bytes) -> Node | None:
    if grammar := GRAMMARS.get(extension(path)):
        with suppress(TimeoutError):
            return parse(load_grammar(grammar)[0], source)
    return None


def _declares(node: Node | None) -> bool:
    if node and node.parent and node.parent.type == "function_declarator":
        return True
    while node and not _DECLARING_NODE.search(node.type):
        node = node.parent
    return node is not None
