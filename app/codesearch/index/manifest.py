"""The list of the files in an index, and a checksum that detects damage to the index."""

import json
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from app.codesearch.results import IndexCoverage, SkipReason
from app.codesearch.snapshots.snapshot import FileEntry

MANIFEST_FILE = "manifest.json"
CHECKSUM_FILE = "seal"
UNREADABLE_CONTENT = (SkipReason.BINARY, SkipReason.LFS_POINTER)


@dataclass
class IndexManifest:
    files: dict[str, tuple[str, str, int]] = field(default_factory=dict)
    """Each indexed path's blob id, kind and number of lines."""
    skipped: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each skipped path's blob id and the reason."""

    @classmethod
    def load(cls, index: Path) -> "IndexManifest":
        return cls(**json.loads((index / MANIFEST_FILE).read_bytes()))

    def save(self, index: Path) -> None:
        """Call this last in a build, because the checksum covers everything in the folder."""
        (index / MANIFEST_FILE).write_text(json.dumps(vars(self)))
        (index / CHECKSUM_FILE).write_bytes(_checksum(index))

    def reusable_for(self, entries: Sequence[FileEntry]) -> tuple["IndexManifest", list[FileEntry]]:
        """The part of this manifest that holds for `entries`, and the entries still to be read."""
        manifest, unread = IndexManifest(), []
        for entry in entries:
            path, blob_id, skip, _ = entry
            indexed, skipped = self.files.get(path), self.skipped.get(path)
            if skip:
                manifest.skipped[path] = (blob_id, skip)
            elif indexed and indexed[0] == blob_id:
                manifest.files[path] = indexed
            elif skipped and skipped[0] == blob_id and skipped[1] in UNREADABLE_CONTENT:
                manifest.skipped[path] = skipped
            else:
                unread.append(entry)
        return manifest, unread

    @property
    def coverage(self) -> IndexCoverage:
        reasons = Counter(reason for _, reason in self.skipped.values())
        skipped = {reason: reasons[reason] for reason in SkipReason if reasons[reason]}
        return IndexCoverage(indexed=len(self.files), skipped=skipped)


def is_intact(index: Path) -> bool:
    try:
        return (index / CHECKSUM_FILE).read_bytes() == _checksum(index)
    except OSError:
        return False


def search_files(index: Path) -> list[Path]:
    return sorted(file for file in index.glob("*/*") if file.suffix != ".lock")


def _checksum(index: Path) -> bytes:
    checksum = 0
    for file in [index / MANIFEST_FILE, *search_files(index)]:
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    return b"%d" % checksum


class LargeBuild(NamedTuple):
    """The commit is fetched, and indexing it is enough work to wait for a turn."""

    commit: str | None


class PreparedIndex(NamedTuple):
    """An index that is ready to use.

    Its paths are sorted, with what is known of each in parallel tuples, since unpickling a large
    dictionary would block the event loop.
    """

    index_folder: Path
    commit: str | None
    is_exact: bool
    coverage: IndexCoverage
    paths: tuple[str, ...]
    blob_ids: tuple[str, ...]
    skipped_paths: tuple[str, ...]
    skipped_blob_ids: tuple[str, ...]
    skip_reasons: tuple[SkipReason, ...]
