"""Who may read plans: anyone with `triage` or more on the repository, even if it is public."""

import asyncio
import hashlib
import math
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from app.domain.github import NotFound, Repository
from app.domain.roles import LOWEST_ROLE, Role
from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.github.errors import Rejected, Unavailable
from app.github.people import Installation, Person, PersonClient, role_of
from app.jobs.services import Services
from app.store import listing

T = TypeVar("T")

RECHECK_SECONDS = 5
# A token's owner is cached for longer: that grants nothing, and access checks notice a revocation.
IDENTITY_SECONDS = 120
CACHE_SIZE = 10_000
LONGEST_WAIT_SECONDS = 10
_TOKEN = re.compile(r"[!-~]{1,1024}")


class NotAuthenticated(Failure):
    def __init__(self) -> None:
        super().__init__("bad-token", "GitHub does not know this token as a person's.")


@dataclass(frozen=True)
class Viewer:
    person: Person
    token: str = field(repr=False)


@dataclass(frozen=True)
class VisibleRepository:
    """A repository that the viewer may see, as GitHub describes it now."""

    repository: Repository
    installation_id: int


@dataclass(frozen=True)
class RepositoryAccess(VisibleRepository):
    role: Role


class AccessControl:
    """GitHub's answers are cached briefly. The database is read every time.

    They are cached by token, so a new login inherits no answer, on any node.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        self._cache: LRUCache[Hashable, tuple[float, Any]] = LRUCache(CACHE_SIZE)

    async def viewer(self, token: str) -> Viewer:
        if not _TOKEN.fullmatch(token):
            raise NotAuthenticated
        person = await self._ask_as_viewer(
            token, "person", lambda reader: _none_if_refused(reader.person()), IDENTITY_SECONDS
        )
        if person is None:
            raise NotAuthenticated
        return Viewer(person, token)

    async def repository(self, viewer: Viewer, full_name: str) -> RepositoryAccess | None:
        """Return None if the repository does not exist or the viewer may not see it.

        The name is resolved with the viewer's own token before the database is read. That way
        neither timing nor an outage reveals a repository that GitHub would hide from them.
        """
        repository = await self._ask_as_viewer(
            viewer.token,
            ("repository", full_name.lower()),
            lambda reader: _none_if_refused(reader.repository(full_name)),
        )
        for visible in await self._keep_served([repository] if repository else []):
            if (role := await self._role(viewer, visible)) >= LOWEST_ROLE:
                return RepositoryAccess(visible.repository, visible.installation_id, role)
        return None

    async def repositories(self, viewer: Viewer) -> list[RepositoryAccess]:
        """Listed with the viewer's own token, which spares the installation's rate limit."""
        active = [each.id for each in await self._installations(viewer) if not each.is_suspended]
        listed = await self._ask_as_viewer(
            viewer.token, ("repositories", *active), lambda reader: reader.repositories(active)
        )
        roles = {repository.id: role for repository, role in listed}
        readable = [repository for repository, role in listed if role >= LOWEST_ROLE]
        return [
            RepositoryAccess(each.repository, each.installation_id, roles[each.repository.id])
            for each in await self._keep_served(sorted(readable, key=lambda r: r.full_name.lower()))
        ]

    async def suspended_accounts(self, viewer: Viewer) -> list[str]:
        """Those that GitHub shows the viewer. No role can be looked up there, so no plan opens."""
        accounts = (each.account for each in await self._installations(viewer) if each.is_suspended)
        return list(filter(self._services.settings.server.serves, accounts))

    def forget(self, token: str) -> None:
        self._cache.pop((_fingerprint(token), "person"), None)

    def forget_all(self) -> None:
        """For when an installation has changed. Other nodes follow within seconds."""
        self._cache.clear()

    async def _installations(self, viewer: Viewer) -> list[Installation]:
        return await self._ask_as_viewer(viewer.token, "installations", PersonClient.installations)

    async def _keep_served(self, repositories: list[Repository]) -> list[VisibleRepository]:
        server = self._services.settings.server
        ids = [each.id for each in repositories if server.serves(each.full_name)]
        installed = await self._services.database.read(listing.installations, ids)
        return [
            VisibleRepository(each, installed[each.id])
            for each in repositories
            if each.id in installed
        ]

    async def _role(self, viewer: Viewer, visible: VisibleRepository) -> Role:
        # Use the App's token: GitHub may refuse this endpoint to a user below `write`.
        repository_id = visible.repository.id
        api = self._services.github.api(
            TokenScope(visible.installation_id, repository_id, TokenAccess.READ)
        )
        role = await self._cached(
            (_fingerprint(viewer.token), ("role", repository_id)),
            lambda: _none_if_refused(role_of(api, repository_id, viewer.person)),
            RECHECK_SECONDS,
        )
        return Role.NONE if role is None else role

    async def _ask_as_viewer(
        self,
        token: str,
        key: Hashable,
        ask: Callable[[PersonClient], Awaitable[T]],
        seconds: float = RECHECK_SECONDS,
    ) -> T:
        reader = PersonClient(self._services.github.as_app.connection, token)
        try:
            return await self._cached((_fingerprint(token), key), lambda: ask(reader), seconds)
        except Rejected as rejection:
            if rejection.status != 401:
                raise
            self.forget(token)
            raise NotAuthenticated from None

    async def _cached(self, key: Hashable, ask: Callable[[], Awaitable[T]], seconds: float) -> T:
        """An answer ages from when it was asked for, so a slow one is not trusted for longer."""
        now = self._services.github.clock.seconds()
        asked_at, answer = self._cache.get(key, (-math.inf, None))
        # A negative age means that the clock was set back, so the real age is unknown.
        if not 0 <= now - asked_at < seconds:
            async with github_timeout():
                answer = await ask()
            self._cache[key] = now, answer
        return cast(T, answer)


@asynccontextmanager
async def github_timeout() -> AsyncIterator[None]:
    """Limit the wait for GitHub. Jobs retry through an outage, but a page must respond."""
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            yield
    except TimeoutError:
        raise Unavailable("it did not answer in time") from None


async def _none_if_refused(answer: Awaitable[T]) -> T | None:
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
