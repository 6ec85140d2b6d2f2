"""A `Workspace` is an indexed, immutable view of a repository. `Workspaces` opens and caches them.

async with Workspaces(cache_dir) as workspaces, workspaces.local(checkout) as workspace:
    ranking = await workspace.investigate(Query(title="The parser drops comments"))
"""

import asyncio
import hashlib
import os
import posixpath
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Self

from cachetools import LRUCache

from app.codesearch import operations
from app.codesearch.cache import DELETION_MARKER, Cache, RepositoryCache, lock_for_reading
from app.codesearch.disk import explain_disk_errors
from app.codesearch.hidden import HiddenPaths, find_unused
from app.codesearch.history.loader import MAX_SECONDS, HistoryLoader, PendingHistory
from app.codesearch.history.recording import Recorder, recorded
from app.codesearch.index.manifest import PreparedIndex, is_intact
from app.codesearch.operations import Arguments, Result, Texts
from app.codesearch.preparer import Preparer, Source
from app.codesearch.ranking.weights import WEIGHTS
from app.codesearch.results import Companions, FileHistory, Query, Ranking, SkipReason, Symbol, Use
from app.codesearch.slots import Slots
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.snapshots.local_versions import LocalVersions, local_versions
from app.codesearch.snapshots.remote import Remote
from app.codesearch.worker_pool import WorkerPool
from app.codesearch.worker_process import OnProgress
from app.config.server_settings import DEFAULT_HISTORY_COMMITS
from app.errors import Failure

SIZE_LIMIT_BYTES = 10 * 1024**3
MAX_FILES = 300_000
TOP_FILES = 20
MAX_DEPTH = 100
CONCURRENT_READS = min(max(os.cpu_count() or 1, 2), 8)
"""For each account."""
ACCOUNTS_READING = 4
RECENT_SNAPSHOTS = 8
TRIES_IF_DELETED = 3

_NOT_ENTERED: dict[SkipReason | None, str] = {
    SkipReason.SUBMODULE: "a submodule",
    SkipReason.SYMLINK: "a symlink",
}


