"""Storing commands before they are acknowledged, many to a transaction."""

import asyncio
import logging
from collections.abc import Sequence
from enum import Enum

import sqlalchemy as sa

from app.config.server_settings import ServerSettings
from app.github.events import CommentEvent
from app.jobs.engine import Engine, Job, Lane
from app.store import commands
from app.store.database import Database

logger = logging.getLogger(__name__)

LARGEST_BATCH = 64
# GitHub gives up on a delivery after ten seconds.
LONGEST_WAIT_SECONDS = 8


class Receipt(Enum):
    STORED = "Stored."
    DUPLICATE = "Already stored."
    QUEUE_FULL = "Too many commands are waiting. Deliver this again later."
    SENDER_FULL = "Too many comments from this sender are waiting. Deliver this again later."
    NO_DATABASE = "The database could not store the command. Deliver this again later."

    @property
    def acknowledged(self) -> bool:
        return self in (Receipt.STORED, Receipt.DUPLICATE)


class Intake:
    def __init__(self, database: Database, engine: Engine, settings: ServerSettings) -> None:
        self._database = database
        self._engine = engine
        self._settings = settings
        self._waiting: asyncio.Queue[tuple[CommentEvent, asyncio.Future[Receipt]]] = asyncio.Queue()

    async def submit(self, event: CommentEvent) -> Receipt:
        receipt: asyncio.Future[Receipt] = asyncio.Future()
        self._waiting.put_nowait((event, receipt))
        try:
            return await asyncio.wait_for(receipt, LONGEST_WAIT_SECONDS)
        except TimeoutError:
            return Receipt.NO_DATABASE

    async def run(self) -> None:
        while True:
            batch = [await self._waiting.get()]
            while len(batch) < LARGEST_BATCH and not self._waiting.empty():
                batch.append(self._waiting.get_nowait())
            receipts = await self._store([event for event, _ in batch])
            for (_, future), receipt in zip(batch, receipts, strict=True):
                if not future.done():
                    future.set_result(receipt)

    async def _store(self, events: Sequence[CommentEvent]) -> list[Receipt]:
        try:
            receipts = await self._database.write(self._store_all, events)
        except Exception:
            logger.exception("Could not store %d commands", len(events))
            return [Receipt.NO_DATABASE] * len(events)
        self._engine.wake(Lane.ADMISSIONS)
        return receipts

    def _store_all(
        self, connection: sa.Connection, events: Sequence[CommentEvent]
    ) -> list[Receipt]:
        room = self._settings.queue_limit - commands.count_unfinished(connection)
        receipts = []
        for event in events:
            receipts.append(self._store_one(connection, event) if room > 0 else Receipt.QUEUE_FULL)
            room -= receipts[-1] is Receipt.STORED
        return receipts

    def _store_one(self, connection: sa.Connection, event: CommentEvent) -> Receipt:
        if (
            not commands.was_ever_admitted(connection, event.sender, event.repository.id)
            and commands.count_unjudged(connection, event.sender)
            >= self._settings.sender_queue_limit
        ):
            return Receipt.SENDER_FULL
        attempt = commands.receive(connection, event)
        if attempt is None:
            return Receipt.DUPLICATE
        job = Job(event.comment.id, attempt)
        self._engine.enqueue(connection, Lane.ADMISSIONS, job, event.installation_id)
        return Receipt.STORED
