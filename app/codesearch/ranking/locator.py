"""Finds the files that somebody means by a path, an import or a qualified name.

People quote installed, compiled and abbreviated paths, so names are compared from the end, without
the folders that only arrange a build: `node_modules/x/dist/cli/run.js` finds `src/cli/run.ts`.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from app.codesearch.file_kinds import extension, file_name, folder_of, is_code
from app.codesearch.index.reader import Index
from app.codesearch.words import folded

ARRANGING = {"src", "lib", "dist", "build", "out", "esm", "cjs", "es", "main", "crate", "super"}
FOLDER_MODULES = {"init", "index", "mod", "lib"}
FAMILIES = dict.fromkeys(["jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte"], "js")
PACKAGED = (".go", ".java", ".kt", ".scala", ".cs")
# The name is right, but the folder that it was given in is not.
DOUBTFUL = 0.25
_VERSION = re.compile(r"[@-]v?\d+\.\d.*")
# Under Go's `src`, a domain begins a project of the old GOPATH layout.
_STANDARD_LIBRARY = re.compile(
    r"/([Gg]o[\d.-]*|libexec|toolchain@[^/]*)/src/(?!\w+\.\w+/)|/rustc/|^node:"
)
COMMAND_FOLDERS = ("cmd", "cmds", "command", "commands", "subcommands", "cli")

Shares = dict[str, float]
"""Paths, with how sure it is that each one is meant."""


def module_of(path: str) -> tuple[str, ...]:
    """The folders and the stem; a file that stands for its folder takes the folder's name."""
    *folders, name = re.split(r"[/\\]+", path)
    stem = folded(name.removesuffix(".d.ts").rsplit(".", 1)[0])
    kept = _meaningful(folders)
    return kept if stem in FOLDER_MODULES and kept else (*kept, stem)


class Locator:
    def __init__(self, paths: Iterable[str]) -> None:
        self.modules = {path: module_of(path) for path in paths}
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._packages: dict[str, list[str]] = defaultdict(list)
        for path, module in self.modules.items():
            if path.endswith(PACKAGED) and not path.endswith("_test.go"):
                self._packages[folder_of(path)].append(path)
            self._by_ending[module[-1:]].append(path)
            self._by_ending[("", *module)[-2:]].append(path)

    def named(self, name: str) -> list[str]:
        return self._ending_in(folded(name))

    def file(self, mention: str) -> Shares:
        """For a name with an extension."""
        if mention in self.modules:
            return {mention: 1.0}
        wanted = module_of(mention)
        language = family(mention)
        near = [path for path in self._ending_in(*wanted[-2:]) if family(path) == language]
        alike = near or [path for path in self._ending_in(wanted[-1]) if family(path) == language]
        matched, paths = self._closest(wanted, alike)
        is_sure = matched > 1 or len(wanted) == 1
        return {
            path: (1 if is_sure or self._is_whole(path, mention) else DOUBTFUL) / len(paths)
            for path in paths
        }

    def module(self, name: str, language: str | None = None) -> Shares:
        """For `a.b.C.d`, `a::b::c`, `A\\B` or `a/b`, whose last parts may be inside the module."""
        parts = _meaningful(re.split(r"[./\\:]+", name))
        for end in range(len(parts), 1, -1):
            alike = self._ending_in(*parts[end - 2 : end])
            if end == 2 and not alike:  # A package's own name is often no folder in its repository.
                alike = [path for path in self._ending_in("", parts[1]) if "/" in path]
            code = (path for path in alike if is_code(path) and language in (None, family(path)))
            if paths := self._closest(parts[:end], code)[1]:
                return dict.fromkeys(paths, 1 / len(paths))
        return {}

    def imported(self, name: str, importer: str) -> Shares:
        """A file or a module in the importer's language, which may be relative to the importer."""
        language = family(importer)
        if not name.startswith("."):
            is_file = "/" in name and is_code(name)
            return self.file(name) if is_file else self.module(name, language)
        target = posixpath.normpath(posixpath.join(folder_of(importer), name))
        wanted = module_of(target if is_code(target) else f"{target}.")
        alike = (path for path in self._ending_in(*wanted[-2:]) if family(path) == language)
        return {path: 1.0 for path in alike if self.modules[path] == wanted}

    def package(self, name: str) -> list[str]:
        """Go imports a whole folder, by the module's address and then the folder's path."""
        parts = name.split("/")
        folders = ("/".join(parts[start:]) for start in range(1, len(parts)))
        return next(filter(None, map(self._packages.get, folders)), [])

    def siblings(self, path: str) -> list[str]:
        """The rest of its package, in the languages that need no import to use it."""
        return [other for other in self._packages.get(folder_of(path), []) if other != path]

    def command(self, words: Sequence[str]) -> Shares:
        """`git remote add` is in `remote/add.go`, `remote/add/add.go` or `commands/remote.rs`."""
        program, *names = map(folded, words)
        endings = [
            *(end for a, b in reversed(list(pairwise(names))) for end in ((a, b, b), (a, b))),
            *((folder, "".join(names[:2])) for folder in COMMAND_FOLDERS),
            *((folder, names[0], names[0]) for folder in COMMAND_FOLDERS),
            *((folder, names[0]) for folder in COMMAND_FOLDERS),
            (program, names[0], names[0]),  # People leave the program's name out.
            (program, names[0]),
        ]
        for ending in endings:
            alike = filter(is_code, self._ending_in(*ending[-2:]))
            if paths := [path for path in alike if self.modules[path][-len(ending) :] == ending]:
                return dict.fromkeys(paths, 1 / len(paths))
        return {}

    def _ending_in(self, *names: str) -> list[str]:
        """For one name or two; an empty name stands for the top of the repository."""
        return self._by_ending.get(names, [])

    def _closest(self, wanted: Sequence[str], paths: Iterable[str]) -> tuple[int, list[str]]:
        lengths = {path: _common_ending(wanted, self.modules[path]) for path in paths}
        longest = max(lengths.values(), default=0)
        return longest, [path for path, length in lengths.items() if length == longest]

    def _is_whole(self, path: str, mention: str) -> bool:
        return len(self.modules[path]) == 1 and not _STANDARD_LIBRARY.search(mention)


