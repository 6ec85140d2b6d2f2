"""What a run plans from: the repository, the issue with its comments, and the policy."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from app.cli.plan.order import Order
from app.config.policy.load import folder_reader, load_policy
from app.config.policy.model import Policy
from app.domain.github import Comment, Issue, NotFound, Repository
from app.errors import Failure
from app.github.policy_source import PolicySource
from app.github.reader import GitHubReader


@dataclass(frozen=True)
class Subject:
    repository: Repository
    issue: Issue
    comments: tuple[Comment, ...]
    policy: Policy
    head: str | None = None
    """The tip of the default branch, where the code is to be fetched."""


async def read_subject(order: Order, reader: GitHubReader) -> Subject:
    if isinstance(order.issue, Issue) and (folder := order.place.folder):
        # All is on this machine, so GitHub is not asked.
        repository = _unlisted_repository(order, folder.resolve().name)
        return Subject(repository, order.issue, (), await load_policy(folder_reader(folder)))
    if not order.place.repository:
        raise Failure(
            "no-repository",
            "No repository is known. Give --repo owner/repo, run this in a checkout with an origin "
            "remote, or set GITHUB_REPOSITORY.",
        )
    with _hint_at_the_token(order):
        repository = await reader.repository(order.place.repository)
        issue, comments = await _discussion(order.issue, repository, reader)
    head = None if order.place.folder else await reader.head(repository)
    policy = await _policy(order, reader, repository, head)
    return Subject(repository, issue, comments, policy, head)


def _unlisted_repository(order: Order, folder_name: str) -> Repository:
    """Taken for public, which lets it refer to no private repository."""
    name = order.place.repository
    url = f"{order.github.server_url}/{name}" if name else ""
    return Repository(
        id=0, full_name=name or folder_name, private=False, default_branch="", url=url
    )


async def _discussion(
    wanted: Issue | int, repository: Repository, reader: GitHubReader
) -> tuple[Issue, tuple[Comment, ...]]:
    if isinstance(wanted, Issue):
        return wanted, ()
    name = repository.full_name
    issue = await reader.issue(name, wanted)
    if issue.is_pull_request:
        raise Failure("not-an-issue", f"{name}#{wanted} is a pull request. Name an issue.")
    return issue, tuple(await reader.comments(name, wanted))


async def _policy(
    order: Order, reader: GitHubReader, repository: Repository, head: str | None
) -> Policy:
    if order.place.folder:
        own = await load_policy(folder_reader(order.place.folder))
        if own.source.origin == "repository":
            return own
    return await PolicySource().load(reader, repository, head)


@contextmanager
def _hint_at_the_token(order: Order) -> Iterator[None]:
    try:
        yield
    except NotFound as missing:
        hint = "" if order.github.token else " A private repository needs GITHUB_TOKEN."
        raise Failure(missing.code, missing.message + hint) from None
