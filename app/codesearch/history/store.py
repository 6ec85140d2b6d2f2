"""Keeps the commits of each pinned commit in the cache, as one compressed file."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from app.codesearch.cache import RepositoryCache
from app.codesearch.disk import explain_disk_errors, require_room

# Raise this with any change to `Commit` or its terms: older files are then left unused.
FORMAT = 1
COMMITS_FILE = "commits.json.gz"


def folder_for(
    cache: RepositoryCache, commit: str, limit: int, boundary: Iterable[str] = ()
) -> Path:
    """`boundary` lists where a shallow clone ends, since a deeper one has another history."""
    digest = hashlib.sha256(f"{commit} {limit} {sorted(boundary)}".encode()).hexdigest()
    return cache.index(f"{FORMAT}-{digest[:32]}")


def load(folder: Path) -> bytes | None:
    """None if the file is missing, or fails gzip's checksum."""
    with suppress(OSError, EOFError, zlib.error):
        packed = (folder / COMMITS_FILE).read_bytes()
        return packed if gzip.decompress(packed) else None
    return None


def load_latest(cache: RepositoryCache) -> bytes | None:
    current = cache.index(f"{FORMAT}-").name
    usable = (old for old in cache.indexes() if old.name.startswith(current))
    return next(filter(None, map(load, usable)), None)


@explain_disk_errors()
def save(cache: RepositoryCache, folder: Path, packed: bytes) -> None:
    require_room(cache.folder.parent, len(packed))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / COMMITS_FILE).write_bytes(packed)
    cache.mark_used(folder)
    cache.prune()