@lru_cache(maxsize=1)
def locator_of(index: Index) -> Locator:
    return Locator(index.kinds)


def _meaningful(folders: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(_folder_name, folders) if name)


@lru_cache(maxsize=4096)
def _folder_name(folder: str) -> str:
    return "" if folder in ARRANGING else folded(_VERSION.sub("", folder)).strip(".@~")


def _common_ending(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = list(zip(reversed(first), reversed(second), strict=False))
    return next((length for length, pair in enumerate(pairs) if not _same(*pair)), len(pairs))


def _same(first: str, second: str) -> bool:
    """A workspace publishes `crates/printer` as `grep-printer`, and `babel-core` as `core`."""
    shorter, longer = sorted((first, second), key=len)
    return first == second or (len(shorter) > 3 and longer.endswith(shorter))


@lru_cache(maxsize=16_384)
def family(path: str) -> str:
    """The extension, with one for JavaScript and all that compiles to it."""
    return FAMILIES.get(extension(path), extension(path))


HEAD_CHARACTERS = 10_000
_PYTHON = re.compile(r"^ *(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w.]+))", re.MULTILINE)
_RUST = re.compile(r"\buse ([\w\s:,{}*]++);")
_GO = re.compile(r'^(?:import)?[ \t]+(?:[\w.]+ )?"([\w.~/-]+)"$', re.MULTILINE)
_QUOTED = re.compile(r"""(?:from|require|import|#include)[ (]+["']([^"'\n]+)["']""")
_DOTTED = re.compile(r"^(?:import|use|using)(?: static)? ([\w.\\]+);?$", re.MULTILINE)


def imported_by(path: str, text: str, locator: Locator) -> Shares:
    head = text[:HEAD_CHARACTERS]
    if extension(path) == "go":
        packages = [locator.package(name) for name in _GO.findall(head)]
        found = [{file: 1 / len(files) for file in files} for files in packages]
    else:
        found = [locator.imported(name, path) for name in _names(path, head) if name.strip(".")]
    return {file: share for shares in found for file, share in shares.items()}


def _names(path: str, head: str) -> Iterator[str]:
    """A relative name is given as a relative path, whatever the language."""
    match extension(path):
        case "py":
            yield from map(_from_python, _python_members(head))
        case "rs":
            for tree in _RUST.findall(head):
                yield from (_from_rust(name, path) for name in _rust_leaves(tree))
        case _:
            yield from _QUOTED.findall(head) + _DOTTED.findall(head)


def _python_members(head: str) -> Iterator[str]:
    """What is taken from a module may be a module too."""
    for parent, members, alone in _PYTHON.findall(head):
        yield parent or alone
        yield from (f"{parent.removesuffix('.')}.{name}" for name in re.findall(r"\w+", members))


def _rust_leaves(tree: str) -> Iterator[str]:
    """`a::{b::C, d::{self, E}}` holds `a::b::C`, `a::d` and `a::d::E`."""
    prefixes = [""]
    for name, mark in re.findall(r"(?:([\w:*]++)(?: as \w+)?)?\s*+([{},]|\Z)", tree):
        if mark == "{":
            prefixes.append(prefixes[-1] + name)
        elif name:
            yield (prefixes[-1] + name).removesuffix("::self").removesuffix("::*")
        if mark == "}" and len(prefixes) > 1:
            prefixes.pop()


def _from_python(name: str) -> str:
    bare = name.lstrip(".")
    levels = len(name) - len(bare)
    return "./" + "../" * (levels - 1) + bare.replace(".", "/") if levels and bare else name


def _from_rust(name: str, path: str) -> str:
    start, *rest = name.split("::")
    if start == "crate":
        levels = path.rpartition("src/")[2].count("/")
    elif start == "super":
        levels = int(file_name(path) == "mod.rs")
    else:
        return name
    modules = [part for part in rest if part.islower()]
    return "./" + "../" * levels + "/".join(modules) if modules else ""
