"""The one rule of the pages and the API: `triage` or more on the repository, public or not."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from cachetools import TTLCache

from app.domain.github import NotFound, Repository
from app.domain.roles import LOWEST_ROLE
from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.github.errors import Rejected, Unavailable
from app.github.people import Person, PersonReader, role_of
from app.jobs.services import Services
from app.store import listing

T = TypeVar("T")

RECHECK_SECONDS = 120
MOST_ANSWERS = 10_000
LONGEST_WAIT_SECONDS = 10
_TOKEN = re.compile(r"[!-~]{1,1024}")


class Unidentified(Failure):
    def __init__(self) -> None:
        super().__init__("bad-token", "GitHub does not know this token as a person's.")


@dataclass(frozen=True)
class Viewer:
    person: Person
    token: str = field(repr=False)


@dataclass(frozen=True)
class Visible:
    """A repository that the viewer may see, as GitHub describes it now."""

    repository: Repository
    installation_id: int


class Doorkeeper:
    """Remembers GitHub's answers for two minutes, and the store's for no time at all."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._answers: TTLCache[Hashable, Any] = TTLCache(
            MOST_ANSWERS, RECHECK_SECONDS, timer=services.github.clock.seconds
        )

    async def viewer(self, token: str) -> Viewer:
        if not _TOKEN.fullmatch(token):
            raise Unidentified
        person = await self._ask(token, "person", lambda reader: _unless_refused(reader.person()))
        if person is None:
            raise Unidentified
        return Viewer(person, token)

    async def repository(self, viewer: Viewer, full_name: str) -> Visible | None:
        """None alike for what does not exist and what may not be seen.

        The viewer's own token resolves the name before the store is touched, so neither a delay
        nor an outage tells them of a repository that GitHub would not.
        """
        repository = await self._ask(
            viewer.token,
            ("repository", full_name.lower()),
            lambda reader: _unless_refused(reader.repository(full_name)),
        )
        for visible in await self._served([repository] if repository else []):
            if await self._has_role(viewer, visible):
                return visible
        return None

    async def repositories(self, viewer: Viewer) -> list[Visible]:
        """From the viewer's own list, which costs the installation's rate limit nothing."""
        listed = await self._ask(viewer.token, "repositories", PersonReader.triaged_repositories)
        return await self._served(sorted(listed, key=lambda each: each.full_name.lower()))

    def forget(self, token: str) -> None:
        self._answers.pop((_fingerprint(token), "person"), None)

    async def _served(self, repositories: list[Repository]) -> list[Visible]:
        server = self._services.settings.server
        ids = [each.id for each in repositories if server.serves(each.full_name)]
        installed = await self._services.database.read(listing.installations, ids)
        return [Visible(each, installed[each.id]) for each in repositories if each.id in installed]

    async def _has_role(self, viewer: Viewer, visible: Visible) -> bool:
        # With the App's token: the endpoint may refuse a person's own below `write`.
        repository_id = visible.repository.id
        api = self._services.github.api(
            TokenScope(visible.installation_id, repository_id, TokenAccess.READ)
        )
        role = await self._remembered(
            (viewer.person.id, repository_id),
            lambda: _unless_refused(role_of(api, repository_id, viewer.person)),
        )
        return role is not None and role >= LOWEST_ROLE

    async def _ask(
        self, token: str, question: Hashable, ask: Callable[[PersonReader], Awaitable[T]]
    ) -> T:
        reader = PersonReader(self._services.github.as_app.connection, token)
        try:
            return await self._remembered((_fingerprint(token), question), lambda: ask(reader))
        except Rejected as rejection:
            raise Unidentified if rejection.status == 401 else rejection from None

    async def _remembered(self, key: Hashable, ask: Callable[[], Awaitable[T]]) -> T:
        try:
            return cast(T, self._answers[key])
        except KeyError:
            async with impatiently():
                answer = self._answers[key] = await ask()
            return answer


@asynccontextmanager
async def impatiently() -> AsyncIterator[None]:
    """A job waits out GitHub's bad hour. A person at a page is told of it."""
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            yield
    except TimeoutError:
        raise Unavailable("it did not answer in time") from None


async def _unless_refused(answer: Awaitable[T]) -> T | None:
    try:
        return await answer
    except NotFound:
        return None
    except Rejected as rejection:
        if rejection.status == 401:
            raise
        return None


def _fingerprint(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
