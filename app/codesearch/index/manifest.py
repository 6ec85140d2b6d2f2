"""An index's record of what it holds, by which damage to it is noticed."""

import json
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from app.codesearch.results import IndexCoverage, SkipReason

MANIFEST = "manifest.json"
SEAL = "seal"


@dataclass
class IndexManifest:
    files: dict[str, tuple[str, str, int]] = field(default_factory=dict)
    """Each indexed path's blob id, kind and number of lines."""
    skipped: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each other path's blob id and cause."""

    @classmethod
    def load(cls, index: Path) -> "IndexManifest":
        return cls(**json.loads((index / MANIFEST).read_bytes()))

    def save(self, index: Path) -> None:
        """The last step of a build: it seals everything in the folder."""
        (index / MANIFEST).write_text(json.dumps(vars(self)))
        (index / SEAL).write_bytes(_checksum(index))

    @property
    def coverage(self) -> IndexCoverage:
        causes = Counter(cause for _, cause in self.skipped.values())
        skipped = {cause: causes[cause] for cause in SkipReason if causes[cause]}
        return IndexCoverage(indexed=len(self.files), skipped=skipped)


def is_intact(index: Path) -> bool:
    try:
        return (index / SEAL).read_bytes() == _checksum(index)
    except OSError:
        return False


def search_files(index: Path) -> list[Path]:
    return sorted(file for file in index.glob("*/*") if file.suffix != ".lock")


def _checksum(index: Path) -> bytes:
    checksum = 0
    for file in [index / MANIFEST, *search_files(index)]:
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    return b"%d" % checksum


class PreparedIndex(NamedTuple):
    """Sorted columns in place of a dictionary, whose unpickling would hold up the event loop."""

    index_folder: Path
    commit: str | None
    is_exact: bool
    coverage: IndexCoverage
    paths: tuple[str, ...]
    blob_ids: tuple[str, ...]
    skipped: dict[str, tuple[SkipReason, str | None]]
