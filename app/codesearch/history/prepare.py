"""Gets a pinned commit's history from git, reading only the commits that are not yet stored."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from app.codesearch.cache import RepositoryCache
from app.codesearch.history import store
from app.codesearch.history.commits import list_commits, pack, read_history, unpack
from app.codesearch.history.packed import HistoryGap, PackedHistory, Scope
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.snapshots.remote import Remote
from app.codesearch.snapshots.snapshot import printable_path
from app.codesearch.snapshots.work_tree import WorkTree

# A depth counts generations. In a project that merges, this many can hold thousands of commits.
FIRST_DEPTH = 250
DEPTH_SETTING = "groundplan.depth"


def fetch_history(
    remote: Remote, commit: str, cache: RepositoryCache, limit: int
) -> PackedHistory | HistoryGap:
    for _ in range(2):
        try:
            _fetch(remote, commit, cache.source, limit)
            packed = _read(Git(cache.source), commit, cache, limit)
        except GitError:
            shutil.rmtree(cache.source, ignore_errors=True)  # It may be damaged: start afresh.
        else:
            store.save(cache, store.folder_for(cache, commit, limit), packed)
            return PackedHistory(packed)
    return HistoryGap.FETCH_FAILED


def read_local_history(
    source: Folder | LocalCommit, commit: str, cache: RepositoryCache, limit: int
) -> PackedHistory | HistoryGap:
    """Never fetches, and changes nothing in the repository."""
    root = WorkTree(source.path).root() if isinstance(source, Folder) else source.path
    git = Git(root, as_user=True)
    try:
        boundary = _shallow_boundary(git, root)
        folder = store.folder_for(cache, commit, limit, boundary)
        if packed := store.load(folder):
            cache.mark_used(folder)
        else:
            store.save(cache, folder, packed := _read(git, commit, cache, limit))
        is_cut = bool(boundary and boundary.intersection(list_commits(git, commit, limit)))
    except GitError:
        return HistoryGap.UNREADABLE
    if is_cut and not unpack(packed):
        return HistoryGap.SHALLOW
    note = f"Older commits were not read: {HistoryGap.SHALLOW}." if is_cut else ""
    return PackedHistory(packed, note, _scope(source, root))


def _fetch(remote: Remote, commit: str, folder: Path, limit: int) -> None:
    """Deepen until the newest `limit` commits are there.

    The depth is kept, since a shallower fetch would discard what the next one must fetch again.
    """
    git = remote.open_cache(folder)
    kept = int(git.run("config", "--default=0", "--get", DEPTH_SETTING))
    depth = max(kept, min(FIRST_DEPTH, limit + 1))
    while True:
        remote.fetch_without_blobs(git, commit, depth)
        newest = list_commits(Git(folder), commit, limit)
        if depth > limit or _shallow_boundary(git, folder).isdisjoint(newest):
            break
        depth = min(max(depth * (limit + 1) // len(newest), depth * 3 // 2), limit + 1)
    git.run("config", DEPTH_SETTING, str(depth))


def _read(git: Git, commit: str, cache: RepositoryCache, limit: int) -> bytes:
    known = {old.id: old for old in unpack(store.load_latest(cache) or b"")}
    return pack(read_history(git, commit, limit, known))


def _shallow_boundary(git: Git, folder: Path) -> set[str]:
    """The commits whose parents are missing."""
    name = git.run("rev-parse", "--git-path", "shallow").removesuffix(b"\n")
    with suppress(FileNotFoundError):
        return set((folder / os.fsdecode(name)).read_text().split())
    return set()


def _scope(source: Folder | LocalCommit, root: Path) -> Scope:
    if isinstance(source, LocalCommit):
        return Scope()

    def from_root(folder: Path) -> str:
        parts = folder.relative_to(root).parts
        return "".join(f"{printable_path(os.fsencode(part))}/" for part in parts)

    folder, policy_root = from_root(source.path), from_root(source.root or source.path)
    start = policy_root if source.paths_from_root else folder
    return Scope(folder, start, policy_root, source.own_hidden)