class Workspace:
    def __init__(
        self,
        prepared: PreparedIndex,
        hidden: HiddenPaths,
        history: PendingHistory,
        pool: WorkerPool,
        take_slot: Callable[[], AbstractAsyncContextManager[None]],
        versions: LocalVersions | None,
    ) -> None:
        self._prepared = prepared
        self._index = prepared.index_folder
        self._hidden = hidden
        self._history = history
        self._pool = pool
        self._take_slot = take_slot
        self.commit = prepared.commit
        """None for a folder without git."""
        self.is_exact = prepared.is_exact
        """False where the files differ from the commit, as in a checkout with edits."""
        self.paths = prepared.paths
        """The files that can be read, sorted."""
        self.coverage = prepared.coverage
        self.versions = versions
        """Reads files at other commits. None unless the repository is on this machine."""
        self.weights = WEIGHTS
        """The benchmark replaces them, to leave a repository out of its own fit."""
        self.recorder: Recorder | None = None
        """Set for a run that may be resumed."""

    def exists(self, path: str) -> bool:
        """Whether the snapshot has this file, even if it was skipped."""
        return bool(self.skip_reason(path)) or _position(self.paths, path) is not None

    def hides(self, path: str) -> bool:
        """Whether the hidden patterns match, even where the snapshot has no such file."""
        return path in self._hidden

    async def unused_hidden_paths(self) -> list[str]:
        """The hidden patterns that match no file."""
        entries, skipped = self._hidden.entries, self._prepared.skipped_paths
        return await self._call(find_unused, entries, skipped) if entries else []

    def skip_reason(self, path: str) -> SkipReason | None:
        position = _position(self._prepared.skipped_paths, path)
        return None if position is None else self._prepared.skip_reasons[position]

    def blob_id(self, path: str) -> str | None:
        if (position := _position(self.paths, path)) is not None:
            return self._prepared.blob_ids[position]
        if (position := _position(self._prepared.skipped_paths, path)) is not None:
            return self._prepared.skipped_blob_ids[position] or None
        return None

    def require_entered(self, folder: str) -> None:
        """Refuse a folder that is, or is inside, a submodule or a link."""
        for each in accumulate(folder.split("/", MAX_DEPTH), posixpath.join):
            if kind := _NOT_ENTERED.get(self.skip_reason(each)):
                raise Failure("file-skipped", f"That path is in {each}, {kind}, which is not read.")

    async def investigate(
        self, query: Query, *, top: int = TOP_FILES, for_prompt: bool = False
    ) -> Ranking:
        async def rank() -> Ranking:
            history = await self._history.get(self.commit), self._hidden.entries
            return await self._call(
                operations.investigate, self._index, *history, query, top, for_prompt, self.weights
            )

        return await recorded(self.recorder, Ranking, (self.commit, query, top, for_prompt), rank)

    async def file_history(self, path: str, *, skip: int, count: int) -> FileHistory:
        """The commits that changed a file or a folder, newest first. It need not exist now."""

        async def look_up() -> FileHistory:
            packed = await self._history.get(self.commit)
            if not packed.commits:
                raise Failure("no-history", packed.note)
            hidden = self._hidden.entries
            return await self._call(operations.file_history, packed, hidden, path, skip, count)

        if self.skip_reason(path) in (SkipReason.HIDDEN, SkipReason.CREDENTIALS):
            self._require_readable(path)
        return await recorded(self.recorder, FileHistory, (self.commit, path, skip, count), look_up)

    async def companions(self, paths: Sequence[str]) -> Companions:
        """The files that have nearly always changed with one of these. They need not exist now."""

        async def look_up() -> Companions:
            packed = await self._history.get(self.commit)
            return await self._call(operations.companions, packed, self._hidden.entries, paths)

        return await recorded(self.recorder, Companions, (self.commit, paths), look_up)

    async def read(self, path: str) -> str:
        self._require_readable(path)
        return await self._call(operations.read, self._index, path)

    async def symbols(self, path: str) -> tuple[Symbol, ...]:
        self._require_readable(path)
        return await self._call(operations.symbols, self._index, path)

    async def definitions(self, name: str) -> tuple[Symbol, ...]:
        """Where `name` or `Parent.name` is defined, source files first."""
        return await self._call(operations.definitions, self._index, name)

    async def uses(
        self, name: str, defined_in: Sequence[str] = (), *, or_field: bool = False
    ) -> tuple[Use, ...] | None:
        """Where code refers to one definition. None if `name` is defined nowhere, or ambiguous.

        Among several definitions, the one in `defined_in` is meant. With `or_field`, it may also be
        a field or a variable that one of those files sets, and then every line that has it counts.
        """
        return await self._call(operations.uses, self._index, name, defined_in, or_field)

    async def find_renamed(self, old: str) -> str | None:
        """The file that is today's version of this text, whatever its name."""
        return await self._call(operations.find_renamed, self._index, old)

    async def find_moved(self, code: str) -> str | None:
        """The only file that has these lines."""
        return await self._call(operations.find_moved, self._index, code)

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

    async def with_index(
        self,
        function: Callable[[Path, tuple[str, ...], *Arguments], Result],
        *arguments: *Arguments,
    ) -> Result:
        """Like `scan`, but `function` gets the index's folder and the hidden patterns."""
        return await self._call(function, self._index, self._hidden.entries, *arguments)

    async def _call(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        async with self._take_slot():
            return await self._pool.call(function, *arguments)

    def _require_readable(self, path: str) -> None:
        if reason := self.skip_reason(path):
            raise Failure("file-skipped", f"{path} is among the files that are not read: {reason}.")
        if _position(self.paths, path) is None:
            self.require_entered(path)
            raise Failure("no-such-file", f"The repository has no file {path}.")


def _position(paths: Sequence[str], path: str) -> int | None:
    position = bisect_left(paths, path)
    return position if path in paths[position : position + 1] else None


class Workspaces:
    """Opens workspaces. Files that match the `hidden` gitignore patterns are only counted."""

    def __init__(
        self,
        cache_dir: Path,
        *,
        size_limit_bytes: int = SIZE_LIMIT_BYTES,
        max_files: int = MAX_FILES,
        history_commits: int = DEFAULT_HISTORY_COMMITS,
        history_seconds: float = MAX_SECONDS,
        on_progress: OnProgress | None = None,
    ) -> None:
        self._cache = Cache(cache_dir.absolute(), size_limit_bytes)
        self._pool = WorkerPool(idle_limit=CONCURRENT_READS)
        self._recent: LRUCache[
            tuple[RepositoryCache, str | None, tuple[str, ...]], PreparedIndex
        ] = LRUCache(RECENT_SNAPSHOTS)
        self._preparer = Preparer(self._pool, max_files, on_progress)
        self._histories = HistoryLoader(self._cache, self._pool, history_commits, history_seconds)
        self._reads = Slots(per_account=CONCURRENT_READS, accounts=ACCOUNTS_READING)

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
        return self._open(self._remote_cache(repository_id), source, tuple(hidden))

    def local(
        self, folder: Folder | Path | str, *, hidden: Sequence[str] = ()
    ) -> AbstractAsyncContextManager[Workspace]:
        source = folder if isinstance(folder, Folder) else Folder(Path(folder).resolve())
        return self._open(self._local_cache("folder", source.path), source, tuple(hidden))

    def local_commit(
        self, repository: Path, commit: str, *, hidden: Sequence[str] = ()
    ) -> AbstractAsyncContextManager[Workspace]:
        """One commit of a checkout or a bare repository, whatever is checked out there."""
        source = LocalCommit(repository.resolve(), commit)
        return self._open(self._local_cache("commits", source.path), source, tuple(hidden))

    async def forget(self, repository_id: int) -> None:
        repo_cache = self._remote_cache(repository_id)
        for part in (repo_cache, repo_cache.history):
            async with part.lock():
                await self._pool.call(RepositoryCache.forget, part)

    def _remote_cache(self, repository_id: int) -> RepositoryCache:
        return self._cache.repo_cache(f"repository-{repository_id}")

    def _local_cache(self, kind: str, path: Path) -> RepositoryCache:
        name = hashlib.sha256(os.fsencode(path)).hexdigest()[:24]
        return self._cache.repo_cache(f"{kind}-{name}")

    @asynccontextmanager
    async def _open(
        self, repo_cache: RepositoryCache, source: Source, hidden: tuple[str, ...]
    ) -> AsyncIterator[Workspace]:
        hidden_paths = await asyncio.to_thread(HiddenPaths, hidden)
        take_slot = partial(self._reads.take, source.account)
        history = PendingHistory(partial(self._histories.load, source, repo_cache.history))
        async with AsyncExitStack() as stack:
            stack.push_async_callback(history.cancel)
            if isinstance(source, Remote) and source.commit:
                history.start(source.commit)  # It is fetched while the index is built.
            try:
                prepared, is_new = await self._acquire(repo_cache, source, hidden, stack)
            except Failure:
                await self._evict(source)  # What was fetched counts, and a second try needs room.
                raise
            if is_new:
                await self._evict(source)
            versions = local_versions(source)
            yield Workspace(prepared, hidden_paths, history, self._pool, take_slot, versions)

    async def _acquire(
        self,
        repo_cache: RepositoryCache,
        source: Source,
        hidden: tuple[str, ...],
        stack: AsyncExitStack,
    ) -> tuple[PreparedIndex, bool]:
        """The index, which is kept until `stack` closes, and whether the cache may have grown."""
        tries_left = TRIES_IF_DELETED
        while True:
            async with repo_cache.lock() as lock:
                try:
                    recent = await self._find_recent(repo_cache, source, hidden)
                    prepared = recent or await self._preparer.prepare(source, lock, hidden)
                    self._keep(prepared, repo_cache, stack)
                except Exception:
                    tries_left -= 1
                    if lock.is_held() or not tries_left:
                        raise
                else:
                    self._recent[repo_cache, prepared.commit, hidden] = prepared
                    return prepared, recent is None

    async def _find_recent(
        self, repo_cache: RepositoryCache, source: Source, hidden: tuple[str, ...]
    ) -> PreparedIndex | None:
        """The index of a commit that was opened recently. Reusing it needs no git and no worker."""
        commit = source.commit if isinstance(source, Remote) else None
        prepared = self._recent.get((repo_cache, commit, hidden)) if commit else None
        if prepared is None or not await asyncio.to_thread(is_intact, prepared.index_folder):
            return None
        return prepared

    def _keep(
        self, prepared: PreparedIndex, repo_cache: RepositoryCache, stack: AsyncExitStack
    ) -> None:
        with explain_disk_errors():
            repo_cache.mark_used(prepared.index_folder)
            stack.push_async_callback(self._prune_if_deleted, repo_cache, prepared)
            stack.enter_context(lock_for_reading(prepared.index_folder))

    async def _evict(self, source: Source) -> None:
        async with self._reads.take(source.account):
            await self._pool.call(Cache.evict, self._cache)

    async def _prune_if_deleted(self, repo_cache: RepositoryCache, prepared: PreparedIndex) -> None:
        if (prepared.index_folder / DELETION_MARKER).exists():
            async with repo_cache.lock():
                await self._pool.call(RepositoryCache.prune, repo_cache)
