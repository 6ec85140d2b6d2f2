"""Runs fetches and builds in workers, sharing the processors and the disk between accounts."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from app.codesearch import operations
from app.codesearch.cache import HeldLock, RepositoryCache
from app.codesearch.disk import UNWRITABLE, explain_disk_errors, require_room
from app.codesearch.index.manifest import LargeBuild, PreparedIndex
from app.codesearch.slots import Slots
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.snapshots.remote import Remote
from app.codesearch.snapshots.snapshot import TOO_LARGE, too_large
from app.codesearch.worker_pool import WorkerPool
from app.codesearch.worker_process import OnProgress
from app.errors import Failure

Result = TypeVar("Result")
Source = Remote | Folder | LocalCommit

MAX_FETCH_BYTES = 4 * 1024**3
FETCHES_PER_ACCOUNT = 8
ACCOUNTS_FETCHING = 8
ACCOUNTS_BUILDING = 4
WATCH_SECONDS = 0.02


class Preparer:
    """Only a large build takes a build slot, so a fetch or a small change never waits for one."""

    def __init__(self, pool: WorkerPool, max_files: int, on_progress: OnProgress | None) -> None:
        self._pool = pool
        self._max_files = max_files
        self._on_progress = on_progress
        self._fetches = Slots(per_account=FETCHES_PER_ACCOUNT, accounts=ACCOUNTS_FETCHING)
        self._builds = Slots(per_account=1, accounts=ACCOUNTS_BUILDING)

    async def prepare(
        self, source: Source, lock: HeldLock, hidden: tuple[str, ...]
    ) -> PreparedIndex:
        """If this fails or is cancelled, it deletes what was half written."""
        repo_cache = lock.repo_cache
        try:
            return await self._fetch_and_build(source, lock, hidden)
        except BaseException as error:
            if lock.is_held():
                cannot_fit = isinstance(error, Failure) and error.code in (UNWRITABLE, TOO_LARGE)
                await asyncio.to_thread(repo_cache.discard_unfinished, with_source=cannot_fit)
            raise

    async def _fetch_and_build(
        self, source: Source, lock: HeldLock, hidden: tuple[str, ...]
    ) -> PreparedIndex:
        repo_cache, limit = lock.repo_cache, self._max_files
        call = partial(
            self._pool.call, on_progress=self._on_progress, yields=isinstance(source, Remote)
        )
        if isinstance(source, Remote):
            async with self._fetches.take(source.account):
                work = call(operations.prepare_if_small, source, repo_cache, hidden, limit)
                result: PreparedIndex | LargeBuild = await watch_disk(work, lock)
            if isinstance(result, PreparedIndex):
                return result
            source = replace(source, commit=result.commit)
        async with self._builds.take(source.account):
            built: PreparedIndex = await watch_disk(
                call(operations.prepare, source, repo_cache, hidden, limit), lock
            )
        return built


async def watch_disk(
    work: Coroutine[Any, Any, Result], lock: HeldLock, max_bytes: int | None = None
) -> Result:
    """Stop the work if it takes too much of the disk, or if the cache is deleted under it."""
    task = asyncio.create_task(work)
    try:
        while not (await asyncio.wait([task], timeout=WATCH_SECONDS))[0]:
            lock.require_held()
            _check_disk(lock.repo_cache, max_bytes or MAX_FETCH_BYTES)
        return task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@explain_disk_errors()
def _check_disk(repo_cache: RepositoryCache, max_bytes: int) -> None:
    fetched = repo_cache.incoming_bytes()
    if fetched > max_bytes:
        raise too_large(f"One commit of the repository is over {MAX_FETCH_BYTES >> 30} GiB")
    # An index that exists needs no room, so it can be opened on a full disk.
    if fetched or repo_cache.unfinished.exists():
        require_room(repo_cache.folder.parent)
