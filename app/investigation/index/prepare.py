"""From a source to its index: take a snapshot, withhold what is hidden, then reuse or build."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.errors import Failure
from app.investigation.cache import Shelf, naming_disk_errors
from app.investigation.findings import Skip
from app.investigation.hidden import HiddenPaths
from app.investigation.index.manifest import Manifest, is_intact
from app.investigation.operations import Prepared, Source
from app.investigation.snapshots.git import GitError
from app.investigation.snapshots.snapshot import Entry, Snapshot
from app.text.secrets import is_credential_file

# Raise this with any change to what is indexed, or how: older indexes are then left unused.
FORMAT = 9


@naming_disk_errors()
def prepare(source: Source, shelf: Shelf, hidden: Sequence[str], max_files: int) -> Prepared:
    for _ in range(2):
        try:
            snapshot = _withholding(source.snapshot(shelf.source, max_files), HiddenPaths(hidden))
            return _prepared(snapshot, _index_of(snapshot, shelf))
        except GitError:
            shutil.rmtree(shelf.source, ignore_errors=True)  # It may be damaged: start afresh.
    raise Failure("fetch-failed", "The repository could not be fetched: git failed twice.")


def _withholding(snapshot: Snapshot, hidden: HiddenPaths) -> Snapshot:
    def withheld(entry: Entry) -> Entry:
        if is_credential_file(entry.path):
            return entry._replace(skip=Skip.CREDENTIALS)
        if entry.path in hidden:
            return entry._replace(skip=Skip.HIDDEN)
        return entry

    entries = {entry.path: withheld(entry) for entry in snapshot.entries}
    return replace(snapshot, entries=sorted(entries.values()))


def _index_of(snapshot: Snapshot, shelf: Shelf) -> Path:
    listing = "\0".join(f"{path}\0{blob_id}{skip}" for path, blob_id, skip in snapshot.entries)
    index = shelf.index(f"{FORMAT}-{hashlib.sha256(listing.encode()).hexdigest()[:32]}")
    if not is_intact(index):
        _build(snapshot, shelf, index)
    shelf.mark_used(index)
    shelf.tidy()
    return index


def _build(snapshot: Snapshot, shelf: Shelf, index: Path) -> None:
    from app.investigation.index.build import build  # A repeat has no need of the parsers.

    usable = (old for old in shelf.indexes() if old.name.startswith(shelf.index(f"{FORMAT}-").name))
    unfinished = shelf.folder / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    build(snapshot, unfinished, base=next(filter(is_intact, usable), None))
    shutil.rmtree(index, ignore_errors=True)
    unfinished.rename(index)


def _prepared(snapshot: Snapshot, index: Path) -> Prepared:
    manifest = Manifest.load(index)
    paths = tuple(sorted(manifest.files))
    return Prepared(
        index_folder=index,
        commit=snapshot.commit,
        is_exact=snapshot.is_exact,
        coverage=manifest.coverage,
        paths=paths,
        blob_ids=tuple(manifest.files[path][0] for path in paths),
        skipped={
            path: (Skip(cause), blob_id or None)
            for path, (blob_id, cause) in manifest.skipped.items()
        },
    )
