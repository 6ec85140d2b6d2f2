"""The repository that is tested: its history on this machine, its name on GitHub, its policy."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from app.backtest.local_history import LocalHistory
from app.backtest.replay import offline_repository
from app.cli.checkout import read_local_policy, read_remotes
from app.cli.plan.options import locate_code, parse_repository
from app.codesearch.snapshots.git import Git, GitError
from app.config.github_settings import GitHubSettings
from app.config.policy.load import load_policy
from app.config.policy.model import Policy
from app.domain.github import Repository
from app.errors import Failure
from app.github.policy_source import PolicySource
from app.github.reader import GitHubReader


@dataclass(frozen=True)
class Project:
    history: LocalHistory
    tip: str
    has_work_tree: bool
    github: GitHubSettings
    name: str | None
    """`owner/repo`, if it is known."""
    offline: bool


@dataclass(frozen=True)
class Access:
    repository: Repository
    policy: Policy
    offline_because: str | None
    """None if GitHub can be read."""


def find_project(path: Path, ref: str, option: str | None, *, offline: bool) -> Project:
    github, git = GitHubSettings.load(), Git(path, as_user=True)
    try:
        has_work_tree = git.run("rev-parse", "--is-inside-work-tree").strip() == b"true"
        top = git.run("rev-parse", "--show-toplevel" if has_work_tree else "--absolute-git-dir")
    except GitError as error:
        cause = " ".join(str(error).removeprefix("fatal: ").split())
        message = f"A backtest reads git's history, and git refuses {path.resolve()}: {cause}"
        raise Failure("git-refused", message) from None
    root = Path(top.decode(errors="surrogateescape").removesuffix("\n"))
    if has_work_tree:
        name = locate_code(
            option=option, named=None, fallback=github.repository, path=root
        ).repository
    else:
        given = option or read_remotes(git).get("origin") or github.repository
        name = given and parse_repository(given, "--repo" if option else "GITHUB_REPOSITORY")
    history = LocalHistory(root)
    return Project(history, history.resolve(ref), has_work_tree, github, name, offline)


async def read_access(project: Project, reader: GitHubReader) -> Access:
    """The policy is today's, found as `groundplan plan` finds it."""
    policy = await _own_policy(project)
    unknown = offline_repository(project.name or project.history.path.name)
    if project.offline:
        return Access(unknown, policy, "--offline was given.")
    if not project.name:
        return Access(unknown, policy, "No GitHub repository is known: give --repo owner/repo.")
    try:
        repository = await reader.repository(project.name)
    except Failure as failure:
        hint = "" if project.github.token else " GITHUB_TOKEN is not set."
        return Access(unknown, policy, failure.message + hint)
    if policy.source.origin != "repository":
        policy = await PolicySource().load(reader, repository, await reader.head(repository))
    return Access(repository, policy, None)


async def _own_policy(project: Project) -> Policy:
    """A bare repository or a sparse checkout has its policy only in its commits."""
    history = project.history
    if project.has_work_tree:
        _, policy = await read_local_policy(history.path)
        if policy.source.origin == "repository":
            return policy
    newest = await asyncio.to_thread(history.git.commit_id, "HEAD") or project.tip
    return await load_policy(lambda path: asyncio.to_thread(history.read, newest, path))
