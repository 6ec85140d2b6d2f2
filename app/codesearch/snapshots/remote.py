"""One commit of a remote repository, by a depth-1 fetch into a bare cache."""

import base64
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from app.codesearch.disk import disk_full
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.snapshot import Snapshot
from app.errors import Failure

# The last fetched commit keeps a ref, so that the server sends only what has changed since.
LATEST = "refs/heads/latest"
FETCH_SETTINGS = {
    "fetch.unpackLimit": "1",  # A pack appears whole or not at all; loose objects do not.
    "pack.threads": "1",  # One fetch must not take every processor.
    "gc.auto": "0",
    "maintenance.auto": "false",
    "http.followRedirects": "false",  # Git would send the token on to the new address.
    "http.lowSpeedLimit": "1000",
    "http.lowSpeedTime": "60",
}
FETCH_ERRORS = {
    r"could not read Username|Authentication failed|error: 40[13]": "access was refused",
    r"not found|does not appear to be a git repository": "the repository was not found",
    r"couldn't find remote ref": "there is no such branch",
    r"not our ref|unadvertised object": "there is no such commit",
    r"error: 30\d": "the repository has moved",
    r"error: 5\d\d|error: 429": "the server answered with an error",
    r"unable to access": "the server could not be reached",
}


@dataclass(frozen=True)
class Remote:
    url: str
    token: str | None = field(repr=False)
    branch: str
    commit: str | None

    @property
    def account(self) -> str:
        """The address of the repository's owner. On GitHub, each owner has one installation."""
        return self.url.rpartition("/")[0]

    def snapshot(self, scratch: Path, max_files: int) -> Snapshot:
        """The caller must be the only user of `scratch`."""
        git = self.open_cache(scratch)
        commit = self._cached(git) or self._fetch(git)
        entries = git.tree(commit, max_files)
        if not entries:
            raise _empty_repository()
        return Snapshot(entries, git.blobs, commit, is_exact=True)

    def fetch_without_blobs(self, git: Git, commit: str, depth: int) -> None:
        self._run_fetch(git, commit, f"--depth={depth}", "--filter=blob:none")

    def open_cache(self, folder: Path) -> Git:
        settings = FETCH_SETTINGS | self._authorization()
        git = Git(folder, settings, protocols="https:http:file")
        # A lock file is left by a fetch that was killed half-way.
        if not _is_repository(git) or any(folder.rglob("*.lock")):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            git.run("init", "--bare", "--quiet", "--template=")
        return git

    def _authorization(self) -> dict[str, str]:
        if not self.token:
            return {}
        credentials = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
        return {"http.extraHeader": f"Authorization: Basic {credentials}"}

    def _cached(self, git: Git) -> str | None:
        if self.commit is None:
            return None
        if not re.fullmatch(r"[0-9a-fA-F]{40}", self.commit):
            raise self._fetch_failure("that is not a full commit id")
        return git.commit_id(self.commit)

    def _fetch(self, git: Git) -> str:
        if re.search(r"[\s:*^~?\[\\\0]", self.branch):
            raise self._fetch_failure("that is not the name of a branch")
        self._run_fetch(git, self.commit or f"refs/heads/{self.branch}", "--depth=1")
        return git.run("rev-parse", "--verify", LATEST).decode().strip()

    def _run_fetch(self, git: Git, wanted: str, *options: str) -> None:
        try:
            git.run(
                "fetch", "--quiet", "--no-tags", *options, "--", self.url, f"+{wanted}:{LATEST}"
            )
        except GitError as error:
            raise self._explain(error, git) from None

    def _explain(self, error: GitError, git: Git) -> Exception:
        """A known error as a `Failure` that quotes nothing of git's output.

        An unknown error is returned as it is, so that the caller retries with an empty cache.
        """
        if re.search("No space left|Disk quota exceeded", str(error)):
            return disk_full()
        cause = next(
            (why for pattern, why in FETCH_ERRORS.items() if re.search(pattern, str(error))), None
        )
        if cause == "there is no such branch" and self._has_no_branches(git):
            return _empty_repository()
        return self._fetch_failure(cause) if cause else error

    def _has_no_branches(self, git: Git) -> bool:
        return not git.run("ls-remote", "--heads", "--", self.url)

    def _fetch_failure(self, cause: str) -> Failure:
        wanted = f"Commit {self.commit[:12]}" if self.commit else f"The branch {self.branch}"
        return Failure("fetch-failed", f"{wanted} could not be fetched: {cause}.")


def _is_repository(git: Git) -> bool:
    """Whether the folder itself is a repository. The cache may be inside another checkout."""
    try:
        return git.run("rev-parse", "--git-dir").strip() == b"."
    except GitError:
        return False


def _empty_repository() -> Failure:
    return Failure(
        "empty-repository", "The repository has no files yet, so there is nothing to read."
    )
