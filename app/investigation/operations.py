"""What a workspace asks of a worker process.

Only a worker calls these, so only a worker pays for importing the search engine and the parsers.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from app.investigation.cache import Shelf
from app.investigation.findings import Coverage, Findings, Query, Skip, Symbol
from app.investigation.snapshots.snapshot import Snapshot

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Texts = Iterator[tuple[str, str]]


class Source(Protocol):
    def snapshot(self, scratch: Path, max_files: int) -> Snapshot: ...


class Prepared(NamedTuple):
    """Sorted columns in place of a dictionary, whose unpickling would hold up the event loop."""

    index_folder: Path
    commit: str | None
    is_exact: bool
    coverage: Coverage
    paths: tuple[str, ...]
    blob_ids: tuple[str, ...]
    skipped: dict[str, tuple[Skip, str | None]]


def prepare(source: Source, shelf: Shelf, hidden: Sequence[str], max_files: int) -> Prepared:
    from app.investigation.index.prepare import prepare

    return prepare(source, shelf, hidden, max_files)


def investigate(index: Path, query: Query, top: int) -> Findings:
    from app.investigation.index.reader import open_index
    from app.investigation.ranking.investigate import investigate

    return investigate(open_index(index), query, top)


def read(index: Path, path: str) -> str:
    from app.investigation.index.reader import open_index

    return open_index(index).text(path)


def symbols(index: Path, path: str) -> tuple[Symbol, ...]:
    from app.investigation.index.reader import open_index

    return tuple(found.at(path) for found in open_index(index).outline(path))


def definitions(index: Path, name: str) -> tuple[Symbol, ...]:
    from app.investigation.index.definitions import definitions
    from app.investigation.index.reader import open_index

    return definitions(open_index(index), name)


def scan(
    index: Path,
    under: str,
    function: Callable[[Texts, *Arguments], Result],
    arguments: tuple[*Arguments],
) -> Result:
    from app.investigation.index.reader import open_index

    return function(open_index(index).texts(under), *arguments)
