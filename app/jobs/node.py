"""This process as one node: alone on a SQLite file, or one of several on PostgreSQL."""

import fcntl
import logging
import math
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from app.config.server_settings import ServerSettings
from app.errors import Failure
from app.jobs.engine import Engine
from app.store import ledger, nodes
from app.store.database import Database
from app.store.opening import make_data_dir

logger = logging.getLogger(__name__)

BEATS_PER_TAKEOVER = 6
FORGET_AFTER_SECONDS = 24 * 3600


@contextmanager
def node_identity(settings: ServerSettings) -> Iterator[str]:
    """On SQLite the name stays the same, so that a restart picks up its own jobs at once."""
    make_data_dir(settings)
    if settings.database_url:
        yield uuid.uuid4().hex
        return
    with (settings.data_dir / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(
                "data-dir-in-use",
                f"Another server is using {settings.data_dir}. Give each its own "
                "GROUNDPLAN_DATA_DIR, and DATABASE_URL if they are to share their work.",
            ) from None
        yield "only"


class Heartbeat:
    """Shows that this node lives, and takes over the jobs of those that no longer do."""

    def __init__(self, database: Database, engine: Engine, takeover_seconds: float) -> None:
        self.interval = takeover_seconds / BEATS_PER_TAKEOVER
        self._database = database
        self._engine = engine
        self._takeover_seconds = takeover_seconds
        self._beats_in_a_row = 0
        self._last_beat = -math.inf

    async def beat(self) -> None:
        await self._database.write(nodes.beat, self._engine.node_id)
        before, self._last_beat = self._last_beat, time.monotonic()
        was_away = self._last_beat - before > self._takeover_seconds / 2
        self._beats_in_a_row = 1 if was_away else self._beats_in_a_row + 1
        # After the database was away every node looks dead, until each has had its turn to beat.
        if self._beats_in_a_row > 2:
            await self._take_over()

    async def leave(self) -> None:
        await self._database.write(nodes.leave, self._engine.node_id)

    async def _take_over(self) -> None:
        if silent := await self._database.read(nodes.silent, self._takeover_seconds):
            if jobs := await self._engine.take_over(silent):
                logger.warning("Took over %d jobs from a node that has fallen silent", len(jobs))
                # Runs that wait for these jobs' reservations may hold every place in the queue.
                await self._database.write(ledger.release, [job.command_id for job in jobs])
            await self._database.write(nodes.forget, FORGET_AFTER_SECONDS)
