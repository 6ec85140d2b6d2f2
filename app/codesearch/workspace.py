"""A `Workspace` is an indexed, immutable view of a repository. `Workspaces` opens and caches them.

async with Workspaces(cache_dir) as workspaces, workspaces.local(checkout) as workspace:
    ranking = await workspace.investigate(Query(title="The parser drops comments"))
"""

import asyncio
import hashlib
import os
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Self

from cachetools import LRUCache

from app.codesearch import operations
from app.codesearch.cache import DELETION_MARKER, Cache, RepositoryCache, lock_for_reading
from app.codesearch.hidden import HiddenPaths
from app.codesearch.index.manifest import PreparedIndex, is_intact
from app.codesearch.operations import Arguments, Result, Texts
from app.codesearch.results import Query, Ranking, SkipReason, Symbol
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.remote import Remote
from app.codesearch.snapshots.snapshot import SnapshotSource
from app.codesearch.worker_pool import WorkerPool
from app.codesearch.worker_process import OnProgress
from app.errors import Failure

SIZE_LIMIT_BYTES = 10 * 1024**3
MAX_FILES = 300_000
TOP_FILES = 20
# The limits are separate, so that a long first build never blocks a read.
CONCURRENT_BUILDS = 2
CONCURRENT_READS = min(max(os.cpu_count() or 1, 2), 8)
RECENT_SNAPSHOTS = 8


