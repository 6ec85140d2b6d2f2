"""Stores commands before their deliveries are acknowledged, in batches of one transaction."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import cache, partial

import sqlalchemy as sa

from app.config.server_settings import ServerSettings
from app.domain.events import CommandEvent
from app.jobs.engine import Engine, Job, JobQueue
from app.store import commands
from app.store.database import Database

logger = logging.getLogger(__name__)

LARGEST_BATCH = 64
# A batch of this many deliveries counts as a burst.
BURST = 4
# GitHub gives up on a delivery after ten seconds.
LONGEST_WAIT_SECONDS = 8


class IntakeResult(Enum):
    STORED = "Stored."
    DUPLICATE = "Already stored."
    QUEUE_FULL = "Too many commands are waiting. Deliver this again later."
    SENDER_FULL = (
        "Too many comments or labels from this sender are waiting. Deliver this again later."
    )
    NO_DATABASE = "The database could not store the command. Deliver this again later."

    @property
    def acknowledged(self) -> bool:
        return self in (IntakeResult.STORED, IntakeResult.DUPLICATE)


class Intake:
    def __init__(self, database: Database, engine: Engine, settings: ServerSettings) -> None:
        self._database = database
        self._engine = engine
        self._settings = settings
        self._waiting: asyncio.Queue[tuple[CommandEvent, asyncio.Future[IntakeResult]]] = (
            asyncio.Queue()
        )

    async def submit(self, event: CommandEvent) -> IntakeResult:
        future: asyncio.Future[IntakeResult] = asyncio.Future()
        self._waiting.put_nowait((event, future))
        try:
            return await asyncio.wait_for(future, LONGEST_WAIT_SECONDS)
        except TimeoutError:
            return IntakeResult.NO_DATABASE

    async def run(self) -> None:
        while True:
            batch = [await self._waiting.get()]
            while len(batch) < LARGEST_BATCH and not self._waiting.empty():
                batch.append(self._waiting.get_nowait())
            if len(batch) >= BURST:
                self._engine.delay_admissions()
            results = await self._store([event for event, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)

    async def _store(self, events: Sequence[CommandEvent]) -> list[IntakeResult]:
        try:
            results = await self._database.write(self._store_all, events)
        except Exception:
            logger.exception("Could not store %d commands", len(events))
            return [IntakeResult.NO_DATABASE] * len(events)
        if len(events) < BURST:
            self._engine.wake(JobQueue.ADMISSIONS)
        return results

    def _store_all(
        self, connection: sa.Connection, events: Sequence[CommandEvent]
    ) -> list[IntakeResult]:
        refusals = self._refusals(connection, events)
        taken = [event for event, refusal in zip(events, refusals, strict=True) if not refusal]
        attempts = commands.receive(connection, taken)
        return [
            refusal or self._enqueue(connection, event, attempts.pop(event.trigger.id, None))
            for event, refusal in zip(events, refusals, strict=True)
        ]

    def _enqueue(
        self, connection: sa.Connection, event: CommandEvent, attempt: int | None
    ) -> IntakeResult:
        if attempt is None:
            return IntakeResult.DUPLICATE
        job = Job(event.trigger.id, attempt)
        self._engine.enqueue(connection, JobQueue.ADMISSIONS, job, event.installation_id)
        return IntakeResult.STORED

    def _refusals(
        self, connection: sa.Connection, events: Sequence[CommandEvent]
    ) -> list[IntakeResult | None]:
        is_known = cache(partial(commands.was_ever_admitted, connection))
        unadmitted = cache(partial(commands.count_unadmitted, connection))
        unfinished = cache(partial(commands.count_unfinished, connection))
        limit = self._settings.queue_limit
        taken: Counter[str] = Counter()

        def refusal(event: CommandEvent) -> IntakeResult | None:
            sender, waiting = event.sender, unfinished() + taken.total()
            # Once the queue is half full, an installation may hold at most half of its capacity.
            if waiting >= limit or (
                2 * waiting >= limit and 2 * unfinished(event.installation_id) >= limit
            ):
                return IntakeResult.QUEUE_FULL
            if (
                not is_known(sender, event.repository.id)
                and unadmitted(sender) + taken[sender] >= self._settings.sender_queue_limit
            ):
                return IntakeResult.SENDER_FULL
            taken[sender] += 1
            return None

        return [refusal(event) for event in events]
