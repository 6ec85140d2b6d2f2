"""Gets a history in a worker, within limits of time and disk. A failure is a note, not an error."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.codesearch import operations
from app.codesearch.cache import Cache, HeldLock, RepositoryCache
from app.codesearch.disk import UNWRITABLE
from app.codesearch.history import store
from app.codesearch.history.packed import HistoryGap, PackedHistory
from app.codesearch.preparer import ACCOUNTS_FETCHING, Source, watch_disk
from app.codesearch.slots import Slots
from app.codesearch.snapshots.remote import Remote
from app.codesearch.snapshots.snapshot import TOO_LARGE
from app.codesearch.worker_pool import WorkerPool
from app.errors import Failure

MAX_SECONDS = 30.0
MAX_FETCH_BYTES = 256 * 1024**2
LOADS_PER_ACCOUNT = 4
PAUSE_SECONDS = {
    HistoryGap.FETCH_FAILED: 10 * 60,
    HistoryGap.NO_ROOM: 10 * 60,
    HistoryGap.TOO_SLOW: 60 * 60,
    HistoryGap.TOO_LARGE: 24 * 60 * 60,
}
"""How long no history of a repository is fetched after each kind of failure."""
_GAPS = {TOO_LARGE: HistoryGap.TOO_LARGE, UNWRITABLE: HistoryGap.NO_ROOM}

logger = logging.getLogger(__name__)


class HistoryLoader:
    def __init__(self, cache: Cache, pool: WorkerPool, limit: int, seconds: float) -> None:
        self._cache = cache
        self._pool = pool
        self._limit = limit
        self._seconds = seconds
        self._slots = Slots(per_account=LOADS_PER_ACCOUNT, accounts=ACCOUNTS_FETCHING)

    async def load(
        self, source: Source, cache: RepositoryCache, commit: str | None
    ) -> PackedHistory:
        if not self._limit:
            return PackedHistory(note=HistoryGap.SWITCHED_OFF.note)
        if commit is None:
            return PackedHistory(note=HistoryGap.NO_COMMIT.note)
        try:
            found = await self._find_or_get(source, commit, cache)
        except (Failure, OSError) as error:
            logger.warning("The cache of commit histories cannot be used: %s", error)
            found = HistoryGap.NO_ROOM
        return PackedHistory(note=found.note) if isinstance(found, HistoryGap) else found

    async def _find_or_get(
        self, source: Source, commit: str, cache: RepositoryCache
    ) -> PackedHistory | HistoryGap:
        is_remote = isinstance(source, Remote)
        async with cache.lock() as lock:
            if is_remote and (known := await asyncio.to_thread(self._known, commit, cache)):
                return known
            before = set(cache.indexes())
            async with self._slots.take(source.account):
                found = await self._get(source, commit, lock)
            if is_remote and isinstance(found, HistoryGap):
                await asyncio.to_thread(_pause, cache, found, self._limit)
            has_grown = not before.issuperset(cache.indexes())
        if has_grown:
            await self._pool.call(Cache.evict, self._cache)
        return found

    def _known(self, commit: str, cache: RepositoryCache) -> PackedHistory | HistoryGap | None:
        """The stored history, or why a recent fetch failed."""
        folder = store.folder_for(cache, commit, self._limit)
        if packed := store.load(folder):
            cache.mark_used(folder)
            return PackedHistory(packed)
        for gap, seconds in PAUSE_SECONDS.items():
            with suppress(FileNotFoundError):
                if time.time() - _marker(cache, gap, self._limit).stat().st_mtime < seconds:
                    return gap
        return None

    async def _get(self, source: Source, commit: str, lock: HeldLock) -> PackedHistory | HistoryGap:
        is_remote = isinstance(source, Remote)
        # At full priority, or a busy machine would use up the time limit.
        cache, limit = lock.repo_cache, self._limit
        work = self._pool.call(operations.prepare_history, source, commit, cache, limit)
        try:
            async with asyncio.timeout(self._seconds):
                found: PackedHistory | HistoryGap = await watch_disk(work, lock, MAX_FETCH_BYTES)
        except TimeoutError:
            return HistoryGap.TOO_SLOW
        except Failure as failure:
            otherwise = HistoryGap.FETCH_FAILED if is_remote else HistoryGap.UNREADABLE
            return _GAPS.get(failure.code, otherwise)
        finally:
            if lock.is_held():
                await asyncio.to_thread(cache.discard_unfinished, with_source=False)
        return found


class PendingHistory:
    """One workspace's history, which is loaded once and only waited for when it is needed."""

    def __init__(self, load: Callable[[str | None], Coroutine[Any, Any, PackedHistory]]) -> None:
        self._load = load
        self._task: asyncio.Task[PackedHistory] | None = None

    def start(self, commit: str | None) -> asyncio.Task[PackedHistory]:
        self._task = self._task or asyncio.create_task(self._load(commit))
        return self._task

    async def get(self, commit: str | None) -> PackedHistory:
        return await asyncio.shield(self.start(commit))

    async def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)
            self._task = None


def _marker(cache: RepositoryCache, gap: HistoryGap, limit: int) -> Path:
    """Its name holds the limit, so that an operator who lowers that need not wait."""
    return cache.folder / "failures" / f"{gap.name.lower()}-{limit}"


def _pause(cache: RepositoryCache, gap: HistoryGap, limit: int) -> None:
    cache.discard_unfinished(with_source=gap in _GAPS.values())
    marker = _marker(cache, gap, limit)
    marker.parent.mkdir(parents=True, exist_ok=True)
    marker.touch()
