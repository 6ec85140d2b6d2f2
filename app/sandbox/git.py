"""Real bare git repositories, read and written with git's plumbing, and filled from a folder."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

AUTHOR_NAME = "maintainer"
AUTHOR_EMAIL = "maintainer@example.com"
_LISTING = ("ls-files", "-z", "--others", "--exclude-standard", "--exclude=__pycache__")


class GitFailed(OSError):
    """Git exited with an error. The message quotes its output."""


@dataclass(frozen=True)
class Symlink:
    target: str


Files = Mapping[str, str | bytes | Symlink | None]
"""Content by path. None deletes the file."""


@dataclass(frozen=True)
class Entry:
    path: str
    type: str
    sha: str
    size: int


@dataclass(frozen=True)
class Commit:
    sha: str
    tree: str
    parents: list[str]
    time: int
    message: str


class BareRepository:
    def __init__(self, path: Path, default_branch: str) -> None:
        self.path = path
        self.default_branch = default_branch
        self.branches: dict[str, str] = {}
        self._git("init", "--bare", "--template=", f"--initial-branch={default_branch}")

    def commit(self, files: Files, message: str, branch: str, time: int) -> str:
        parent = self.branches.get(branch) or self.branches.get(self.default_branch)
        script = [
            f"commit refs/heads/{branch}\nmark :1\n".encode(),
            f"committer {AUTHOR_NAME} <{AUTHOR_EMAIL}> {time} +0000\n".encode(),
            _data(message.encode()),
            f"from {parent}\n".encode() if parent else b"",
            *(_change(path, content) for path, content in files.items()),
            b"\nget-mark :1\n",
        ]
        sha = self._git("fast-import", "--quiet", stdin=b"".join(script)).decode().strip()
        self.branches[branch] = sha
        return sha

    def resolve(self, ref: str) -> Commit | None:
        if not ref.isprintable() or any(sign in ref for sign in " :^~@") or ".." in ref:
            return None  # The API does not accept git's revision syntax.
        layout = "--format=%H%n%T%n%P%n%ct%n%B"
        try:
            found = self._git("log", "-1", layout, "--end-of-options", f"{ref}^{{commit}}", "--")
        except GitFailed:
            return None
        sha, tree, parents, time, message = found.decode().split("\n", 4)
        return Commit(sha, tree, parents.split(), int(time), message.strip())

    def entry(self, commit: Commit, path: str) -> Entry | None:
        if not path:
            return Entry("", "tree", commit.tree, 0)
        if "\0" in path or {"", ".", ".."} & set(path.split("/")):
            return None
        return next(iter(self._list(commit.sha, "--", path)), None)

    def children(self, commit: Commit, folder: str) -> list[Entry]:
        return self._list(commit.sha, "--", f"{folder}/" if folder else ".")

    def read(self, entry: Entry) -> bytes:
        return self._git("cat-file", "blob", entry.sha)

    def upload_pack(self, protocol: str, request: bytes | None) -> bytes:
        """Answer one smart HTTP request. If `request` is None, advertise the refs."""
        command = ["git", "-c", "uploadpack.allowAnySHA1InWant=true"]
        command += ["-c", "uploadpack.allowFilter=true", "upload-pack", "--stateless-rpc"]
        command += ["--advertise-refs", "."] if request is None else ["."]
        environment = {**_environment(), "GIT_PROTOCOL": protocol}
        # The exit status is ignored, because git reports a bad request in its output.
        return subprocess.run(
            command, input=request or b"", capture_output=True, cwd=self.path, env=environment
        ).stdout

    def _list(self, *arguments: str) -> list[Entry]:
        listing = self._git("--literal-pathspecs", "ls-tree", "-z", "--long", *arguments)
        return [_entry(line) for line in listing.decode(errors="replace").split("\0") if line]

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return run_git(self.path.parent, f"--git-dir={self.path}", *arguments, stdin=stdin)


def run_git(cwd: Path, *arguments: str, stdin: bytes = b"", isolated: bool = True) -> bytes:
    """Run git. If `isolated`, the system's and the user's git configuration are ignored."""
    command = ["git", "-c", "core.fsync=none", "-c", "core.fsmonitor=false", *arguments]
    environment = _environment(isolated=isolated)
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=environment)
    if done.returncode:
        raise GitFailed(f"git failed in {cwd}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _environment(*, isolated: bool = True) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    no_settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return kept | no_settings if isolated else kept


def _entry(line: str) -> Entry:
    details, _, path = line.partition("\t")
    _mode, kind, sha, size = details.split()
    return Entry(path, kind, sha, int(size) if size.isdigit() else 0)


def _change(path: str, content: str | bytes | Symlink | None) -> bytes:
    quoted = b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path))
    if content is None:
        return b"D %s\n" % quoted
    if isinstance(content, Symlink):
        return b"M 120000 inline %s\n" % quoted + _data(os.fsencode(content.target))
    data = content.encode() if isinstance(content, str) else content
    return b"M 100644 inline %s\n" % quoted + _data(data)


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)


def files_in(folder: Path, scratch: BareRepository) -> Files:
    """Read the files that git would commit, so an ignored `.env` stays out. Raises `OSError`."""
    folder = folder.resolve()
    listing = _in_checkout(folder) or run_git(
        folder, f"--git-dir={scratch.path}", "--work-tree=.", *_LISTING
    )
    paths = {name: folder / name for name in os.fsdecode(listing).split("\0") if name}
    return {
        name: Symlink(str(path.readlink())) if path.is_symlink() else path.read_bytes()
        for name, path in paths.items()
        if (path.is_symlink() or path.is_file()) and path.parent.resolve() == path.parent
    }


def _in_checkout(folder: Path) -> bytes:
    """List the folder's files. Empty outside a checkout, or if git ignores the whole folder."""
    try:
        return run_git(folder, *_LISTING, "--cached", isolated=False)
    except GitFailed:
        if (folder / ".git").exists():
            raise
        return b""
