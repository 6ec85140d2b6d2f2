"""The files in which a project says how it is to be worked on."""

import re
from collections.abc import Sequence
from functools import lru_cache

from app.investigation.findings import LineRange, RankedFile
from app.investigation.index.layout import MANIFESTS, PROSE, extension, file_name, folder_of
from app.investigation.index.reader import Index
from app.investigation.ranking.repository_map import lineage

MAX_FILES = 8
MAX_LINES = 120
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


def conventions(index: Index, near: Sequence[str]) -> tuple[RankedFile, ...]:
    """The project's own, and those of any part of it that holds one of the `near` files."""
    own = ("", *(folder for path in near for folder in lineage(path)))
    order = {folder: place for place, folder in enumerate(dict.fromkeys(own + SHARED_FOLDERS))}
    paths = [path for path in _candidates(index) if folder_of(path) in order]
    paths.sort(key=lambda path: order[folder_of(path)])
    found = (
        _described(index, path, purpose)
        for purpose, names in PURPOSES.items()
        for path in paths
        if names.fullmatch(file_name(path).lower()) and (folder_of(path) in own or _is_prose(path))
    )
    return tuple(found)[:MAX_FILES]


@lru_cache(maxsize=1)
def _candidates(index: Index) -> list[str]:
    known = re.compile("|".join(names.pattern for names in PURPOSES.values()))
    return [path for path in index.kinds if known.fullmatch(file_name(path).lower())]


def _is_prose(path: str) -> bool:
    """A manifest in a shared folder builds only that folder."""
    return extension(path) in PROSE and file_name(path).lower() not in MANIFESTS


def _described(index: Index, path: str, purpose: str) -> RankedFile:
    start = LineRange(start=1, end=min(index.line_counts[path], MAX_LINES))
    return RankedFile(path=path, kind=index.kinds[path], ranges=(start,), reasons=(purpose,))
