"""Finds the files that somebody means by a path, an import or a qualified name.

People quote installed, compiled and abbreviated paths, so names are compared from the end, without
the folders that only arrange a build: `node_modules/x/dist/cli/run.js` finds `src/cli/run.ts`.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from app.investigation.index.layout import extension, folder_of, is_code
from app.investigation.index.reader import Index
from app.investigation.index.words import folded

ARRANGING = {"src", "lib", "dist", "build", "out", "esm", "cjs", "es", "main", "crate", "super"}
FOLDER_MODULES = {"init", "index", "mod", "lib"}
FAMILIES = dict.fromkeys(["jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"], "js")
# The name is right, but the folder that it was given in is not.
DOUBTFUL = 0.25
_VERSION = re.compile(r"[@-]v?\d+\.\d.*")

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
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path, module in self.modules.items():
            self._by_name[module[-1]].append(path)

    def named(self, name: str) -> list[str]:
        return self._by_name.get(folded(name), [])

    def file(self, mention: str) -> Shares:
        """For a name with an extension."""
        if mention in self.modules:
            return {mention: 1.0}
        wanted = module_of(mention)
        alike = (path for path in self.named(wanted[-1]) if family(path) == family(mention))
        matched, paths = self._closest(wanted, alike)
        is_sure = matched > 1 or len(wanted) == 1
        return {
            path: (1 if is_sure or self._is_whole(path, mention) else DOUBTFUL) / len(paths)
            for path in paths
        }

    def module(self, name: str) -> Shares:
        """For `a.b.C.d`, `a::b::c`, `A\\B` or `a/b`, whose last parts may be inside the module."""
        parts = _meaningful(re.split(r"[./\\:]+", name))
        for end in range(len(parts), 1, -1):
            matched, paths = self._closest(parts[:end], filter(is_code, self.named(parts[end - 1])))
            if matched > 1 or (matched and end == 2 and self._any_at_top(paths)):
                return dict.fromkeys(paths, 1 / len(paths))
        return {}

    def imported(self, name: str, importer: str) -> Shares:
        """As `module`, and also for a name that is relative to the importing file."""
        if relative := re.fullmatch(r"(\.+)(\w[\w.]*)", name):
            name = "./" + "../" * (len(relative[1]) - 1) + relative[2].replace(".", "/")
        if not name.startswith("."):
            return self.file(name) if "/" in name and is_code(name) else self.module(name)
        target = posixpath.normpath(posixpath.join(folder_of(importer), name))
        wanted = module_of(target if is_code(target) else f"{target}.")
        return {path: 1.0 for path in self.named(wanted[-1]) if self.modules[path] == wanted}

    def _closest(self, wanted: Sequence[str], paths: Iterable[str]) -> tuple[int, list[str]]:
        lengths = {path: _common_ending(wanted, self.modules[path]) for path in paths}
        longest = max(lengths.values(), default=0)
        return longest, [path for path, length in lengths.items() if length == longest]

    def _any_at_top(self, paths: Iterable[str]) -> bool:
        """A package's own name is often not a folder in its repository."""
        return any(len(self.modules[path]) == 1 and "/" in path for path in paths)

    def _is_whole(self, path: str, mention: str) -> bool:
        return len(self.modules[path]) == 1 and not re.search(r"/go/src/|/rustc/|^node:", mention)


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
    return next((length for length, (a, b) in enumerate(pairs) if a != b), len(pairs))


def family(path: str) -> str:
    """The extension, with one for JavaScript and all that compiles to it."""
    return FAMILIES.get(extension(path), extension(path))
