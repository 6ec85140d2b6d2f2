"""One commit of a local repository, read from its objects. Nothing in the repository changes."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.snapshot import Snapshot
from app.errors import Failure


@dataclass(frozen=True)
class LocalCommit:
    path: Path
    """A checkout or a bare repository."""
    commit: str

    account: ClassVar[str] = "local"

    def snapshot(self, scratch: Path, max_files: int) -> Snapshot:
        git = Git(self.path, as_user=True)
        commit = git.commit_id(self.commit)
        if commit is None:
            raise Failure("no-such-commit", f"{self.path} has no commit {self.commit[:12]}.")
        try:
            entries = git.partial_tree(commit, max_files)
        except GitError:
            message = f"{self.path} lacks the list of files of commit {commit[:12]}."
            raise Failure("missing-objects", message) from None
        if not entries:
            raise Failure("empty-repository", f"Commit {commit[:12]} holds no files.")
        return Snapshot(entries, git.blobs, commit, is_exact=True)
