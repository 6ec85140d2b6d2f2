"""The cache on disk: its layout, its locks, and eviction when it is full.

    <root>/<repository>.lock          held by the one command that may change the folder below
    <root>/<repository>/source/       a bare git cache, or a local folder's blob ids
    <root>/<repository>/index-<key>/  one snapshot's index; it has a shared lock while in use
    <root>/<repository>/unfinished/   the index that is being built
    <root>/<repository>-history/      the same for its history, with a lock of its own

The locks are `flock` locks, so they work across processes and are released when a process dies.
"""

import asyncio
import fcntl
import os
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from app.codesearch.disk import UNWRITABLE, explain_disk_errors, room
from app.errors import Failure

KEPT_INDEXES = 4
POLL_SECONDS = 0.02
DELETION_MARKER = "forgotten"
CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n"  # The standard mark of a cache folder.


@dataclass(frozen=True)
class RepositoryCache:
    """One repository's part of the cache. Hold its `lock()` to change anything in it."""

    folder: Path

    @property
    def source(self) -> Path:
        return self.folder / "source"

    @property
    def unfinished(self) -> Path:
        return self.folder / "unfinished"

    @property
    def lock_file(self) -> Path:
        return self.folder.with_name(f"{self.folder.name}.lock")

    @property
    def history(self) -> "RepositoryCache":
        """Apart from the source, whose next depth-1 fetch would cut a history back."""
        return RepositoryCache(self.folder.with_name(f"{self.folder.name}-history"))

    def index(self, key: str) -> Path:
        return self.folder / f"index-{key}"

    def indexes(self) -> list[Path]:
        """The most recently used first."""
        return sorted(self.folder.glob("index-*"), key=_last_used, reverse=True)

    @asynccontextmanager
    async def lock(self) -> AsyncIterator["HeldLock"]:
        while True:
            with ExitStack() as stack:
                if held := self._take_lock(stack):
                    yield held
                    return
            await asyncio.sleep(POLL_SECONDS)

    def _take_lock(self, stack: ExitStack) -> "HeldLock | None":
        """The cache may be deleted at any time, so every try makes what is missing."""
        with explain_disk_errors():
            _make_root(self.folder.parent)
            with suppress(FileNotFoundError):
                self.lock_file.touch(0o600)
                identity = self.lock_file.stat()
                if stack.enter_context(_try_lock(self.lock_file, fcntl.LOCK_EX)):
                    return HeldLock(self, identity)
        return None

    def incoming_bytes(self) -> int:
        """The size so far of the fetch that is under way."""
        with suppress(FileNotFoundError):
            return sum(pack.stat().st_size for pack in self._incoming_packs())
        return 0

    def discard_unfinished(self, *, with_source: bool) -> None:
        shutil.rmtree(self.unfinished, ignore_errors=True)
        if with_source:
            shutil.rmtree(self.source, ignore_errors=True)
        with suppress(OSError):
            for pack in self._incoming_packs():
                pack.unlink()

    def _incoming_packs(self) -> list[Path]:
        return list(self.source.glob("objects/pack/tmp_*"))

    def mark_used(self, index: Path) -> None:
        (index / DELETION_MARKER).unlink(missing_ok=True)
        for part in (self.source, index):
            if part.exists():
                os.utime(part)

    def forget(self) -> None:
        """Delete everything. An index that is in use is marked, and deleted once it is closed."""
        for part in list(self.folder.glob("*")):
            if not _remove_if_unused(part):
                (part / DELETION_MARKER).touch()
        self.prune()

    def prune(self) -> None:
        for age, index in enumerate(self.indexes()):
            if age >= KEPT_INDEXES or (index / DELETION_MARKER).exists():
                _remove_if_unused(index)
        with suppress(OSError):
            self.folder.rmdir()


@dataclass(frozen=True)
class HeldLock:
    repo_cache: RepositoryCache
    _identity: os.stat_result

    def is_held(self) -> bool:
        """False once the cache has been deleted, since another command can then lock a new file."""
        with suppress(OSError):
            return os.path.samestat(self._identity, self.repo_cache.lock_file.stat())
        return False

    def require_held(self) -> None:
        if not self.is_held():
            raise Failure(UNWRITABLE, "The cache was deleted while it was being written.")


@dataclass(frozen=True)
class Cache:
    root: Path
    size_limit_bytes: int

    def repo_cache(self, name: str) -> RepositoryCache:
        return RepositoryCache(self.root / name)

    def evict(self) -> None:
        """Remove the least recently used parts that nobody is using, until the rest fits.

        On a small disk the cache keeps half of what it could, so that a new repository has room.
        """
        with suppress(OSError):  # The cache has been deleted, or could not be made.
            sizes = {part: _size(part) for part in self._parts()}
            total = sum(sizes.values())
            excess = total - min(self.size_limit_bytes, (total + room(self.root)) // 2)
            for part in sorted(sizes, key=_last_used):
                if excess <= 0:
                    return
                with _try_lock(RepositoryCache(part.parent).lock_file, fcntl.LOCK_EX) as acquired:
                    if acquired and _remove_if_unused(part):
                        excess -= sizes[part]

    def _parts(self) -> Iterator[Path]:
        for lock_file in self.root.glob("*.lock"):
            with suppress(FileNotFoundError):
                yield from list(lock_file.with_suffix("").iterdir())


def _make_root(root: Path) -> None:
    if not (tag := root / "CACHEDIR.TAG").exists():
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        tag.write_text(CACHE_TAG)


@contextmanager
def lock_for_reading(index: Path) -> Iterator[None]:
    """Protect an index from eviction. Enter this while holding the repository's lock."""
    with _try_lock(index, fcntl.LOCK_SH):
        yield


@contextmanager
def _try_lock(path: Path, mode: int) -> Iterator[bool]:
    with ExitStack() as stack:
        descriptor = os.open(path, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
            acquired = True
        except BlockingIOError:
            acquired = False
        yield acquired


def _remove_if_unused(part: Path) -> bool:
    with suppress(FileNotFoundError), _try_lock(part, fcntl.LOCK_EX) as acquired:
        if not acquired:
            return False
        shutil.rmtree(part, ignore_errors=True)
    return True


def _last_used(part: Path) -> int:
    with suppress(FileNotFoundError):
        return part.stat().st_mtime_ns
    return 0


def _size(part: Path) -> int:
    """Indexes share unchanged files through hard links, so each is charged its share."""
    total = 0
    for folder, _, names in os.walk(part):
        for name in names:
            with suppress(FileNotFoundError):
                status = Path(folder, name).lstat()
                total += status.st_size // max(status.st_nlink, 1)
    return total
