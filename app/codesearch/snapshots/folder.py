"""A local folder as a snapshot: what git would commit, or else everything in it."""

import hashlib
import json
import os
import stat
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from app.codesearch.results import SkipReason
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.snapshot import (
    MAX_FILE_BYTES,
    FileEntry,
    Snapshot,
    printable_path,
    too_many_files,
)
from app.errors import Failure

TOOL_FOLDERS = {b".git", b".hg", b".svn", b"node_modules", b"__pycache__", b".tox"}
TOOL_MARKERS = {b"pyvenv.cfg", b"CACHEDIR.TAG"}
# A file changed this recently could change again within the same timestamp, so its id is not
# cached.
SETTLING_NANOSECONDS = 2_000_000_000


@dataclass(frozen=True)
class Folder:
    path: Path

    def snapshot(self, scratch: Path, max_files: int) -> Snapshot:
        if not self.path.is_dir():
            raise Failure("no-such-folder", f"{self.path} is not a folder.")
        root, git = os.fsencode(self.path), Git(self.path)
        listed = _list_with_git(git)
        names = list(islice(listed or _walk(root), max_files + 1))
        if len(names) > max_files:
            raise too_many_files(max_files)
        files = _Files(root, names, scratch / "blob-ids.json")
        entries = files.entries()
        if not entries:
            raise Failure("empty-repository", f"{self.path} holds no files.")
        commit = git.commit_id("HEAD") if listed else None
        is_exact = commit is not None and _is_checkout_of(git, commit, entries, max_files)
        return Snapshot(entries, files.contents, commit, is_exact)


class _Files:
    """Computes git blob ids for files, and caches them so that only changed files are opened."""

    def __init__(self, root: bytes, names: Sequence[bytes], id_file: Path) -> None:
        self._root = root + b"/"
        self._names = {printable_path(name): name for name in names}
        self._id_file = id_file
        self._cached_ids = _load_ids(id_file)
        self._stable_ids: dict[str, str] = {}
        self._stable_before = time.time_ns() - SETTLING_NANOSECONDS
        self._real_folders = {b"": True}

    def entries(self) -> list[FileEntry]:
        entries = [entry for path in self._names if (entry := self._entry(path))]
        if self._stable_ids != self._cached_ids:
            self._id_file.parent.mkdir(parents=True, exist_ok=True)
            self._id_file.write_text(json.dumps(self._stable_ids))
        return entries

    def contents(self, entries: Sequence[FileEntry]) -> Iterator[bytes]:
        for entry in entries:
            content = None
            with suppress(OSError):
                content = self._read(entry.path)
            if content is None or _blob_id(content) != entry.blob_id:
                raise Failure("folder-changed", f"{entry.path} changed while it was being read.")
            yield content

    def _entry(self, path: str) -> FileEntry | None:
        name = self._names[path]
        try:
            if not self._is_real_folder(name.rpartition(b"/")[0]):
                return None
            status = os.lstat(self._root + name)
            skip = _skip_reason(status)
            if skip is SkipReason.SUBMODULE and not os.access(self._root + name, os.R_OK):
                skip = SkipReason.UNREADABLE
            return FileEntry(path, "" if skip else self._blob_id_of(path, status), skip)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return FileEntry(path, "", SkipReason.UNREADABLE)

    def _is_real_folder(self, name: bytes) -> bool:
        """Git still lists the files of a folder that has been replaced by a link."""
        if name not in self._real_folders:
            is_folder = stat.S_ISDIR(os.lstat(self._root + name).st_mode)
            self._real_folders[name] = is_folder and self._is_real_folder(name.rpartition(b"/")[0])
        return self._real_folders[name]

    def _blob_id_of(self, path: str, status: os.stat_result) -> str:
        stamp = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {path}"
        blob_id = self._cached_ids.get(stamp) or _blob_id(self._read(path))
        if status.st_ctime_ns < self._stable_before:
            self._stable_ids[stamp] = blob_id
        return blob_id

    def _read(self, path: str) -> bytes:
        descriptor = os.open(self._root + self._names[path], os.O_RDONLY | os.O_NOFOLLOW)
        with os.fdopen(descriptor, "rb", buffering=0) as file:
            return file.readall()


def _load_ids(id_file: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(id_file.read_bytes()))
    return {}


def _blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def _skip_reason(status: os.stat_result) -> SkipReason | None:
    if stat.S_ISREG(status.st_mode):
        return SkipReason.TOO_LARGE if status.st_size > MAX_FILE_BYTES else None
    if stat.S_ISLNK(status.st_mode):
        return SkipReason.SYMLINK
    return SkipReason.SUBMODULE if stat.S_ISDIR(status.st_mode) else SkipReason.UNREADABLE


def _list_with_git(git: Git) -> list[bytes]:
    """Tracked files and new ones that are not ignored; nothing outside a checkout."""
    with suppress(GitError, Failure):
        listing = git.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [name.rstrip(b"/") for name in listing.split(b"\0") if name.strip(b"./")]
    return []


def _walk(root: bytes, prefix: bytes = b"") -> Iterator[bytes]:
    try:
        with os.scandir(root + b"/" + prefix) as listing:
            children = {child.name: child.is_dir(follow_symlinks=False) for child in listing}
    except OSError:
        yield from [prefix.rstrip(b"/")] if prefix else []  # To be counted as unreadable.
        return
    if prefix and not TOOL_MARKERS.isdisjoint(children):
        return
    for name, is_folder in children.items():
        if name not in TOOL_FOLDERS:
            yield from _walk(root, prefix + name + b"/") if is_folder else [prefix + name]


def _is_checkout_of(git: Git, commit: str, entries: Sequence[FileEntry], max_files: int) -> bool:
    """Compare the files with the commit. `git status` would run the checkout's filter programs."""
    with suppress(GitError, Failure):
        at_top = not git.run("rev-parse", "--show-prefix").strip()
        return at_top and _comparable(git.tree(commit, max_files)) == _comparable(entries)
    return False


def _comparable(entries: Sequence[FileEntry]) -> dict[str, str]:
    return {entry.path: entry.skip or entry.blob_id for entry in entries}
