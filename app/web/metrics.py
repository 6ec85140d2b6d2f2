"""`GET /metrics`, for whoever holds the operator's token."""

import hmac
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.jobs.services import Services
from app.store import commands
from app.store.columns import utc_now
from app.store.records import UNFINISHED


@dataclass(frozen=True)
class MetricsPage:
    services: Services

    async def scrape(self, request: web.Request) -> web.Response:
        token = self.services.settings.server.metrics_token
        if token is None:
            return web.Response(status=404, text="Set GROUNDPLAN_METRICS_TOKEN to open /metrics.")
        given = request.headers.get("authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {token.get_secret_value()}".encode()):
            return web.Response(status=401, headers={"WWW-Authenticate": "Bearer"})
        await self._measure()
        body = generate_latest(self.services.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _measure(self) -> None:
        metrics = self.services.metrics
        depths, oldest = await self.services.database.read(commands.queue)
        for status in UNFINISHED:
            metrics.queue_depth.labels(status).set(depths.get(status, 0))
        metrics.queue_age.set((utc_now() - oldest).total_seconds() if oldest else 0)
        for installation, left in self.services.github.requests_left().items():
            metrics.rate_limit_left.labels(installation).set(left)
