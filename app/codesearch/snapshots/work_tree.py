"""A person's checkout, seen as their own git sees it. Nothing that it configures is run."""

import os
from contextlib import suppress
from pathlib import Path

from app.codesearch.snapshots.git import Git, GitError
from app.errors import Failure


def has_git(folder: Path) -> bool:
    """Whether git would find a repository here or above, even one that it refuses to use."""
    folder = folder.resolve()
    for parent in (folder, *folder.parents):
        if _is_git_marker(parent / ".git"):
            return True
        if os.path.ismount(parent):
            break
    return False


def _is_git_marker(marker: Path) -> bool:
    try:
        return marker.is_file() or any((marker / name).exists() for name in ("HEAD", "config"))
    except PermissionError:
        return os.path.lexists(marker)


class WorkTree:
    """Git's view from one folder. If git refuses, so does this: ignored files would be unknown."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.git = Git(folder, as_user=True)

    def root(self) -> Path:
        root = Path(os.fsdecode(self._run("rev-parse", "--show-toplevel")).removesuffix("\n"))
        if not self._folder.resolve().is_relative_to(root):
            raise self._refusal(f"its `core.worktree` is another folder, {root}")
        return root

    def files(self) -> list[bytes]:
        """Tracked files, and new ones that are not ignored."""
        listing = self._run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return [name.rstrip(b"/") for name in listing.split(b"\0") if name.strip(b"./")]

    def untracked(self, pattern: str) -> list[bytes]:
        """The new files that match, and that are not ignored."""
        listing = self._run("ls-files", "-z", "--others", "--exclude-standard", "--", pattern)
        return listing.split(b"\0")[:-1]

    def is_ignored(self) -> bool:
        with suppress(GitError):  # Git exits with an error if it is not.
            return bool(self.git.run("check-ignore", "."))
        return False

    def no_filters(self) -> dict[str, str]:
        """Settings that switch off each filter program, which git would run to compare a file."""
        names = b""
        with suppress(GitError):  # Git exits with an error if there are none.
            names = self.git.run("config", "-z", "--name-only", "--get-regexp", r"^filter\.")
        return {os.fsdecode(name): "" for name in names.split(b"\0") if name}

    def is_clean(self) -> bool:
        options = ("--porcelain", "--untracked-files=normal", "--ignore-submodules=all")
        with suppress(GitError):
            git = Git(self._folder, self.no_filters(), as_user=True)
            return not git.run("--no-optional-locks", "status", *options, "--no-renames", ".")
        return False

    def _run(self, *arguments: str) -> bytes:
        try:
            return self.git.run(*arguments)
        except GitError as error:
            raise self._refusal(" ".join(str(error).removeprefix("fatal: ").split())) from None

    def _refusal(self, cause: str) -> Failure:
        return Failure("git-refused", f"Git cannot read the checkout at {self._folder}: {cause}")
