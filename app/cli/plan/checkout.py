"""The git checkout around a folder, and the repositories that its remotes name."""

import re
from contextlib import suppress
from dataclasses import dataclass
from os import fsdecode
from pathlib import Path

from app.codesearch.snapshots.git import Git, GitError
from app.config.server_settings import CacheSettings
from app.investigation.issue_access import REPOSITORY_NAME

# The host is not compared: an SSH alias, or a mirror, may have any name.
_ADDRESS = re.compile(
    rf"(?:(?:https?|ssh|git|git\+ssh)://[^/]+/|[^/:]{{2,}}:/?)({REPOSITORY_NAME})", re.ASCII
)


@dataclass(frozen=True)
class Checkout:
    root: Path
    remotes: dict[str, str]
    """`owner/repo`, by the name of the remote."""

    def may_hold(self, repository: str) -> bool:
        """True of a fork too, which keeps the name, and of a checkout that names no remote."""
        names = {_without_owner(remote) for remote in self.remotes.values()}
        return not names or _without_owner(repository) in names


def find_checkout(folder: Path) -> Checkout | None:
    git = Git(folder)
    try:
        root = fsdecode(git.run("rev-parse", "--show-toplevel")).removesuffix("\n")
    except GitError:
        return None
    return Checkout(Path(root), _remotes(git))


def cache_settings() -> CacheSettings:
    """A checkout's `.env` may not place the cache, since git obeys any configuration there."""
    return CacheSettings.load_without_file() if find_checkout(Path()) else CacheSettings.load()


def repository_at(address: str) -> str | None:
    """`owner/repo` from an SSH or HTTPS address."""
    found = _ADDRESS.fullmatch(address.strip().rstrip("/").removesuffix(".git"))
    return found[1] if found else None


def _remotes(git: Git) -> dict[str, str]:
    listing = ""
    with suppress(GitError):  # Git fails where there is nothing to list.
        listing = fsdecode(git.run("config", "--get-regexp", r"^remote\..*\.url$"))
    remotes: dict[str, str] = {}
    for name, address in re.findall(r"^remote\.(\S+)\.url (.*)", listing, re.MULTILINE):
        if repository := repository_at(address):
            remotes.setdefault(name, repository)
    return remotes


def _without_owner(repository: str) -> str:
    return repository.partition("/")[2].lower()
