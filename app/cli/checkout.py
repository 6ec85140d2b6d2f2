"""The local git checkout, and the cache in which the command line indexes code."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from os import fsdecode
from os.path import lexists
from pathlib import Path

from app.cli.terminal import print_note
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.work_tree import WorkTree, has_git
from app.codesearch.worker_process import IndexProgress
from app.codesearch.workspace import Workspaces
from app.config.policy.load import POLICY_PATHS, folder_reader, load_policy
from app.config.policy.model import Policy
from app.config.server_settings import CacheSettings, HistorySettings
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
    chosen: str | None = None
    """The repository that was chosen with `gh repo set-default`."""

    @property
    def upstream(self) -> str | None:
        """The repository that `origin` seems to be a fork of."""
        origin = self.remotes.get("origin", "").lower()
        namesakes = (
            r for r in self.remotes.values() if _without_owner(r) == _without_owner(origin)
        )
        candidates = (self.remotes.get("upstream"), *namesakes)
        return next((each for each in candidates if each and each.lower() != origin), None)

    def may_contain(self, repository: str) -> bool:
        """Whether this may be a checkout of `repository` or of a fork.

        True if it has no remotes.
        """
        names = {_without_owner(each) for each in (*self.remotes.values(), self.chosen) if each}
        return not names or _without_owner(repository) in names


def find_checkout(folder: Path) -> Checkout | None:
    """Raises a `Failure` where there is a checkout that git refuses to read."""
    if not has_git(folder):
        return None
    tree = WorkTree(folder.resolve())
    root, remotes = tree.root(), read_remotes(tree.git)
    return Checkout(root, remotes, _chosen_by_gh(tree.git, remotes))


async def read_local_policy(path: Path) -> tuple[Folder, Policy]:
    """The policy of the repository that a folder is in, and the folder's place in it."""
    path = await asyncio.to_thread(path.resolve)
    root = await asyncio.to_thread(_find_policy_root, path)
    policy = await load_policy(folder_reader(root))
    own = await load_policy(folder_reader(path)) if path != root else None
    return Folder(path, root, own_hidden=own.hidden_paths if own else ()), policy


def _find_policy_root(path: Path) -> Path:
    """In a checkout, the highest folder with a policy. Without git, the nearest."""
    candidates = [path, *path.parents]
    if checkout := find_checkout(path):
        candidates = [each for each in candidates[::-1] if each.is_relative_to(checkout.root)]
    with_policy = (each for each in candidates if any(lexists(each / p) for p in POLICY_PATHS))
    return next(with_policy, candidates[0])


def make_workspaces(*, show_progress: bool = True) -> Workspaces:
    cache = _cache_settings()
    return Workspaces(
        cache.cache_dir,
        size_limit_bytes=cache.cache_megabytes << 20,
        history_commits=HistorySettings.load().history_commits,
        on_progress=IndexingReporter() if show_progress else None,
    )


def _cache_settings() -> CacheSettings:
    """Read the cache's settings, ignoring `.env` inside a checkout.

    Git obeys configuration files in the cache, so someone else's `.env` must not choose its place.
    """
    return CacheSettings.load_without_file() if has_git(Path()) else CacheSettings.load()


def parse_remote_url(address: str) -> str | None:
    """`owner/repo` from an SSH or HTTPS address."""
    found = _ADDRESS.fullmatch(address.strip().rstrip("/").removesuffix(".git"))
    return found[1] if found else None


def read_remotes(git: Git) -> dict[str, str]:
    remotes: dict[str, str] = {}
    for name, address in _remote_settings(git, "url"):
        if repository := parse_remote_url(address):
            remotes.setdefault(name, repository)
    return remotes


def _chosen_by_gh(git: Git, remotes: dict[str, str]) -> str | None:
    """`gh` marks the chosen remote as `base`, or names a repository that has no remote."""
    for name, choice in _remote_settings(git, "gh-resolved"):
        repository = remotes.get(name, "") if choice == "base" else "/".join(choice.split("/")[-2:])
        if re.fullmatch(REPOSITORY_NAME, repository, re.ASCII):
            return repository
    return None


def _remote_settings(git: Git, key: str) -> list[tuple[str, str]]:
    listing = ""
    with suppress(GitError):  # Git exits with an error when there are none.
        listing = fsdecode(git.run("config", "--get-regexp", rf"^remote\..*\.{key}$"))
    return re.findall(rf"^remote\.(\S+)\.{key} (.*)", listing, re.MULTILINE)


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
