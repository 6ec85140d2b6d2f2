"""The functions that a workspace runs in a worker process.

Their imports are lazy, so that the main process never loads the search engine or the parsers.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from app.codesearch import versions
from app.codesearch.cache import RepositoryCache
from app.codesearch.history.packed import HistoryGap, PackedHistory
from app.codesearch.index.manifest import LargeBuild, PreparedIndex
from app.codesearch.ranking.weights import FittedWeights
from app.codesearch.results import (
    Companions,
    FileHistory,
    Query,
    Ranking,
    RelatedCommits,
    Symbol,
    Use,
)
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.snapshots.remote import Remote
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


def prepare_history(
    source: Remote | Folder | LocalCommit, commit: str, cache: RepositoryCache, limit: int
) -> PackedHistory | HistoryGap:
    from app.codesearch.history.prepare import fetch_history, read_local_history

    if isinstance(source, Remote):
        return fetch_history(source, commit, cache, limit)
    return read_local_history(source, commit, cache, limit)


def investigate(
    index: Path,
    packed: PackedHistory,
    hidden: tuple[str, ...],
    query: Query,
    top: int,
    for_prompt: bool,
    weights: FittedWeights,
) -> Ranking:
    from app.codesearch.history.lookups import related_commits
    from app.codesearch.history.visible import open_history
    from app.codesearch.index.reader import open_index
    from app.codesearch.ranking.clues import extract_clues
    from app.codesearch.ranking.investigate import investigate

    visible = open_history(packed, hidden)
    ranking = investigate(
        open_index(index), visible.history, query, top, for_prompt=for_prompt, weights=weights
    )
    commits = RelatedCommits()
    if for_prompt and visible.history.commits:
        paths = [file.path for file in ranking.files]
        commits = related_commits(visible, extract_clues(query).terms, paths)
    return ranking.model_copy(update={"commits": commits, "history_note": packed.note})


def file_history(
    packed: PackedHistory, hidden: tuple[str, ...], path: str, skip: int, count: int
) -> FileHistory:
    from app.codesearch.history.lookups import file_history
    from app.codesearch.history.visible import open_history

    found = file_history(open_history(packed, hidden), path, skip, count)
    return found.model_copy(update={"note": packed.note})


def companions(packed: PackedHistory, hidden: tuple[str, ...], paths: Sequence[str]) -> Companions:
    from app.codesearch.history.lookups import companions
    from app.codesearch.history.visible import open_history

    return companions(open_history(packed, hidden).history, paths)


def read(index: Path, path: str) -> str:
    from app.codesearch.index.reader import open_index

    return open_index(index).text(path)


def symbols(index: Path, path: str) -> tuple[Symbol, ...]:
    from app.codesearch.index.reader import open_index

    return tuple(found.at(path) for found in open_index(index).outline(path))


def definitions(index: Path, name: str) -> tuple[Symbol, ...]:
    from app.codesearch.index.reader import definitions, open_index

    return definitions(open_index(index), name)


def uses(
    index: Path, name: str, defined_in: Sequence[str], or_field: bool
) -> tuple[Use, ...] | None:
    from app.codesearch.index.reader import open_index
    from app.codesearch.index.uses import find_uses

    return find_uses(open_index(index), name, defined_in, or_field)


def find_renamed(index: Path, old: str) -> str | None:
    from app.codesearch.index.reader import open_index

    return versions.find_renamed(open_index(index).texts_like(old), old)


def find_moved(index: Path, code: str) -> str | None:
    from app.codesearch.index.reader import open_index

    return versions.find_moved(open_index(index).texts_that_may_hold(code), code)


def scan(
    index: Path,
    under: str,
    function: Callable[[Texts, *Arguments], Result],
    arguments: tuple[*Arguments],
) -> Result:
    from app.codesearch.index.reader import open_index

    return function(open_index(index).texts(under), *arguments)
