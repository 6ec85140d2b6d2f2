"""The functions that a workspace runs in a worker process.

Their imports are lazy, so that the main process never loads the search engine or the parsers.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from app.codesearch.cache import RepositoryCache
from app.codesearch.index.manifest import LargeBuild, PreparedIndex
from app.codesearch.results import Query, Ranking, Symbol
from app.codesearch.snapshots.snapshot import SnapshotSource

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
Texts = Iterator[tuple[str, str]]


def prepare(
    source: SnapshotSource, repo_cache: RepositoryCache, hidden: Sequence[str], max_files: int
) -> PreparedIndex:
    from app.codesearch.index.prepare import prepare

    return prepare(source, repo_cache, hidden, max_files)


def prepare_if_small(
    source: SnapshotSource, repo_cache: RepositoryCache, hidden: Sequence[str], max_files: int
) -> PreparedIndex | LargeBuild:
    from app.codesearch.index.prepare import prepare_if_small

    return prepare_if_small(source, repo_cache, hidden, max_files)


def investigate(index: Path, query: Query, top: int) -> Ranking:
    from app.codesearch.index.reader import open_index
    from app.codesearch.ranking.investigate import investigate

    return investigate(open_index(index), query, top)


def read(index: Path, path: str) -> str:
    from app.codesearch.index.reader import open_index

    return open_index(index).text(path)


def symbols(index: Path, path: str) -> tuple[Symbol, ...]:
    from app.codesearch.index.reader import open_index

    return tuple(found.at(path) for found in open_index(index).outline(path))


def definitions(index: Path, name: str) -> tuple[Symbol, ...]:
    from app.codesearch.index.reader import definitions, open_index

    return definitions(open_index(index), name)


def scan(
    index: Path,
    under: str,
    function: Callable[[Texts, *Arguments], Result],
    arguments: tuple[*Arguments],
) -> Result:
    from app.codesearch.index.reader import open_index

    return function(open_index(index).texts(under), *arguments)
