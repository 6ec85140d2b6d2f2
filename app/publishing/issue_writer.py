"""One command's write access to its issue, with the pacing, retries and checks of each request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from app.config.notify_settings import NotifySettings
from app.domain.events import CommandEvent
from app.domain.trigger import Trigger
from app.domain.writes import WriteScope
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.auth import TokenAccess, TokenScope
from app.github.errors import RateLimited, Unavailable
from app.github.threads import ThreadReader
from app.github.writer import GitHubWriter
from app.store import commands
from app.store.database import Database
from app.store.history import History
from app.store.records import ALREADY_RAN_CODE, CommandRecord, WriteStatus

T = TypeVar("T")

CLOCK_SKEW = timedelta(minutes=1)
"""A search for what a command created starts this long before the command was written."""


@dataclass(frozen=True)
class PublishingServices:
    database: Database
    github: GitHubApp
    notify_settings: NotifySettings
    page_url: Callable[[CommandEvent], str | None]
    require_job_ownership: Callable[[], Awaitable[None]]
    """Raises if another node has taken over the running job."""
    count_write: Callable[[WriteScope, WriteStatus], None]
    started_after: Callable[[Trigger], bool]
    """Whether the trigger is older than this process, so that a restore may lie between."""


class Cancelled(Failure):
    def __init__(self) -> None:
        super().__init__("cancelled", "The command was cancelled.")


class Skipped(Failure):
    """The write would repeat or undo the work of a run that the database has forgotten."""

    def __init__(self, reason: str) -> None:
        super().__init__(ALREADY_RAN_CODE, reason)


class Unconfirmed(Failure):
    """The write may have been made, and there is no way to find out."""

    def __init__(self, cause: str) -> None:
        super().__init__("unconfirmed", cause)


class IssueWriter:
    def __init__(self, services: PublishingServices, command: CommandRecord) -> None:
        event, github = command.event, services.github
        self.command = command
        self.database = services.database
        self.github = github
        self.notify_settings = services.notify_settings
        self.history = History(services.database, command.key)
        self.page_url = services.page_url(event)
        self.repository = event.repository.full_name
        self.number = event.issue.number
        self.rate_limiter = github.rate_limiter(event.installation_id)
        self.reader = github.reader(event.installation_id, event.repository.id)
        self.thread = ThreadReader(github, event)
        self.predates_start = services.started_after(command.trigger)
        self._require_job_ownership = services.require_job_ownership
        self._api = github.api(
            TokenScope(event.installation_id, event.repository.id, TokenAccess.PUBLISH)
        )
        self.writer = GitHubWriter(self._api, self.repository, self.number)

    async def send_idempotent(self, request: Callable[[], Awaitable[T]]) -> T:
        """Send, with retries, a request that does no harm if it arrives twice."""

        async def attempt() -> T:
            await self.rate_limiter.wait_to_write()
            await self._require_may_write()
            return await request()

        return await self.rate_limiter.retry(attempt)

    async def create_once(
        self,
        *,
        record_try: Callable[[], Awaitable[int]],
        find: Callable[[], Awaitable[T | None]],
        create: Callable[[], Awaitable[T]],
    ) -> T:
        """Create something exactly once, although GitHub takes no idempotency key.

        A request may have succeeded even if its answer was an error or never came. So `record_try`
        stores each try beforehand and returns the number of earlier ones, and if there were any,
        `find` looks for their result first.
        """

        async def attempt() -> T:
            await self.rate_limiter.wait_to_write()
            if await record_try() and (found := await find()):
                return found
            await self._require_may_write()
            return await create()

        try:
            return await self.rate_limiter.retry(attempt)
        except (Unavailable, RateLimited):
            if found := await find():
                return found
            raise

    async def _require_may_write(self) -> None:
        # Getting a token can be slow, so do it first and keep the checks close to the request.
        await self._api.credential.token()
        await self.require_may_send()

    async def require_may_send(self) -> None:
        """Raises if the command has been cancelled, or another node has taken it over."""
        if await self.database.read(commands.cancelled_among, [self.command.id]):
            raise Cancelled
        await self._require_job_ownership()
