"""A run's only access to issues. It caches each answer, and reads only allowed repositories."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from app.domain.github import (
    Comment,
    Issue,
    IssueSource,
    NotFound,
    PullRequest,
    Relative,
    Repository,
)
from app.domain.roles import role_from
from app.errors import Failure

CONCURRENT_REQUESTS = 8
MAX_ROLES = 30
REPOSITORY_NAME = r"[A-Za-z0-9][\w-]{0,38}/(?!\.\.?(?![\w.-]))[\w.-]{1,100}"

_REPOSITORY_IN_URL = re.compile(r"/([^/]+/[^/]+)/(?:issues|pull)/\d+$")

_Answer = TypeVar("_Answer")
_Item = TypeVar("_Item", Issue, PullRequest)
_Authored = TypeVar("_Authored", bound=Issue | PullRequest | Comment)


class GuardedIssues:
    """Reads issues on behalf of the `asking` repository.

    Another repository is readable if it is public, or if it is listed in `readable` and the asking
    one is private. A refusal raises the same `NotFound` as a missing issue, so it discloses
    nothing.
    """

    def __init__(
        self, source: IssueSource | None, asking: Repository, readable: Iterable[str] = ()
    ) -> None:
        self.asking = asking
        self._source = source
        self._readable = {name.lower() for name in readable} if asking.private else set()
        self._answers: dict[Hashable, Any] = {}
        self._locks: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._slots = asyncio.Semaphore(CONCURRENT_REQUESTS)
        self._can_read_roles = source is not None

    @property
    def is_connected(self) -> bool:
        return self._source is not None

    def is_own(self, repository: str) -> bool:
        return repository.lower() == self.asking.full_name.lower()

    def name(self, repository: str, number: int) -> str:
        return f"#{number}" if self.is_own(repository) else f"{repository}#{number}"

    def pin(self, issue: Issue, comments: Sequence[Comment]) -> None:
        """Keep the run's own issue as it was at the command, ignoring later edits and comments."""
        own = self.asking.full_name.lower()
        self._answers["issue", own, issue.number] = issue
        self._answers["comments", own, issue.number] = comments

    async def issue(self, repository: str, number: int) -> Issue:
        return await self._read_if_allowed("issue", repository, number, self._github.issue)

    async def pull_request(self, repository: str, number: int) -> PullRequest:
        return await self._read_if_allowed(
            "pull", repository, number, self._github.referenced_pull_request
        )

    async def comments(self, repository: str, number: int) -> Sequence[Comment]:
        await self.issue(repository, number)
        return await self._cached(
            ("comments", repository.lower(), number),
            lambda: self._github.comments(repository, number),
        )

    async def relatives(self, number: int) -> tuple[list[Relative], bool]:
        """The parent and sub-issues of an issue of the asking repository, and whether that is all.

        One in a repository that may not be read is left out, since its name would disclose it.
        """
        try:
            found = await self._cached(
                ("relatives", number), lambda: self._github.relatives(self.asking.full_name, number)
            )
        except Failure:
            return [], False
        readable = [each for each in found if await self._may_read(each.repository)]
        return readable, len(readable) == len(found)

    async def file(self, repository: str, ref: str, path: str) -> bytes | None:
        """A file that an issue links to. None if it cannot be had, whatever the cause."""
        with suppress(Failure):
            if await self._may_read(repository):
                key = ("file", repository.lower(), ref, path)
                return await self._cached(key, lambda: self._github.file(repository, ref, path))
        return None

    async def search(self, words: str) -> list[Issue]:
        """Search the asking repository only."""
        found = await self._cached(
            ("search", words), lambda: self._github.search_issues(self.asking.full_name, words)
        )
        return [
            issue for issue in found if self.is_own(_repository_of(issue, self.asking.full_name))
        ]

    async def with_roles(self, authored: Sequence[_Authored]) -> list[_Authored]:
        """Add each author's role on the asking repository, where GitHub gives it."""
        members_first = sorted(authored, key=lambda each: not _is_by_member(each))
        unknown = (each.author for each in members_first if each.author and not each.author_role)
        logins = list(dict.fromkeys(unknown))[:MAX_ROLES]
        # Try one first: a token without push access is refused every time, and each try costs
        # quota.
        found = [await self._role(login) for login in logins[:1]]
        found += await asyncio.gather(*map(self._role, logins[1:]))
        roles: dict[str | None, str | None] = dict(zip(logins, found, strict=True))
        return [_with_role(each, each.author_role or roles.get(each.author)) for each in authored]

    async def _role(self, login: str) -> str | None:
        if not self._can_read_roles:
            return None
        try:
            answer = await self._cached(
                ("role", login), lambda: self._github.permission(self.asking.full_name, login)
            )
        except Failure:
            self._can_read_roles = False
            return None
        return role_from(*answer).value

    @property
    def _github(self) -> IssueSource:
        if self._source is None:
            raise Failure("no-github", "This run has no access to GitHub, so it reads no issues.")
        return self._source

    async def _read_if_allowed(
        self, kind: str, repository: str, number: int, read: Callable[[str, int], Awaitable[_Item]]
    ) -> _Item:
        try:
            if await self._may_read(repository):
                key = (kind, repository.lower(), number)
                item = await self._cached(key, lambda: read(repository, number))
                # GitHub silently follows a transferred issue to its new repository.
                if await self._may_read(_repository_of(item, repository)):
                    return item
        except NotFound:
            pass
        raise NotFound(self.name(repository, number))

    async def _may_read(self, repository: str) -> bool:
        if self.is_own(repository):
            return True
        if not re.fullmatch(REPOSITORY_NAME, repository, re.ASCII):
            return False
        try:
            key = ("repository", repository.lower())
            facts = await self._cached(key, lambda: self._github.repository(repository))
        except Failure:
            return False  # Naming a cause, such as single sign-on, would reveal that it exists.
        is_listed = facts.full_name.lower() in self._readable
        return not facts.private or is_listed or facts.id == self.asking.id

    async def _cached(self, key: Hashable, fetch: Callable[[], Awaitable[_Answer]]) -> _Answer:
        async with self._locks[key]:
            if key not in self._answers:
                try:
                    async with self._slots:
                        self._answers[key] = await fetch()
                except Failure as failure:
                    self._answers[key] = failure
        if isinstance(answer := self._answers[key], Failure):
            raise answer
        return cast(_Answer, answer)


def _is_by_member(authored: Issue | PullRequest | Comment) -> bool:
    return isinstance(authored, Comment) and authored.author_is_member


def _with_role(authored: _Authored, role: str | None) -> _Authored:
    return cast(_Authored, authored.model_copy(update={"author_role": role}))


def _repository_of(item: Issue | PullRequest, asked: str) -> str:
    match = _REPOSITORY_IN_URL.search(item.url)
    return match[1] if match else asked
