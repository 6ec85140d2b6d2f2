"""A folder on disk as the files of a commit."""

import os
from pathlib import Path

from app.sandbox.git import BareRepository, Files, GitFailed, Symlink, run_git

_LISTING = ("ls-files", "-z", "--others", "--exclude-standard", "--exclude=__pycache__")


def files_in(folder: Path, scratch: BareRepository) -> Files:
    """What git would commit, so that an ignored `.env` stays out. Raises `OSError`."""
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
    """Empty outside a checkout, and in a folder that it ignores whole, such as site-packages."""
    try:
        return run_git(folder, *_LISTING, "--cached", isolated=False)
    except GitFailed:
        if (folder / ".git").exists():
            raise
        return b""
