"""A repository's types, and the types that each inherits from."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from app.codesearch.file_kinds import extension
from app.codesearch.index.outline import Definition
from app.names.library import PLAIN_BASES
from app.names.repository import Repository

MAX_TYPES = 60
"""An owner, its namesakes and all their bases."""
_EMBEDDED_IN_GO = re.compile(
    r"^[ \t]*\*?(?:\w+\.)?(\w+)[ \t]*$|^(?:type )?\w+ =? ?(?:\w+\.)?([A-Z]\w*)$", re.MULTILINE
)
_DEREF_TARGET = re.compile(r"type Target = (?:\w+::)*(\w+)")
COMMENT = re.compile(r'/\*.*?\*/|""".*?"""|(?://|#(?=[ \n]))[^\n]*', re.DOTALL)


class Inherited(IntEnum):
    """What a type may get from bases that the repository lacks."""

    NOTHING = 0
    STANDARD_NAMES = 1
    ANY_NAME_NOT_DEFINED_HERE = 2
    ANYTHING = 3


class Type(NamedTuple):
    path: str
    definition: Definition
    code: str


def types_named(name: str, repository: Repository) -> list[Type]:
    return [
        Type(path, found, repository.code_of(path, found))
        for path, found in repository.definitions(name)
        if found.kind in ("class", "type") and not _is_associated_type(path, found)
    ]


def _is_associated_type(path: str, found: Definition) -> bool:
    """Each implementation of a Rust trait has its own `type Item = …`."""
    return (
        extension(path) == "rs" and found.start == found.end and (found.parent or "")[:1].isupper()
    )


def with_bases(types: list[Type], repository: Repository) -> tuple[list[Type], Inherited]:
    family, seen, inherited = list(types), {types[0].definition.name}, Inherited.NOTHING
    for each in family:
        for base, gives_members in _bases(each, repository):
            if base not in seen:
                seen.add(base)
                found = types_named(base, repository)
                family += found
                if not found:
                    inherited = max(inherited, _given_by(base, gives_members, repository))
        if len(family) > MAX_TYPES:
            return family, Inherited.ANYTHING
    return family, inherited


def _given_by(base: str, gives_members: bool, repository: Repository) -> Inherited:
    if base in PLAIN_BASES:
        return Inherited.NOTHING
    if not gives_members:
        return Inherited.STANDARD_NAMES
    # A dependency may have a type of the same name as a standard one.
    is_standard = base in repository.standard
    return Inherited.ANY_NAME_NOT_DEFINED_HERE if is_standard else Inherited.ANYTHING


def _bases(owner: Type, repository: Repository) -> Iterator[tuple[str, bool]]:
    """Each base, and whether it gives members that the owner need not define, as a class does."""
    code, language = COMMENT.sub("", owner.code), extension(owner.path)
    if language == "go":
        yield from (("".join(groups), True) for groups in _EMBEDDED_IN_GO.findall(code))
        return
    if language == "rs":
        yield from _implemented_traits(owner.definition.name, repository)
    yield from _bases_in_header(re.escape(owner.definition.name), code, language)


def _implemented_traits(name: str, repository: Repository) -> Iterator[tuple[str, bool]]:
    implementation = re.compile(
        rf"\bimpl\b[^{{;]{{0,300}}?(\w++)(?:<[^{{;\n]*>)?\s+for (?:&(?:mut )?)?{re.escape(name)}\b"
    )
    for text in map(repository.text, repository.files_with(name)):
        for trait in implementation.findall(text):
            yield trait, False
            if trait == "Deref":
                yield from ((each, True) for each in _DEREF_TARGET.findall(text))


def _bases_in_header(name: str, code: str, language: str) -> Iterator[tuple[str, bool]]:
    header = re.search(rf"\b{name}\b([^{{]*)", code)
    text = header[1][:500] if header else ""
    if language in ("py", "pyi", "rb"):
        text = re.split(r":" if language != "rb" else r"\n", text)[0]
    elif text.lstrip().startswith("("):
        text = text.partition(")")[2]
    for _ in range(3):
        text = re.sub(r"<[^<>]*>|\[[^\[\]]*\]|\w+=[\w.]+|\bwhere\b[^{]*", "", text)
    is_alias = text.lstrip().startswith("=")
    classes, _, interfaces = text.partition("implements")
    for words, gives_members in ((classes, language != "rs" or is_alias), (interfaces, False)):
        for base in re.findall(r"\b[A-Za-z_]\w*\b(?![.:]:?\w)", words):
            if base not in ("extends", "public", "private", "protected", "virtual", "final"):
                yield base, gives_members
