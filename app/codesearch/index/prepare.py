"""Prepares a source's index: takes a snapshot, skips hidden files, then reuses or builds."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from app.codesearch.cache import RepositoryCache
from app.codesearch.disk import explain_disk_errors, require_room
from app.codesearch.hidden import HiddenPaths
from app.codesearch.index.manifest import IndexManifest, LargeBuild, PreparedIndex, is_intact
from app.codesearch.results import SkipReason
from app.codesearch.snapshots.git import GitError
from app.codesearch.snapshots.snapshot import (
    MAX_TOTAL_BYTES,
    FileEntry,
    Snapshot,
    SnapshotSource,
    too_large,
)
from app.errors import Failure
from app.redaction import is_credential_file

Result = TypeVar("Result")

# Raise this with any change to what is indexed, or how: older indexes are then left unused.
FORMAT = 9
# A second or two of work.
SMALL_BUILD_FILES = 500
SMALL_BUILD_BYTES = 2 * 1024**2


def prepare(
    source: SnapshotSource, repo_cache: RepositoryCache, hidden: Sequence[str], max_files: int
) -> PreparedIndex:
    return _with_snapshot(_find_or_build, source, repo_cache, hidden, max_files)


def prepare_if_small(
    source: SnapshotSource, repo_cache: RepositoryCache, hidden: Sequence[str], max_files: int
) -> PreparedIndex | LargeBuild:
    return _with_snapshot(_find_or_build_small, source, repo_cache, hidden, max_files)


def _with_snapshot(
    use: Callable[[Snapshot, RepositoryCache], Result],
    source: SnapshotSource,
    repo_cache: RepositoryCache,
    hidden: Sequence[str],
    max_files: int,
) -> Result:
    for _ in range(2):
        try:
            with explain_disk_errors():
                snapshot = source.snapshot(repo_cache.source, max_files)
                return use(_readable_part(snapshot, HiddenPaths(hidden)), repo_cache)
        except GitError:
            require_room(repo_cache.folder.parent)
            shutil.rmtree(repo_cache.source, ignore_errors=True)  # It may be damaged: start afresh.
        except ValueError:  # Tantivy reports a failed write so, often without its cause.
            require_room(repo_cache.folder.parent)
            raise
    raise Failure("fetch-failed", "The repository could not be fetched: git failed twice.")


def _readable_part(snapshot: Snapshot, hidden: HiddenPaths) -> Snapshot:
    def mark(entry: FileEntry) -> FileEntry:
        if is_credential_file(path := snapshot.prefix + entry.path):
            return entry._replace(skip=SkipReason.CREDENTIALS)
        if path in hidden:
            return entry._replace(skip=SkipReason.HIDDEN)
        return entry

    entries = sorted({entry.path: mark(entry) for entry in snapshot.entries}.values())
    if sum(entry.size for entry in entries if not entry.skip) > MAX_TOTAL_BYTES:
        raise too_large(f"The files that are not hidden add up to over {MAX_TOTAL_BYTES >> 30} GiB")
    return replace(snapshot, entries=entries)


def _find_or_build_small(
    snapshot: Snapshot, repo_cache: RepositoryCache
) -> PreparedIndex | LargeBuild:
    if not _index_of(snapshot, repo_cache).exists():
        base = _base_index(repo_cache)
        previous = IndexManifest.load(base) if base else IndexManifest()
        _, unread = previous.reusable_for(snapshot.entries)
        if len(unread) > SMALL_BUILD_FILES or sum(e.size for e in unread) > SMALL_BUILD_BYTES:
            return LargeBuild(snapshot.commit)
    return _find_or_build(snapshot, repo_cache)


def _find_or_build(snapshot: Snapshot, repo_cache: RepositoryCache) -> PreparedIndex:
    index = _index_of(snapshot, repo_cache)
    if not is_intact(index):
        _build(snapshot, repo_cache, index)
    repo_cache.mark_used(index)
    repo_cache.prune()
    return _load_prepared(snapshot, index)


def _index_of(snapshot: Snapshot, repo_cache: RepositoryCache) -> Path:
    listing = "\0".join(f"{path}\0{blob_id}{skip}" for path, blob_id, skip, _ in snapshot.entries)
    return repo_cache.index(f"{FORMAT}-{hashlib.sha256(listing.encode()).hexdigest()[:32]}")


def _base_index(repo_cache: RepositoryCache) -> Path | None:
    current = repo_cache.index(f"{FORMAT}-").name
    usable = (old for old in repo_cache.indexes() if old.name.startswith(current))
    return next(filter(is_intact, usable), None)


def _build(snapshot: Snapshot, repo_cache: RepositoryCache, index: Path) -> None:
    from app.codesearch.index.build import build  # Lazy: a cached index needs no parsers.

    shutil.rmtree(repo_cache.unfinished, ignore_errors=True)
    repo_cache.unfinished.mkdir(parents=True)
    build(snapshot, repo_cache.unfinished, _base_index(repo_cache))
    shutil.rmtree(index, ignore_errors=True)
    repo_cache.unfinished.rename(index)


def _load_prepared(snapshot: Snapshot, index: Path) -> PreparedIndex:
    manifest = IndexManifest.load(index)
    paths, skipped = tuple(sorted(manifest.files)), tuple(sorted(manifest.skipped))
    return PreparedIndex(
        index_folder=index,
        commit=snapshot.commit,
        is_exact=snapshot.is_exact,
        coverage=manifest.coverage,
        paths=paths,
        blob_ids=tuple(manifest.files[path][0] for path in paths),
        skipped_paths=skipped,
        skipped_blob_ids=tuple(manifest.skipped[path][0] for path in skipped),
        skip_reasons=tuple(SkipReason(manifest.skipped[path][1]) for path in skipped),
    )
