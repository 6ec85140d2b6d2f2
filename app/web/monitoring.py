"""`/healthz` (the process is up), `/readyz` (it can store a command) and `/metrics`."""

import asyncio
import hmac
import logging
import math
from dataclasses import dataclass

import sqlalchemy as sa
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.jobs.services import Services
from app.store import commands
from app.store.database import Database, Unreachable
from app.store.records import UNFINISHED
from app.store.tables import utc_now
from app.store.write_check import try_writing

logger = logging.getLogger(__name__)

LONGEST_CHECK_SECONDS = 3


class Health:
    def __init__(self, database: Database, queue_limit: int) -> None:
        self._database = database
        self._queue_limit = queue_limit
        self._check: asyncio.Task[str | None] | None = None

    async def alive(self, _request: web.Request) -> web.Response:
        return web.Response(text="ok")

    async def ready(self, _request: web.Request) -> web.Response:
        # Anybody may ask, so requests share one check and cannot crowd out the real writes.
        if self._check is None or self._check.done():
            self._check = asyncio.create_task(self._problem())
        problem = await asyncio.shield(self._check)
        return web.Response(status=503 if problem else 200, text=problem or "ok")

    async def _problem(self) -> str | None:
        waiting = None
        try:
            async with asyncio.timeout(LONGEST_CHECK_SECONDS):
                waiting = await self._database.read(commands.count_unfinished)
                await self._database.write(try_writing)
        except (TimeoutError, sa.exc.SQLAlchemyError) as error:
            logger.warning("Not ready: %s", getattr(error, "orig", repr(error)))
            if waiting is None:
                return "The database cannot be reached."
            return "The database cannot be written. It may be full, read-only or locked."
        return "The queue is full." if waiting >= self._queue_limit else None


@dataclass(frozen=True)
class MetricsEndpoint:
    services: Services

    async def scrape(self, request: web.Request) -> web.Response:
        token = self.services.settings.server.metrics_token
        if token is None:
            return web.Response(status=404, text="Set GROUNDPLAN_METRICS_TOKEN to open /metrics.")
        given = request.headers.get("authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {token.get_secret_value()}".encode()):
            return web.Response(status=401, headers={"WWW-Authenticate": "Bearer"})
        await self._measure_queue()
        for installation, left in self.services.github.requests_left().items():
            self.services.metrics.rate_limit_left.labels(installation).set(left)
        body = generate_latest(self.services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _measure_queue(self) -> None:
        """Update the queue's metrics. If the database is down, mark them as unknown."""
        metrics = self.services.metrics
        try:
            async with asyncio.timeout(LONGEST_CHECK_SECONDS):
                depths, oldest = await self.services.database.read(commands.queue_depths)
        except (TimeoutError, *Unreachable):
            metrics.queue_depth.clear()
            metrics.queue_age.set(math.nan)
            return
        for status in UNFINISHED:
            metrics.queue_depth.labels(status).set(depths.get(status, 0))
        metrics.queue_age.set((utc_now() - oldest).total_seconds() if oldest else 0)
