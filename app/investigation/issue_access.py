"""The one way in which a run reads issues: each once, and only where it is allowed to."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar, cast

from app.domain.github import Comment, Issue, IssueSource, NotFound, PullRequest, Repository
from app.domain.roles import role_from
from app.errors import Failure

AT_ONCE = 8
MOST_ROLES = 30
REPOSITORY_NAME = r"[A-Za-z0-9][\w-]{0,38}/(?!\.\.?(?![\w.-]))[\w.-]{1,100}"

_HOME = re.compile(r"/([^/]+/[^/]+)/(?:issues|pull)/\d+$")

_Answer = TypeVar("_Answer")
_Item = TypeVar("_Item", Issue, PullRequest)
_Written = TypeVar("_Written", bound=Issue | PullRequest | Comment)


class GuardedIssues:
    """Another repository is read if it is public, or if it is listed and the asking one is private.

    A refusal is the same `NotFound` as for an issue that does not exist, so it discloses nothing.
    """

    def __init__(
        self, source: IssueSource | None, asking: Repository, readable: Iterable[str] = ()
    ) -> None:
        self.asking = asking
        self._source = source
        self._readable = {name.lower() for name in readable} if asking.private else set()
        self._answers: dict[Hashable, Any] = {}
        self._turns: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._tells_roles = source is not None

    @property
    def is_connected(self) -> bool:
        return self._source is not None

    def is_own(self, repository: str) -> bool:
        return repository.lower() == self.asking.full_name.lower()

    def name(self, repository: str, number: int) -> str:
        return f"#{number}" if self.is_own(repository) else f"{repository}#{number}"

    def pin(self, issue: Issue, comments: Sequence[Comment]) -> None:
        """Fixes the run's own issue as its command saw it, whatever has been written since."""
        own = self.asking.full_name.lower()
        self._answers["issue", own, issue.number] = issue
        self._answers["comments", own, issue.number] = comments

    async def issue(self, repository: str, number: int) -> Issue:
        return await self._guarded("issue", repository, number, self._reader.issue)

    async def pull_request(self, repository: str, number: int) -> PullRequest:
        return await self._guarded("pull", repository, number, self._reader.pull_request)

    async def comments(self, repository: str, number: int) -> Sequence[Comment]:
        await self.issue(repository, number)
        return await self._once(
            ("comments", repository.lower(), number),
            lambda: self._reader.comments(repository, number),
        )

    async def search(self, words: str) -> list[Issue]:
        """In the asking repository alone."""
        found = await self._once(
            ("search", words), lambda: self._reader.search_issues(self.asking.full_name, words)
        )
        return [issue for issue in found if self.is_own(_home(issue, self.asking.full_name))]

    async def with_roles(self, written: Sequence[_Written]) -> list[_Written]:
        """Each with its author's role on the asking repository, as far as GitHub tells."""
        unknown = (each.author for each in written if each.author and not each.author_role)
        logins = list(dict.fromkeys(unknown))[:MOST_ROLES]
        # One goes first: a token without push access is refused them all, and each costs quota.
        found = [await self._role(login) for login in logins[:1]]
        found += await asyncio.gather(*map(self._role, logins[1:]))
        roles: dict[str | None, str | None] = dict(zip(logins, found, strict=True))
        return [_with_role(each, each.author_role or roles.get(each.author)) for each in written]

    async def _role(self, login: str) -> str | None:
        if not self._tells_roles:
            return None
        try:
            answer = await self._once(
                ("role", login), lambda: self._reader.permission(self.asking.full_name, login)
            )
        except Failure:
            self._tells_roles = False
            return None
        return role_from(*answer).value

    @property
    def _reader(self) -> IssueSource:
        if self._source is None:
            raise Failure("no-github", "This run has no access to GitHub, so it reads no issues.")
        return self._source

    async def _guarded(
        self, kind: str, repository: str, number: int, read: Callable[[str, int], Awaitable[_Item]]
    ) -> _Item:
        try:
            if await self._may_read(repository):
                key = (kind, repository.lower(), number)
                item = await self._once(key, lambda: read(repository, number))
                # GitHub follows a transferred issue to its new repository without a word.
                if await self._may_read(_home(item, repository)):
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
            facts = await self._once(key, lambda: self._reader.repository(repository))
        except Failure:
            return False  # Any other cause, such as single sign-on, would tell that it exists.
        is_listed = facts.full_name.lower() in self._readable
        return not facts.private or is_listed or facts.id == self.asking.id

    async def _once(self, key: Hashable, ask: Callable[[], Awaitable[_Answer]]) -> _Answer:
        async with self._turns[key]:
            if key not in self._answers:
                try:
                    async with self._slots:
                        self._answers[key] = await ask()
                except Failure as failure:
                    self._answers[key] = failure
        if isinstance(answer := self._answers[key], Failure):
            raise answer
        return cast(_Answer, answer)


def _with_role(written: _Written, role: str | None) -> _Written:
    return cast(_Written, written.model_copy(update={"author_role": role}))


def _home(item: Issue | PullRequest, asked: str) -> str:
    home = _HOME.search(item.url)
    return home[1] if home else asked
