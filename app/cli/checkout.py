"""The local git checkout, and the cache in which the command line indexes code."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass
from os import fsdecode
from pathlib import Path

from app.cli.terminal import print_note
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.worker_process import IndexProgress
from app.codesearch.workspace import Workspaces
from app.config.server_settings import CacheSettings
from app.investigation.issue_access import REPOSITORY_NAME

SECONDS_BETWEEN_REPORTS = 1.0


# Any host is accepted, because an SSH alias or a mirror can have any name.
_ADDRESS = re.compile(
    rf"(?:(?:https?|ssh|git|git\+ssh)://[^/]+/|[^/:]{{2,}}:/?)({REPOSITORY_NAME})", re.ASCII
)


@dataclass(frozen=True)
class Checkout:
    root: Path
    remotes: dict[str, str]
    """`owner/repo`, by the name of the remote."""

    def may_contain(self, repository: str) -> bool:
        """Whether this may be a checkout of `repository` or of a fork.

        True if it has no remotes.
        """
        names = {_without_owner(remote) for remote in self.remotes.values()}
        return not names or _without_owner(repository) in names


def find_checkout(folder: Path) -> Checkout | None:
    git = Git(folder)
    try:
        root = fsdecode(git.run("rev-parse", "--show-toplevel")).removesuffix("\n")
    except GitError:
        return None
    return Checkout(Path(root), _remotes(git))


def make_workspaces(*, show_progress: bool = True) -> Workspaces:
    cache = _cache_settings()
    return Workspaces(
        cache.cache_dir,
        size_limit_bytes=cache.cache_megabytes << 20,
        on_progress=IndexingReporter() if show_progress else None,
    )


def _cache_settings() -> CacheSettings:
    """Read the cache's settings, ignoring `.env` inside a checkout.

    Git obeys configuration files in the cache, so someone else's `.env` must not choose its place.
    """
    return CacheSettings.load_without_file() if find_checkout(Path()) else CacheSettings.load()


def parse_remote_url(address: str) -> str | None:
    """`owner/repo` from an SSH or HTTPS address."""
    found = _ADDRESS.fullmatch(address.strip().rstrip("/").removesuffix(".git"))
    return found[1] if found else None


def _remotes(git: Git) -> dict[str, str]:
    listing = ""
    with suppress(GitError):  # Git exits with an error when there are no remotes.
        listing = fsdecode(git.run("config", "--get-regexp", r"^remote\..*\.url$"))
    remotes: dict[str, str] = {}
    for name, address in re.findall(r"^remote\.(\S+)\.url (.*)", listing, re.MULTILINE):
        if repository := parse_remote_url(address):
            remotes.setdefault(name, repository)
    return remotes


def _without_owner(repository: str) -> str:
    return repository.partition("/")[2].lower()


class IndexingReporter:
    """Prints at most one line a second, and nothing in the first second."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, progress: IndexProgress) -> None:
        if time.monotonic() - self._last >= SECONDS_BETWEEN_REPORTS:
            self._last = time.monotonic()
            print_note(f"Indexing: {progress.done:,} of {progress.total:,} files")
