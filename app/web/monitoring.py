"""`/healthz` (the process is up), `/readyz` (it can store a command) and `/metrics`."""

import asyncio
import hmac
import math
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.jobs.services import Services
from app.store import commands
from app.store.database import Database, Unreachable
from app.store.records import UNFINISHED
from app.store.tables import utc_now

LONGEST_CHECK_SECONDS = 3


@dataclass(frozen=True)
class Health:
    database: Database
    queue_limit: int

    async def alive(self, _request: web.Request) -> web.Response:
        return web.Response(text="ok")

    async def ready(self, _request: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(LONGEST_CHECK_SECONDS):
                waiting = await self.database.read(commands.count_unfinished)
        except (TimeoutError, *Unreachable):
            return web.Response(status=503, text="The database cannot be reached.")
        if waiting >= self.queue_limit:
            return web.Response(status=503, text="The queue is full.")
        return web.Response(text="ok")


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
