"""Folders and git repositories with given files, and a look at the processes left behind."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

from app.codesearch.cache import Cache
from app.codesearch.index.prepare import prepare
from app.codesearch.index.reader import open_index
from app.codesearch.snapshots.folder import Folder


def write(folder, files):
    """A content of None deletes the file."""
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            file.unlink()
        else:
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def git(folder, *arguments, stdin=None):
    identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.check_output(command, env=environment, text=True, input=stdin).strip()


def commit(folder, files, message="Change"):
    folder.mkdir(exist_ok=True)
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(write(folder, files), "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", message)
    return git(folder, "rev-parse", "HEAD")


def commit_copies(folder, files, size=10, name_length=8):
    """Add copies of one file, by the hundred. Git stores them in three objects, so it is quick."""

    def tree(kind, target, count):
        lines = (f"{kind} {target}\t{n:0{name_length}}.py\n" for n in range(count))
        return git(folder, "mktree", stdin="".join(lines))

    blob = git(folder, "hash-object", "-w", "--stdin", stdin="fetch = 1\n".ljust(size, "\n"))
    copies = tree("040000 tree", tree("100644 blob", blob, 100), files // 100)
    listing = f"{git(folder, 'ls-tree', 'HEAD')}\n040000 tree {copies}\tcopies\n"
    root = git(folder, "mktree", stdin=listing)
    head = git(folder, "commit-tree", root, "-p", "HEAD", "-m", "Copy")
    git(folder, "update-ref", "HEAD", head)
    return head


def index_of(tmp_path, files):
    """Built in this process, for tests of what a worker does."""
    repo_cache = Cache(tmp_path / "cache", 1 << 30).repo_cache("folder")
    prepared = prepare(Folder(write(tmp_path / "project", files)), repo_cache, (), 1000)
    return open_index(prepared.index_folder)


def command_lines():
    """Of each running process, by its id."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if line := (process / "cmdline").read_bytes():
                found[int(process.name)] = line.decode(errors="replace")
    return found
