"""Reads a file of a local repository at a commit, branch or tag. Nothing is fetched."""

from contextlib import suppress
from dataclasses import dataclass
from os import fsdecode
from pathlib import Path

from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.snapshots.remote import Remote
from app.codesearch.snapshots.snapshot import max_bytes
from app.codesearch.snapshots.work_tree import has_git


@dataclass(frozen=True)
class LocalVersions:
    folder: Path
    """Where the workspace's paths start."""
    newest: str | None = None
    """If given, only this commit and its ancestors are read."""

    def prefix(self) -> str:
        """What leads from the repository's root to the workspace's paths."""
        with suppress(GitError):
            return fsdecode(self._git.run("rev-parse", "--show-prefix")).removesuffix("\n")
        return ""

    def read(self, ref: str, path: str) -> bytes | None:
        """`ref` is a plain name, without revision syntax. `path` starts at the root."""
        git = self._git
        names = (f"refs/remotes/upstream/{ref}", f"refs/remotes/origin/{ref}", ref)
        with suppress(GitError):  # Each command fails if its answer is no.
            if commit := next(filter(None, map(git.commit_id, names)), None):
                if self.newest:
                    git.run("merge-base", "--is-ancestor", commit, self.newest)
                if int(git.run("cat-file", "-s", f"{commit}:{path}")) <= max_bytes(path):
                    return git.run("cat-file", "blob", f"{commit}:{path}")
        return None

    @property
    def _git(self) -> Git:
        return Git(self.folder, as_user=True)


def local_versions(source: Folder | LocalCommit | Remote) -> LocalVersions | None:
    if isinstance(source, LocalCommit):
        return LocalVersions(source.path, newest=source.commit)
    if isinstance(source, Folder) and has_git(source.path):
        return LocalVersions(source.root if source.root and source.paths_from_root else source.path)
    return None
