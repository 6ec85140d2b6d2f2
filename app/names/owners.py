"""Checks a qualified name: its last part must belong to the part before, or to a base of that."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.codesearch.file_kinds import extension, folder_of, is_code
from app.codesearch.index.outline import Definition
from app.codesearch.results import FileKind
from app.domain.names import NameStatus
from app.names.identifiers import IN_LIBRARY, check_word, nearest_words
from app.names.library import PLAIN_BASES
from app.names.mentions import (
    FOUND,
    MAX_NEAREST,
    Name,
    Verdict,
    closest,
    is_compound,
    missing,
    segments,
    unchecked,
)
from app.names.repository import Repository, has_word

MAX_TYPES = 60
"""An owner, its namesakes and all their bases."""
_RECEIVERS = {"self", "this", "cls", "Self", "super", "crate"}
_COMMENT = re.compile(r'/\*.*?\*/|""".*?"""|(?://|#(?=[ \n]))[^\n]*', re.DOTALL)
_DYNAMIC = re.compile(
    r"__getattr__|method_missing|__call\b|metaclass=(?!ABC)|setattr\((?:self|cls)|\[\w+: string\]"
    r"|Object\.assign\(this|this\[|@(?:Data|Getter|Setter|Builder)\b|^\s*include [A-Z]",
    re.MULTILINE,
)


class _Type(NamedTuple):
    path: str
    definition: Definition
    code: str


def check_identifier(name: Name, repository: Repository) -> Verdict:
    parts = [part for part in segments(name.key) if part not in _RECEIVERS] or [name.key]
    if len(parts) == 1 or "-" in name.key:
        word = name.key if "-" in name.key else parts[0]
        return check_word(word, repository, is_code=name.is_code)
    *_, owner, member = parts
    is_foreign = parts[0] in ("std", "java", "javax")
    types = [] if is_foreign else _types_named(owner, repository)
    verdict = _check_member(owner, member, types, repository) if types else None
    if verdict is FOUND or repository.is_in_code(name.key):
        return FOUND
    if verdict and (owner[0].isupper() or not _module_files(parts[:-1], repository)):
        is_shared = owner in repository.library and member in repository.library
        is_imported = len(parts) > 2 and repository.is_dependency(parts[0])
        return IN_LIBRARY if is_shared or is_imported else verdict
    return _check_without_type(name, parts, repository)


def _types_named(name: str, repository: Repository) -> list[_Type]:
    return [
        _Type(path, found, repository.code_of(path, found))
        for path, found in repository.definitions(name)
        if found.kind in ("class", "type")
    ]


def _check_member(owner: str, member: str, types: list[_Type], repository: Repository) -> Verdict:
    family, has_foreign_base = _with_bases(types, repository)
    names = {each.definition.name for each in family}
    defined = repository.definitions(member)
    if any(found.parent in names for _, found in defined):
        return FOUND
    if any(_has_field(each, member, repository) for each in family):
        return FOUND
    if has_foreign_base:
        return unchecked(f"{owner} inherits from a library")
    if member.startswith("__") or (member in repository.library and not defined):
        return IN_LIBRARY
    is_dynamic = any(_DYNAMIC.search(each.code) for each in family)
    is_nearby = any(has_word(repository.text(each.path), member) for each in types)
    is_unowned = not defined and (is_nearby or (is_dynamic and repository.is_in_code(member)))
    if is_unowned or _is_accessor(member, family) or _is_extension(defined, repository):
        return unchecked(f"{owner} may get members in ways that are not followed")

    def nearest() -> tuple[str, ...]:
        own = [d.name for t in family for d in repository.outline(t.path) if d.parent in names]
        elsewhere = [f"{d.parent}.{member}" if d.parent else member for _, d in defined]
        similar = [f"{owner}.{each}" for each in closest(member, own)]
        return tuple(dict.fromkeys([*elsewhere[:2], *similar]))[:MAX_NEAREST]

    return missing(f"{owner} has no {member}", nearest)


def _with_bases(types: list[_Type], repository: Repository) -> tuple[list[_Type], bool]:
    """Also says whether some base could not be followed."""
    family, seen, has_foreign_base = list(types), {types[0].definition.name}, False
    for each in family:
        for base, gives_members in _bases(each, repository):
            if base not in seen:
                seen.add(base)
                found = _types_named(base, repository)
                has_foreign_base |= gives_members and not found and base not in PLAIN_BASES
                family += found
        if len(family) > MAX_TYPES:
            return family, True
    return family, has_foreign_base


def _bases(owner: _Type, repository: Repository) -> Iterator[tuple[str, bool]]:
    """Each base, and whether it gives members that the owner need not define, as a class does."""
    name, code = re.escape(owner.definition.name), _COMMENT.sub("", owner.code)
    language = extension(owner.path)
    if language == "go":
        embedded = re.findall(
            r"^\s*\*?(?:\w+\.)?(\w+)\s*$|^(?:type )?\w+ =? ?(?:\w+\.)?([A-Z]\w*)$", code, re.M
        )
        yield from (("".join(groups), True) for groups in embedded)
        return
    if language == "rs":
        implementation = re.compile(rf"\b(\w+)(?:<[^{{;\n]*>)?\s+for (?:&(?:mut )?)?{name}\b")
        for path in repository.files_with(owner.definition.name):
            for trait in implementation.findall(repository.text(path)):
                yield trait, trait == "Deref"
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


def _has_field(owner: _Type, member: str, repository: Repository) -> bool:
    """Whether the type declares it outside its methods, or uses it on itself."""
    if member not in owner.code:
        return False
    word, start = re.escape(member), owner.definition.start
    if re.search(
        rf"(?:\b(?:self|this|cls)(?:\.#?|->)|@|(?:private|public|readonly) ){word}\b", owner.code
    ):
        return True
    lines = owner.code.split("\n")
    for method in repository.outline(owner.path):
        if method.kind == "function" and start < method.start <= owner.definition.end:
            for line in range(method.start - start, min(method.end - start + 1, len(lines))):
                lines[line] = ""
    return bool(re.search(rf"(?<![\w.]){word}\b", _COMMENT.sub("", "\n".join(lines))))


def _is_accessor(member: str, family: Sequence[_Type]) -> bool:
    """A property that stands for a getter, or a getter that an annotation generates."""
    field = re.sub(r"^(?:get|set|is)([A-Z])", lambda letter: letter[1].lower(), member)
    getter = f"get{member[0].upper()}{member[1:]}"
    return any(
        has_word(each.code, getter) or (_DYNAMIC.search(each.code) and has_word(each.code, field))
        for each in family
        if extension(each.path) in ("java", "kt")
    )


def _is_extension(defined: Sequence[tuple[str, Definition]], repository: Repository) -> bool:
    """Whether it is a method of a Rust trait that is implemented for every fitting type."""
    return any(
        re.search(
            rf"impl<[^{{]*\b{re.escape(found.parent)}\b[^{{]* for [A-Z]\b", repository.text(path)
        )
        for path, found in defined
        if found.parent and extension(path) == "rs"
    )


def _check_without_type(name: Name, parts: Sequence[str], repository: Repository) -> Verdict:
    """The owner is a module, a variable, a group of settings, a dependency, or invented."""
    *qualifiers, owner, member = parts
    files = _module_files(parts[:-1], repository)
    if _module_files(parts, repository) or _module_has(files, member, repository):
        return FOUND
    is_own = bool(files) and parts[0] not in repository.library
    if not is_own and (parts[0] in repository.library or repository.is_dependency(parts[0])):
        return IN_LIBRARY
    if any(has_word(repository.text(path), owner) for path in repository.code_with(member)):
        if not (is_own and _is_top_level(member, repository)):
            return FOUND
    if is_own and _is_top_level(member, repository):
        if any(re.search(r"import \*|export \*|::\*", repository.text(p)) for p in files[:50]):
            return unchecked(f"{owner} passes on the names of other modules")
        homes = tuple(f"{member} in {path}" for path, _ in repository.definitions(member))
        return missing(f"{owner} has no {member}", lambda: homes[:MAX_NEAREST])
    is_instance = _types_named(owner.title().replace("_", ""), repository) or owner == "settings"
    is_group = is_own or is_instance or (qualifiers and _module_files(qualifiers, repository))
    for word in [owner] * owner[0].isupper() + [member] * bool(is_group):
        if is_compound(word) and check_word(word, repository).status is NameStatus.MISSING:
            return missing(f"no file has {word}", lambda: nearest_words(word, repository))  # noqa: B023
    return unchecked(f"the type of {owner} is not known")


def _module_files(parts: Sequence[str], repository: Repository) -> list[str]:
    """The code of the module or the package that these parts lead to."""
    path = "/".join(parts)
    files = [p for p in repository.by_stem.get(parts[-1], []) if f"/{path}." in f"/{p}"]
    folders = tuple(f"{each}/" for each in repository.ending_in(path))
    files += [p for p in repository.index.kinds if p.startswith(folders)] if folders else []
    if len(parts) == 1 and any(
        re.search(rf"(?m)^module \S*/{re.escape(path)}$", m) for m in repository.manifests
    ):
        files += [p for p in repository.index.kinds if not folder_of(p)]
    kinds = repository.index.kinds
    return [p for p in files if is_code(p) and kinds.get(p) not in (None, FileKind.VENDORED)]


def _module_has(files: Sequence[str], member: str, repository: Repository) -> bool:
    paths = repository.candidates(member, among=files) if files else []
    return any(has_word(repository.text(path), member) for path in paths)


def _is_top_level(member: str, repository: Repository) -> bool:
    defined = repository.definitions(member)
    return bool(defined) and is_compound(member) and all(not d.parent for _, d in defined)
