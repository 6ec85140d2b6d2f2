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
from typing import ClassVar

from app.codesearch.hidden import HiddenPaths
from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import (
    MAX_FILE_BYTES,
    FileEntry,
    Snapshot,
    printable_path,
    too_many_files,
)
from app.codesearch.snapshots.work_tree import WorkTree, has_git
from app.errors import Failure

TOOL_FOLDERS = {b".git", b".hg", b".svn", b"node_modules", b"__pycache__", b".tox"}
TOOL_MARKERS = {b"pyvenv.cfg", b"CACHEDIR.TAG"}
# A file changed this recently could change again within the same timestamp, so its id is not
# cached.
SETTLING_NANOSECONDS = 2_000_000_000


@dataclass(frozen=True)
class Folder:
    path: Path
    root: Path | None = None
    """The repository's root, if `path` is below it. The policy's patterns start there."""
    paths_from_root: bool = True
    """If false, or if git does not list the folder, the snapshot's paths start at `path`."""
    own_hidden: tuple[str, ...] = ()
    """The hidden paths of a second policy, which is in `path` itself."""

    account: ClassVar[str] = "local"

    def snapshot(self, scratch: Path, max_files: int) -> Snapshot:
        names, tree = list_files(self.path, max_files)
        root = self.root or self.path
        prefix = b"".join(os.fsencode(part) + b"/" for part in self.path.relative_to(root).parts)
        start, lead = (root, prefix) if tree and self.paths_from_root else (self.path, b"")
        files = _Files(os.fsencode(start), [lead + n for n in names], scratch / "blob-ids.json")
        entries = self._hide_own(files.entries(), printable_path(lead))
        if not entries:
            raise Failure("empty-repository", f"{self.path} holds no files.")
        commit = tree.git.commit_id("HEAD") if tree else None
        is_exact = bool(tree and commit and start == tree.root() and tree.is_clean())
        omitted = printable_path(prefix.removeprefix(lead))
        return Snapshot(entries, files.contents, commit, is_exact, omitted)

    def _hide_own(self, entries: list[FileEntry], lead: str) -> list[FileEntry]:
        hidden = HiddenPaths(self.own_hidden)
        return [
            entry._replace(skip=SkipReason.HIDDEN)
            if entry.path.removeprefix(lead) in hidden
            else entry
            for entry in entries
        ]


def list_files(folder: Path, max_files: int) -> tuple[list[bytes], WorkTree | None]:
    """The names of the files below a folder, and the checkout that listed them, if one did."""
    if not folder.is_dir():
        raise Failure("no-such-folder", f"{folder} is not a folder.")
    tree = WorkTree(folder) if has_git(folder) else None
    listed = tree.files() if tree else []
    # A folder that is ignored as a whole is no part of the checkout, and was asked for by name.
    if tree and not listed and folder != tree.root() and tree.is_ignored():
        tree = None
    names = list(islice(listed if tree else _walk(os.fsencode(folder)), max_files + 1))
    if len(names) > max_files:
        raise too_many_files(max_files)
    return names, tree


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
            if skip:
                return FileEntry(path, "", skip)
            return FileEntry(path, self._blob_id_of(path, status), size=status.st_size)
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