class Workspace:
    def __init__(
        self,
        prepared: PreparedIndex,
        hidden: HiddenPaths,
        pool: WorkerPool,
        slots: asyncio.Semaphore,
    ) -> None:
        self._prepared = prepared
        self._index = prepared.index_folder
        self._hidden = hidden
        self._pool = pool
        self._slots = slots
        self.commit = prepared.commit
        """None for a folder without git."""
        self.is_exact = prepared.is_exact
        """False where the files differ from the commit, as in a checkout with edits."""
        self.paths = prepared.paths
        """The files that can be read, sorted."""
        self.coverage = prepared.coverage

    def exists(self, path: str) -> bool:
        """Whether the snapshot has this file, even if it was skipped."""
        return path in self._prepared.skipped or self._position(path) is not None

    def hides(self, path: str) -> bool:
        """Whether the hidden patterns match, even where the snapshot has no such file."""
        return path in self._hidden

    def skip_reason(self, path: str) -> SkipReason | None:
        return self._prepared.skipped.get(path, (None, None))[0]

    def blob_id(self, path: str) -> str | None:
        if (position := self._position(path)) is not None:
            return self._prepared.blob_ids[position]
        return self._prepared.skipped.get(path, (None, None))[1]

    async def investigate(self, query: Query, *, top: int = TOP_FILES) -> Ranking:
        return await self._call(operations.investigate, self._index, query, top)

    async def read(self, path: str) -> str:
        self._require_readable(path)
        return await self._call(operations.read, self._index, path)

    async def symbols(self, path: str) -> tuple[Symbol, ...]:
        self._require_readable(path)
        return await self._call(operations.symbols, self._index, path)

    async def definitions(self, name: str) -> tuple[Symbol, ...]:
        """Where `name` or `Parent.name` is defined, source files first."""
        return await self._call(operations.definitions, self._index, name)

    async def scan(
        self,
        function: Callable[[Texts, *Arguments], Result],
        *arguments: *Arguments,
        under: str = "",
    ) -> Result:
        """Call `function(texts, *arguments)` in a worker, with each path and text in order.

        `function` must be importable by name. `under` is a file or a folder. Cancelling, as
        `asyncio.timeout` does, kills the worker, so nothing that it runs can hang this process.
        """
        return await self._call(operations.scan, self._index, under, function, arguments)

    async def _call(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        async with self._slots:
            return await self._pool.call(function, *arguments)

    def _position(self, path: str) -> int | None:
        position = bisect_left(self.paths, path)
        return position if self.paths[position : position + 1] == (path,) else None

    def _require_readable(self, path: str) -> None:
        if reason := self.skip_reason(path):
            raise Failure("file-skipped", f"{path} is among the files that are not read: {reason}.")
        if self._position(path) is None:
            raise Failure("no-such-file", f"The repository has no file {path}.")


class Workspaces:
    """Opens workspaces. Files that match the `hidden` gitignore patterns are only counted."""

    def __init__(
        self,
        cache_dir: Path,
        *,
        size_limit_bytes: int = SIZE_LIMIT_BYTES,
        max_files: int = MAX_FILES,
        on_progress: OnProgress | None = None,
    ) -> None:
        self._cache = Cache(cache_dir.absolute(), size_limit_bytes)
        self._max_files = max_files
        self._on_progress = on_progress
        self._pool = WorkerPool(idle_limit=CONCURRENT_READS)
        self._recent: LRUCache[
            tuple[RepositoryCache, str | None, tuple[str, ...]], PreparedIndex
        ] = LRUCache(RECENT_SNAPSHOTS)
        self._builds = asyncio.Semaphore(CONCURRENT_BUILDS)
        self._reads = asyncio.Semaphore(CONCURRENT_READS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._pool.close()

    def remote(
        self,
        repository_id: int,
        git_url: str,
        token: str | None,
        *,
        branch: str,
        commit: str | None = None,
        hidden: Sequence[str] = (),
    ) -> AbstractAsyncContextManager[Workspace]:
        """The tip of `branch`, or exactly `commit`, which is fetched only if it is not cached."""
        source = Remote(git_url, token, branch, commit)
        return self._open(self._remote_cache(repository_id), source, hidden)

    def local(
        self, path: Path | str, *, hidden: Sequence[str] = ()
    ) -> AbstractAsyncContextManager[Workspace]:
        folder = Path(path).resolve()
        name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:24]
        return self._open(self._cache.repo_cache(f"folder-{name}"), Folder(folder), hidden)

    async def forget(self, repository_id: int) -> None:
        repo_cache = self._remote_cache(repository_id)
        async with repo_cache.lock():
            await self._pool.call(RepositoryCache.forget, repo_cache)

    def _remote_cache(self, repository_id: int) -> RepositoryCache:
        return self._cache.repo_cache(f"repository-{repository_id}")

    @asynccontextmanager
    async def _open(
        self, repo_cache: RepositoryCache, source: SnapshotSource, hidden: Sequence[str]
    ) -> AsyncIterator[Workspace]:
        async with AsyncExitStack() as stack:
            async with repo_cache.lock():
                prepared = await self._find_recent(repo_cache, source, hidden)
                is_new = prepared is None
                prepared = prepared or await self._prepare(repo_cache, source, hidden)
                stack.push_async_callback(self._prune_if_deleted, repo_cache, prepared)
                stack.enter_context(lock_for_reading(prepared.index_folder))
            if is_new:
                async with self._reads:
                    await self._pool.call(Cache.evict, self._cache)
            yield Workspace(prepared, HiddenPaths(hidden), self._pool, self._reads)

    async def _find_recent(
        self, repo_cache: RepositoryCache, source: SnapshotSource, hidden: Sequence[str]
    ) -> PreparedIndex | None:
        """The index of a commit that was opened recently. Reusing it needs no git and no worker."""
        commit = source.commit if isinstance(source, Remote) else None
        prepared = self._recent.get((repo_cache, commit, tuple(hidden))) if commit else None
        if prepared is None or not await asyncio.to_thread(is_intact, prepared.index_folder):
            return None
        repo_cache.mark_used(prepared.index_folder)
        return prepared

    async def _prepare(
        self, repo_cache: RepositoryCache, source: SnapshotSource, hidden: Sequence[str]
    ) -> PreparedIndex:
        async with self._builds:
            prepared = await self._pool.call(
                operations.prepare,
                source,
                repo_cache,
                tuple(hidden),
                self._max_files,
                on_progress=self._on_progress,
            )
        self._recent[repo_cache, prepared.commit, tuple(hidden)] = prepared
        return prepared

    async def _prune_if_deleted(self, repo_cache: RepositoryCache, prepared: PreparedIndex) -> None:
        if (prepared.index_folder / DELETION_MARKER).exists():
            async with repo_cache.lock():
                await self._pool.call(RepositoryCache.prune, repo_cache)
