"""The way from one command to its issue, and the checks that every write passes on it."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.github.writer import GitHubWriter
from app.jobs.services import Services
from app.store import commands
from app.store.records import CommandRecord

T = TypeVar("T")


class Cancelled(Failure):
    def __init__(self) -> None:
        super().__init__("cancelled", "The command was cancelled.")


class IssueWriter:
    def __init__(self, services: Services, command: CommandRecord) -> None:
        event, github = command.event, services.github
        self.services = services
        self.command = command
        self.repository = event.repository.full_name
        self.rate_limiter = github.rate_limiter(event.installation_id)
        self.reader = github.reader(event.installation_id, event.repository.id)
        self._api = github.api(
            TokenScope(event.installation_id, event.repository.id, TokenAccess.PUBLISH)
        )
        self.writer = GitHubWriter(self._api, self.repository, event.issue.number)

    async def repeatable(self, write: Callable[[], Awaitable[T]]) -> T:
        """Make a write that does no harm if it arrives twice."""

        async def attempt() -> T:
            await self.rate_limiter.turn_to_write()
            await self.require_wanted()
            return await write()

        return await self.rate_limiter.retrying(attempt)

    async def require_wanted(self) -> None:
        """The last thing before each write. The token comes first, as that may take long."""
        await self._api.credential.token()
        if await self.services.database.read(commands.cancelled_among, [self.command.id]):
            raise Cancelled
        await self.services.engine.require_still_mine()
