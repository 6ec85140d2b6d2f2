"""Finds the repository's files that a path, an import or a qualified name refers to.

People quote installed, compiled and abbreviated paths. Names are therefore compared from the end,
ignoring layout folders such as `src` and `dist`: `node_modules/x/dist/cli/run.js` finds
`src/cli/run.ts`.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from app.codesearch.file_kinds import extension, folder_of, is_code
from app.codesearch.index.reader import Index
from app.codesearch.words import fold_name

LAYOUT_FOLDERS = {
    "src",
    "lib",
    "dist",
    "build",
    "out",
    "esm",
    "cjs",
    "es",
    "main",
    "crate",
    "super",
}
FOLDER_MODULES = {"init", "index", "mod", "lib"}
LANGUAGE_ALIASES = dict.fromkeys(
    ["jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte"], "js"
)
C_FAMILY = {"c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "inl"}
PACKAGE_EXTENSIONS = (".go", ".java", ".kt", ".scala", ".cs")
# The confidence for a file whose name matches, but whose folder does not.
WEAK_MATCH = 0.25
_VERSION = re.compile(r"[@-]v?\d+\.\d.*")
# Paths in a language's standard library. A domain name after Go's `src` marks a GOPATH project.
_STANDARD_LIBRARY = re.compile(
    r"/([Gg]o[\d.-]*|libexec|toolchain@[^/]*)/src/(?!\w+\.\w+/)|/rustc/|^node:"
)
COMMAND_FOLDERS = ("cmd", "cmds", "command", "commands", "subcommands", "cli")

PathMatches = dict[str, float]
"""Paths, each with the confidence, from 0 to 1, that it is the one meant."""


def module_of(path: str) -> tuple[str, ...]:
    """The path's folders and stem. A file such as `__init__.py` takes its folder's name."""
    *folders, name = re.split(r"[/\\]+", path)
    stem = fold_name(name.removesuffix(".d.ts").rsplit(".", 1)[0])
    kept = _without_layout_folders(folders)
    return kept if stem in FOLDER_MODULES and kept else (*kept, stem)


class Locator:
    def __init__(self, paths: Iterable[str]) -> None:
        self.modules = {path: module_of(path) for path in paths}
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._packages: dict[str, list[str]] = defaultdict(list)
        for path, module in self.modules.items():
            if path.endswith(PACKAGE_EXTENSIONS) and not path.endswith("_test.go"):
                self._packages[folder_of(path)].append(path)
            self._by_ending[module[-1:]].append(path)
            self._by_ending[("", *module)[-2:]].append(path)

    def named(self, name: str) -> list[str]:
        return self._ending_in(fold_name(name))

    def file(self, mention: str) -> PathMatches:
        """Find a file by a name or path that has an extension."""
        if mention in self.modules:
            return {mention: 1.0}
        wanted = module_of(mention)
        language = language_of(mention)
        near = [path for path in self._ending_in(*wanted[-2:]) if language_of(path) == language]
        candidates = near or [
            path for path in self._ending_in(wanted[-1]) if language_of(path) == language
        ]
        matched, paths = self._longest_matches(wanted, candidates)
        is_sure = matched > 1 or len(wanted) == 1
        return {
            path: (1 if is_sure or self._is_top_level_match(path, mention) else WEAK_MATCH)
            / len(paths)
            for path in paths
        }

    def module(self, name: str, language: str | None = None) -> PathMatches:
        """Find the module of `a.b.C.d`, `a::b::c`, `A\\B` or `a/b`. Members may follow it."""
        parts = _without_layout_folders(re.split(r"[./\\:]+", name))
        for end in range(len(parts), 1, -1):
            candidates = self._ending_in(*parts[end - 2 : end])
            if (
                end == 2 and not candidates
            ):  # A package's own name is often no folder in its repository.
                candidates = [path for path in self._ending_in("", parts[1]) if "/" in path]
            code = (
                path
                for path in candidates
                if is_code(path) and language in (None, language_of(path))
            )
            if paths := self._longest_matches(parts[:end], code)[1]:
                return dict.fromkeys(paths, 1 / len(paths))
        return {}

    def imported(self, name: str, importer: str) -> PathMatches:
        """Find what `importer` imports by this name, which may be relative."""
        language = language_of(importer)
        if not name.startswith("."):
            is_file = "/" in name and is_code(name)
            return self.file(name) if is_file else self.module(name, language)
        target = posixpath.normpath(posixpath.join(folder_of(importer), name))
        wanted = module_of(target if is_code(target) else f"{target}.")
        candidates = (
            path for path in self._ending_in(*wanted[-2:]) if language_of(path) == language
        )
        return {path: 1.0 for path in candidates if self.modules[path] == wanted}

    def package(self, name: str) -> list[str]:
        """The files of a Go package, which is imported as a module's address plus a folder."""
        parts = name.split("/")
        folders = ("/".join(parts[start:]) for start in range(1, len(parts)))
        return next(filter(None, map(self._packages.get, folders)), [])

    def siblings(self, path: str) -> list[str]:
        """The other files of the package, in languages where they are usable without an import."""
        return [other for other in self._packages.get(folder_of(path), []) if other != path]

    def command(self, words: Sequence[str]) -> PathMatches:
        """Find a command's file: for `git remote add`, `remote/add.go` or `commands/remote.rs`."""
        program, *names = map(fold_name, words)
        endings = [
            *(end for a, b in reversed(list(pairwise(names))) for end in ((a, b, b), (a, b))),
            *((folder, "".join(names[:2])) for folder in COMMAND_FOLDERS),
            *((folder, names[0], names[0]) for folder in COMMAND_FOLDERS),
            *((folder, names[0]) for folder in COMMAND_FOLDERS),
            (program, names[0], names[0]),  # People leave the program's name out.
            (program, names[0]),
        ]
        for ending in endings:
            candidates = filter(is_code, self._ending_in(*ending[-2:]))
            if paths := [
                path for path in candidates if self.modules[path][-len(ending) :] == ending
            ]:
                return dict.fromkeys(paths, 1 / len(paths))
        return {}

    def _ending_in(self, *names: str) -> list[str]:
        """The paths whose module ends in these one or two names. An empty name is the root."""
        return self._by_ending.get(names, [])

    def _longest_matches(
        self, wanted: Sequence[str], paths: Iterable[str]
    ) -> tuple[int, list[str]]:
        lengths = {path: _common_ending(wanted, self.modules[path]) for path in paths}
        longest = max(lengths.values(), default=0)
        return longest, [path for path, length in lengths.items() if length == longest]

    def _is_top_level_match(self, path: str, mention: str) -> bool:
        return len(self.modules[path]) == 1 and not _STANDARD_LIBRARY.search(mention)


@lru_cache(maxsize=1)
def locator_of(index: Index) -> Locator:
    return Locator(index.kinds)


def _without_layout_folders(folders: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(_folder_name, folders) if name)


@lru_cache(maxsize=4096)
def _folder_name(folder: str) -> str:
    return "" if folder in LAYOUT_FOLDERS else fold_name(_VERSION.sub("", folder)).strip(".@~")


def _common_ending(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = list(zip(reversed(first), reversed(second), strict=False))
    return next(
        (length for length, pair in enumerate(pairs) if not _is_same_name(*pair)), len(pairs)
    )


def _is_same_name(first: str, second: str) -> bool:
    """A published name may add a prefix: `crates/printer` is published as `grep-printer`."""
    shorter, longer = sorted((first, second), key=len)
    return first == second or (len(shorter) > 3 and longer.endswith(shorter))


@lru_cache(maxsize=16_384)
def language_of(path: str) -> str:
    """The file's extension, or `js` for anything that compiles to JavaScript."""
    return LANGUAGE_ALIASES.get(extension(path), extension(path))
