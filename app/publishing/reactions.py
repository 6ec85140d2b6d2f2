"""The one unrequested signal: a reaction on the command's own comment."""

import asyncio
import logging
import time

from app.errors import Failure
from app.github.errors import RateLimited
from app.github.rate_limits import LONGEST_WAIT_SECONDS as LONGEST_LIMIT_SECONDS
from app.github.writer import Reaction
from app.jobs.services import Services
from app.publishing.issue_writer import IssueWriter
from app.store.records import UNFINISHED, CommandRecord, Status

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 5
# Few, so that those that hang leave the connections to requested writes.
AT_ONCE = 16


class Reactions:
    """They are a courtesy: no job waits for one, and none is tried twice."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._places = asyncio.Semaphore(AT_ONCE)
        self._latest: dict[int, asyncio.Task[None]] = {}
        # Kept from the installation's `Patience`, which would hold back requested writes too.
        self._limited_until: dict[int, float] = {}

    def show(self, command: CommandRecord) -> None:
        """Say where the command stands."""
        policy = command.admission and command.admission.policy
        if policy and policy.reactions and self._services.settings.server.reactions:
            earlier = self._latest.get(command.id)
            self._latest[command.id] = asyncio.create_task(self._show_after(earlier, command))

    async def aclose(self) -> None:
        if tasks := list(self._latest.values()):
            seconds = min(self._services.settings.server.drain_seconds, LONGEST_WAIT_SECONDS)
            await asyncio.wait(tasks, timeout=seconds)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _show_after(self, earlier: asyncio.Task[None] | None, command: CommandRecord) -> None:
        try:
            if earlier:
                await earlier
            async with asyncio.timeout(LONGEST_WAIT_SECONDS), self._places:
                await self._show_unless_limited(command)
        except (Failure, TimeoutError) as error:
            logger.warning("Could not react: %s", str(error) or "GitHub did not answer in time.")
        except Exception:
            logger.exception("Could not react")
        finally:
            if self._latest[command.id] is asyncio.current_task():
                del self._latest[command.id]

    async def _show_unless_limited(self, command: CommandRecord) -> None:
        channel, installation = IssueWriter(self._services, command), command.event.installation_id
        if channel.rate_limiter.limited or time.monotonic() < self._limited_until.get(
            installation, 0
        ):
            return
        try:
            await _send(channel, command)
        except RateLimited as limit:
            seconds = min(limit.seconds, LONGEST_LIMIT_SECONDS)
            self._limited_until[installation] = time.monotonic() + seconds
            raise


async def _send(channel: IssueWriter, command: CommandRecord) -> None:
    if command.status in UNFINISHED:
        await channel.writer.react(command.id, Reaction.ACCEPTED)
    elif command.status is not Status.DONE:
        await channel.writer.react(command.id, Reaction.NOT_DONE)
    else:
        await channel.writer.react(command.id, Reaction.DONE)
        if command.attempt > 1:
            ours = await channel.services.github.login()
            await channel.writer.take_back(command.id, Reaction.NOT_DONE, login=ours)
