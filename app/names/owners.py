"""Checks an identifier. The last part of a qualified one must belong to the part before it."""

import re
from collections.abc import Sequence
from functools import partial

from app.codesearch.file_kinds import extension, folder_of, is_code
from app.codesearch.results import FileKind
from app.domain.names import NameStatus
from app.names.dependencies import holds_own_type, is_dependency
from app.names.identifiers import IN_LIBRARY, check_word, nearest_words
from app.names.inheritance import types_named
from app.names.members import check_member, is_assigned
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

MAX_MODULE_FILES = 50
_RECEIVERS = {"self", "this", "cls", "Self", "super", "crate"}
_PACKAGE_HEAD = re.compile(r"(?:^|/)(?:__init__|mod|lib|index)\.\w+$|\.go$")
_PASSES_ON = re.compile(r"import \*|export \*|pub use .*\*|(?m:^def __getattr__)")
_MODULES_FOLLOW_PATHS = {"py", "rs", "java"}


def check_identifier(name: Name, repository: Repository) -> Verdict:
    parts = [part for part in segments(name.key) if part not in _RECEIVERS] or [name.key]
    if len(parts) == 1 or "-" in name.key:
        word = name.key if "-" in name.key else parts[0]
        if re.match(r"@[A-Z]", name.written) and not repository.is_in_code(word):
            return IN_LIBRARY  # Most annotations come from a dependency.
        return check_word(word, repository, is_code=name.is_code)
    *_, owner, member = parts
    separator = "::" if "::" in name.key else "."
    is_foreign = parts[0] in ("std", "java", "javax")
    verdict = None if is_foreign else check_member(owner, member, repository, separator)
    if verdict is FOUND or repository.is_in_code(name.key):
        return FOUND
    if verdict and (owner[0].isupper() or not _module_files(parts[:-1], repository)):
        return IN_LIBRARY if _may_mean_a_namesake(parts, repository) else verdict
    return (
        _check_in_module(parts, repository)
        or _check_module_path(parts, name.key.startswith("crate::"), repository)
        or _check_by_words(parts, repository)
    )


def _may_mean_a_namesake(parts: Sequence[str], repository: Repository) -> bool:
    """A project that has its own `Client` may also use `http.Client`."""
    root, (owner, member) = parts[0], parts[-2:]
    if len(parts) > 2 and (root in repository.library or is_dependency(root, repository)):
        return True
    is_best_known = owner in repository.library
    is_standard = owner in repository.standard and not repository.defines(member)
    return member in repository.standard and (is_best_known or is_standard)


def _check_in_module(parts: Sequence[str], repository: Repository) -> Verdict | None:
    """None where the owner may be no module. A variable is often called like one."""
    *qualifiers, owner, member = parts
    files = _module_files(parts[:-1], repository)
    if _module_files(parts, repository) or _module_has(files, member, repository):
        return FOUND
    if parts[0] in repository.library and (not files or member in repository.standard):
        return IN_LIBRARY
    if not files and is_dependency(parts[0], repository):
        return IN_LIBRARY
    if not files and len(qualifiers) > 1:
        verdict = _check_in_module(parts[:-1], repository)
        return None if verdict is FOUND else verdict
    is_surely_module = qualifiers and all(extension(p) in _MODULES_FOLLOW_PATHS for p in files)
    if not files or not (is_surely_module or _is_top_level(member, repository)):
        return None
    texts = map(repository.text, files[:MAX_MODULE_FILES])
    if any(map(_PASSES_ON.search, texts)):
        return unchecked(f"{owner} passes on the names of other modules")
    if is_assigned(owner, member, repository):
        return FOUND
    if not is_compound(member) and member in repository.library:
        return IN_LIBRARY

    def nearest() -> tuple[str, ...]:
        own = (each.name for path in files[:MAX_MODULE_FILES] for each in repository.outline(path))
        return (
            _homes(member, repository) or closest(member, own) or nearest_words(member, repository)
        )

    return missing(f"{owner} has no {member}", nearest)


def _check_module_path(
    parts: Sequence[str], is_from_crate: bool, repository: Repository
) -> Verdict | None:
    """For a real name behind a module that is not there, as in `shop.taxes.rates.rate_for`."""
    *modules, member = parts
    paths = [path for path, found in repository.definitions(member) if not found.parent]
    if not paths or not all(extension(path) in _MODULES_FOLLOW_PATHS for path in paths):
        return None
    starts_at_its_package = len(modules) > 1 and any(f"/{parts[0]}/" in f"/{p}" for p in paths)
    if not (is_from_crate or starts_at_its_package) or not all(map(str.islower, modules)):
        return None
    parent, heads = "crate", repository.named(r"(?:lib|main)\.rs")
    for count, module in enumerate(modules, 1):
        if not (files := _module_files(modules[:count], repository)):
            texts = map(repository.text, heads[:MAX_MODULE_FILES])
            if any(has_word(text, module) or _PASSES_ON.search(text) for text in texts):
                return None
            return missing(f"{parent} has no {module}", partial(_homes, member, repository))
        is_head = re.compile(rf"(?:^|/){re.escape(module)}(?:/(?:__init__|mod))?\.\w+$").search
        parent, heads = module, list(filter(is_head, files))
    return None


def _homes(member: str, repository: Repository) -> tuple[str, ...]:
    return tuple(f"{member} in {path}" for path, _ in repository.definitions(member))[:MAX_NEAREST]


def _check_by_words(parts: Sequence[str], repository: Repository) -> Verdict:
    """The owner is a variable, a group of settings, or invented."""
    *qualifiers, owner, member = parts
    if any(has_word(repository.text(path), owner) for path in repository.code_with(member)):
        return FOUND

    def is_invented(word: str) -> bool:
        return is_compound(word) and check_word(word, repository).status is NameStatus.MISSING

    def is_own() -> bool:
        return bool(
            owner == "settings"
            or _module_files(parts[:-1], repository)
            or (qualifiers and _module_files(qualifiers, repository))
            or types_named(owner.title().replace("_", ""), repository)
            or holds_own_type(owner, member, repository)
        )

    if owner[0].isupper() and is_invented(owner):
        return missing(f"the code has no {owner}", partial(nearest_words, owner, repository))
    if is_invented(member) and is_own():
        return missing(f"the code has no {member}", partial(nearest_words, member, repository))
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
    """A plain word must be defined, imported or used as code, since any comment may have it."""
    paths = repository.candidates(member, among=files) if files else []
    if is_compound(member):
        return any(has_word(repository.text(path), member) for path in paths)
    word = re.escape(member)
    as_code = re.compile(
        rf"{word}(?<!\w{word})(?: ?[(=:,;{{<!]|\??:|$)|\b(?:import|use|as) {word}\b", re.MULTILINE
    )
    is_defined = files and any(path in files for path, _ in repository.definitions(member))
    heads = (path for path in paths if len(files) == 1 or _PACKAGE_HEAD.search(path))
    return bool(is_defined) or any(as_code.search(repository.text(path)) for path in heads)


def _is_top_level(member: str, repository: Repository) -> bool:
    defined = repository.definitions(member)
    return bool(defined) and is_compound(member) and all(not d.parent for _, d in defined)
