"""An overview of a repository: its main folders, and the files that state its conventions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from app.codesearch.file_kinds import MANIFESTS, PROSE, extension, file_name, folder_of
from app.codesearch.index.reader import Index
from app.codesearch.results import FileKind, LineRange, RankedFile

MAX_FOLDERS = 40
MAX_TOP_FILES = 20
SOURCE_WEIGHT = 10

MAX_CONVENTION_FILES = 8
MAX_CONVENTION_LINES = 120
SHARED_FOLDERS = ("", ".github", ".claude", "docs", "doc")
PURPOSES = {
    "instructions for coding agents": re.compile(
        r"(agents|claude|gemini|copilot-instructions)\.md|\.cursorrules"
    ),
    "the guide for contributors": re.compile(r"(contributing|hacking)(\.(md|rst|txt|adoc))?"),
    "a build manifest": re.compile(
        "|".join([*map(re.escape, sorted(MANIFESTS)), r".*\.(csproj|gemspec)"])
    ),
}


@lru_cache(maxsize=1)
def repository_map(index: Index) -> str:
    contents = _count_kinds(index.kinds)
    # A folder that only leads to another, as in `src/main/java/org`, needs no line of its own.
    pass_through = {
        folder_of(name)
        for name, counts in contents.items()
        if _is_all_of_parent(name, counts, contents)
    }
    folders = sorted(
        contents.keys() - pass_through, key=lambda name: _priority(name, contents[name])
    )
    lines = [f"{name}/ ({_summary(contents[name])})" for name in sorted(folders[:MAX_FOLDERS])]
    if len(folders) > MAX_FOLDERS:
        lines.append(f"and {len(folders) - MAX_FOLDERS:,} smaller folders")
    return "\n".join([*lines, *_top_files(index.kinds)])


def _ancestors(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, without the root."""
    while path := folder_of(path):
        yield path


def _count_kinds(kinds: Mapping[str, FileKind]) -> dict[str, Counter[FileKind]]:
    contents: dict[str, Counter[FileKind]] = defaultdict(Counter)
    own = Counter((folder_of(path), kind) for path, kind in kinds.items())
    for (folder, kind), count in own.items():
        for ancestor in _ancestors(f"{folder}/"):
            contents[ancestor][kind] += count
    return dict(contents)


def _is_all_of_parent(
    name: str, counts: Counter[FileKind], contents: Mapping[str, Counter[FileKind]]
) -> bool:
    return dict(counts) == dict(contents.get(folder_of(name), {}))


def _priority(name: str, counts: Counter[FileKind]) -> tuple[bool, float, str]:
    return "/" in name, -(counts.total() / SOURCE_WEIGHT + counts[FileKind.SOURCE]), name


def _summary(counts: Counter[FileKind]) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in counts.most_common(3))


def _top_files(kinds: Mapping[str, FileKind]) -> list[str]:
    names = sorted((path for path in kinds if "/" not in path), key=lambda name: name[0] == ".")
    more = f" and {len(names) - MAX_TOP_FILES:,} more" if len(names) > MAX_TOP_FILES else ""
    return [f"At the top: {', '.join(names[:MAX_TOP_FILES])}{more}"] if names else []


def find_conventions(index: Index, near: Sequence[str]) -> tuple[RankedFile, ...]:
    """The convention files at the root, and in the folders above the `near` files."""
    own = ("", *(folder for path in near for folder in _ancestors(path)))
    order = {
        folder: position for position, folder in enumerate(dict.fromkeys(own + SHARED_FOLDERS))
    }
    paths = [path for path in _candidates(index) if folder_of(path) in order]
    paths.sort(key=lambda path: order[folder_of(path)])
    found = (
        _describe(index, path, purpose)
        for purpose, names in PURPOSES.items()
        for path in paths
        if names.fullmatch(file_name(path).lower()) and (folder_of(path) in own or _is_prose(path))
    )
    return tuple(found)[:MAX_CONVENTION_FILES]


@lru_cache(maxsize=1)
def _candidates(index: Index) -> list[str]:
    known = re.compile("|".join(names.pattern for names in PURPOSES.values()))
    return [path for path in index.kinds if known.fullmatch(file_name(path).lower())]


def _is_prose(path: str) -> bool:
    """In a shared folder only prose counts, since a manifest there builds just that folder."""
    return extension(path) in PROSE and file_name(path).lower() not in MANIFESTS


def _describe(index: Index, path: str, purpose: str) -> RankedFile:
    start = LineRange(start=1, end=min(index.line_counts[path], MAX_CONVENTION_LINES))
    return RankedFile(path=path, kind=index.kinds[path], ranges=(start,), reasons=(purpose,))
