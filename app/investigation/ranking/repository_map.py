"""The folders that matter most, in a few dozen lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from app.investigation.findings import Kind
from app.investigation.index.layout import folder_of
from app.investigation.index.reader import Index

MAX_FOLDERS = 40
MAX_TOP_FILES = 20
SOURCE_WEIGHT = 10


@lru_cache(maxsize=1)
def repository_map(index: Index) -> str:
    contents = _contents(index.kinds)
    # A folder that only leads to another, as in `src/main/java/org`, needs no line of its own.
    corridors = {
        folder_of(name)
        for name, held in contents.items()
        if _is_all_of_parent(name, held, contents)
    }
    folders = sorted(contents.keys() - corridors, key=lambda name: _priority(name, contents[name]))
    lines = [f"{name}/ ({_summary(contents[name])})" for name in sorted(folders[:MAX_FOLDERS])]
    if len(folders) > MAX_FOLDERS:
        lines.append(f"and {len(folders) - MAX_FOLDERS:,} smaller folders")
    return "\n".join([*lines, *_top_files(index.kinds)])


def lineage(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, without the root."""
    while path := folder_of(path):
        yield path


def _contents(kinds: Mapping[str, Kind]) -> dict[str, Counter[Kind]]:
    contents: dict[str, Counter[Kind]] = defaultdict(Counter)
    own = Counter((folder_of(path), kind) for path, kind in kinds.items())
    for (folder, kind), count in own.items():
        for holder in lineage(f"{folder}/"):
            contents[holder][kind] += count
    return dict(contents)


def _is_all_of_parent(
    name: str, held: Counter[Kind], contents: Mapping[str, Counter[Kind]]
) -> bool:
    return dict(held) == dict(contents.get(folder_of(name), {}))


def _priority(name: str, held: Counter[Kind]) -> tuple[bool, float, str]:
    return "/" in name, -(held.total() / SOURCE_WEIGHT + held[Kind.SOURCE]), name


def _summary(held: Counter[Kind]) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in held.most_common(3))


def _top_files(kinds: Mapping[str, Kind]) -> list[str]:
    names = sorted((path for path in kinds if "/" not in path), key=lambda name: name[0] == ".")
    more = f" and {len(names) - MAX_TOP_FILES:,} more" if len(names) > MAX_TOP_FILES else ""
    return [f"At the top: {', '.join(names[:MAX_TOP_FILES])}{more}"] if names else []
