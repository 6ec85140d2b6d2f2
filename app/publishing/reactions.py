"""The reaction that shows a command's status on its comment. It is the only unrequested write."""

import asyncio
import logging
import time
from collections import defaultdict

from app.errors import Failure
from app.github.errors import RateLimited
from app.github.rate_limits import LONGEST_LIMIT_SECONDS
from app.github.writer import Reaction
from app.publishing.issue_writer import IssueWriter, PublishingServices
from app.store.records import UNFINISHED, CommandRecord, Status

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 5
# Kept low, so that reactions that hang cannot use up the connections that requested writes need.
MOST_PER_INSTALLATION = 8


class Reactions:
    """Sends reactions in the background. No job waits for one, and none is retried."""

    def __init__(self, services: PublishingServices, *, enabled: bool) -> None:
        self._services = services
        self._enabled = enabled
        self._slots: defaultdict[int, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(MOST_PER_INSTALLATION)
        )
        self._latest: dict[int, asyncio.Task[None]] = {}
        # Not noted in the installation's `RateLimiter`, which would delay requested writes too.
        self._limited_until: dict[int, float] = {}

    def show_status(self, command: CommandRecord) -> None:
        """A run that a label started has no comment to react to, and shows nothing."""
        is_wanted = self._enabled and command.admission and command.admission.policy.reactions
        if is_wanted and command.event.comment_id:
            earlier = self._latest.get(command.id)
            self._latest[command.id] = asyncio.create_task(self._send_after(earlier, command))

    async def drain(self, seconds: float) -> None:
        """Give unsent reactions a short time to finish, and cancel the rest."""
        if tasks := list(self._latest.values()):
            await asyncio.wait(tasks, timeout=min(seconds, LONGEST_WAIT_SECONDS))
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _send_after(self, earlier: asyncio.Task[None] | None, command: CommandRecord) -> None:
        try:
            if earlier:
                await earlier
            slots = self._slots[command.event.installation_id]
            async with asyncio.timeout(LONGEST_WAIT_SECONDS), slots:
                await self._send_unless_limited(command)
        except (Failure, TimeoutError) as error:
            logger.warning("Could not react: %s", str(error) or "GitHub did not answer in time.")
        except Exception:
            logger.exception("Could not react")
        finally:
            if self._latest[command.id] is asyncio.current_task():
                del self._latest[command.id]

    async def _send_unless_limited(self, command: CommandRecord) -> None:
        issue, installation = IssueWriter(self._services, command), command.event.installation_id
        limited_until = self._limited_until.get(installation, 0)
        if issue.rate_limiter.is_limited or time.monotonic() < limited_until:
            return
        try:
            await _send(issue, command)
        except RateLimited as limit:
            seconds = min(limit.seconds, LONGEST_LIMIT_SECONDS)
            self._limited_until[installation] = time.monotonic() + seconds
            raise


async def _send(issue: IssueWriter, command: CommandRecord) -> None:
    comment_id = command.event.comment_id
    assert comment_id
    if command.status in UNFINISHED:
        await issue.writer.react(comment_id, Reaction.ACCEPTED)
    elif command.status is not Status.DONE:
        await issue.writer.react(comment_id, Reaction.NOT_DONE)
    else:
        await issue.writer.react(comment_id, Reaction.DONE)
        if command.attempt > 1:
            app_login = await issue.github.login()
            await issue.writer.remove_reaction(comment_id, Reaction.NOT_DONE, login=app_login)
