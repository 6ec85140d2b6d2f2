"""`/healthz`: the process answers. `/readyz`: it could also store a command."""

import asyncio
from dataclasses import dataclass

from aiohttp import web

from app.store import commands
from app.store.database import Database, Unreachable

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
