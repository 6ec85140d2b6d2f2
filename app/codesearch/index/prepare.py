"""Prepares a source's index: takes a snapshot, skips hidden files, then reuses or builds."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.codesearch.cache import RepositoryCache, explain_disk_errors
from app.codesearch.hidden import HiddenPaths
from app.codesearch.index.manifest import IndexManifest, PreparedIndex, is_intact
from app.codesearch.results import SkipReason
from app.codesearch.snapshots.git import GitError
from app.codesearch.snapshots.snapshot import FileEntry, Snapshot, SnapshotSource
from app.errors import Failure
from app.redaction import is_credential_file

# Raise this with any change to what is indexed, or how: older indexes are then left unused.
FORMAT = 10


@explain_disk_errors()
def prepare(
    source: SnapshotSource, repo_cache: RepositoryCache, hidden: Sequence[str], max_files: int
) -> PreparedIndex:
    for _ in range(2):
        try:
            snapshot = _skip_withheld(
                source.snapshot(repo_cache.source, max_files), HiddenPaths(hidden)
            )
            return _load_prepared(snapshot, _find_or_build_index(snapshot, repo_cache))
        except GitError:
            shutil.rmtree(repo_cache.source, ignore_errors=True)  # It may be damaged: start afresh.
    raise Failure("fetch-failed", "The repository could not be fetched: git failed twice.")


def _skip_withheld(snapshot: Snapshot, hidden: HiddenPaths) -> Snapshot:
    def mark(entry: FileEntry) -> FileEntry:
        if is_credential_file(entry.path):
            return entry._replace(skip=SkipReason.CREDENTIALS)
        if entry.path in hidden:
            return entry._replace(skip=SkipReason.HIDDEN)
        return entry

    entries = {entry.path: mark(entry) for entry in snapshot.entries}
    return replace(snapshot, entries=sorted(entries.values()))


def _find_or_build_index(snapshot: Snapshot, repo_cache: RepositoryCache) -> Path:
    listing = "\0".join(f"{path}\0{blob_id}{skip}" for path, blob_id, skip in snapshot.entries)
    index = repo_cache.index(f"{FORMAT}-{hashlib.sha256(listing.encode()).hexdigest()[:32]}")
    if not is_intact(index):
        _build(snapshot, repo_cache, index)
    repo_cache.mark_used(index)
    repo_cache.prune()
    return index


def _build(snapshot: Snapshot, repo_cache: RepositoryCache, index: Path) -> None:
    from app.codesearch.index.build import build  # Lazy: a cached index needs no parsers.

    usable = (
        old
        for old in repo_cache.indexes()
        if old.name.startswith(repo_cache.index(f"{FORMAT}-").name)
    )
    unfinished = repo_cache.folder / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    build(snapshot, unfinished, base=next(filter(is_intact, usable), None))
    shutil.rmtree(index, ignore_errors=True)
    unfinished.rename(index)


def _load_prepared(snapshot: Snapshot, index: Path) -> PreparedIndex:
    manifest = IndexManifest.load(index)
    paths = tuple(sorted(manifest.files))
    return PreparedIndex(
        index_folder=index,
        commit=snapshot.commit,
        is_exact=snapshot.is_exact,
        coverage=manifest.coverage,
        paths=paths,
        blob_ids=tuple(manifest.files[path][0] for path in paths),
        skipped={
            path: (SkipReason(reason), blob_id or None)
            for path, (blob_id, reason) in manifest.skipped.items()
        },
    )
