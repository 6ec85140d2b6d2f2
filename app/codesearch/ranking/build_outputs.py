"""Detects built code. It matches an issue as well as its source does, but is never edited."""

from collections import defaultdict
from functools import lru_cache

from app.codesearch.file_kinds import extension
from app.codesearch.index.reader import Index
from app.codesearch.ranking.locator import C_FAMILY, language_of, locator_of
from app.codesearch.ranking.parsed_files import parsed_file
from app.codesearch.ranking.text_signals import files_defining
from app.codesearch.results import FileKind

DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
OUTPUT_FOLDERS = {"build", "out", "es", "esm", "cjs"}
MIN_BUNDLE_LINES = 500
# C libraries are often shipped as one file, made by joining their sources.
MIN_AMALGAMATION_LINES = 5000
MIN_BUNDLED_FILES = 4
SAMPLED_NAMES = 20
MAX_DEFINING_FILES = 4


def is_copy(index: Index, path: str) -> bool:
    if "src" in path.split("/"):
        return False
    if extension(path) in C_FAMILY:
        return index.line_counts[path] >= MIN_AMALGAMATION_LINES and _is_bundle(index, path)
    is_script = extension(path) in ("js", "mjs", "cjs")
    return is_script and (_has_original(index, path) or _is_bundle(index, path))


def is_emitted_declaration(index: Index, path: str) -> bool:
    """Whether a compiler wrote this `.d.ts` file.

    A compiler writes one for every script, whereas people write them for a few entry points.
    """
    return path in _emitted_declarations(index)


def _has_original(index: Index, path: str) -> bool:
    names = set(_top_level_names(index, path))
    return any(
        _source_likeness(other) > _source_likeness(path)
        and 2 * len(names.intersection(_top_level_names(index, other))) > len(names)
        for other in _scripts_by_module(index)[locator_of(index).modules[path]]
    )


def _source_likeness(path: str) -> tuple[bool, bool, bool]:
    folders = path.split("/")
    return "src" in folders, extension(path) in ("ts", "tsx"), OUTPUT_FOLDERS.isdisjoint(folders)


def _is_bundle(index: Index, path: str) -> bool:
    """Whether most of what the file defines is also defined in several much shorter files."""
    length = index.line_counts[path]
    names = _top_level_names(index, path) if length >= MIN_BUNDLE_LINES else []
    sample = names[:: 1 + len(names) // SAMPLED_NAMES]
    parts = [part for name in sample if (part := _shorter_defining_file(index, name, length // 2))]
    return 2 * len(parts) > len(sample) and len(set(parts)) >= MIN_BUNDLED_FILES


def _shorter_defining_file(index: Index, name: str, lines: int) -> str | None:
    paths = [path for path in files_defining(index, name) if not path.endswith(DECLARATIONS)]
    shorter = [path for path in paths if index.line_counts[path] < lines]
    return min(shorter) if 0 < len(shorter) <= MAX_DEFINING_FILES else None


def _top_level_names(index: Index, path: str) -> list[str]:
    """Also those directly inside a namespace."""
    definitions = parsed_file(index, path).definitions
    top = {None, *(found.name for found in definitions if found.kind == "module")}
    return [found.name for found in definitions if found.parent in top and found.kind != "module"]


@lru_cache(maxsize=1)
def _scripts_by_module(index: Index) -> dict[tuple[str, ...], list[str]]:
    scripts = defaultdict(list)
    for path, module in locator_of(index).modules.items():
        is_script = index.kinds[path] is FileKind.SOURCE and language_of(path) == "js"
        if is_script and not path.endswith(DECLARATIONS):
            scripts[module].append(path)
    return scripts


@lru_cache(maxsize=1)
def _emitted_declarations(index: Index) -> set[str]:
    stems = [
        p[:-3] for paths in _scripts_by_module(index).values() for p in paths if p.endswith(".js")
    ]
    declared = {f"{stem}.d.ts" for stem in stems} & index.kinds.keys()
    return declared if 2 * len(declared) > len(stems) else set()
