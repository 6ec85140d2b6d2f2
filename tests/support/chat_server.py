"""A chat service on loopback, for Apprise's `json://` and for any plugin that posts JSON.

async with ChatServer() as chat:
    await deployment.start(notify=f"acme/*={chat.address}")
"""

import asyncio
import time
from typing import NamedTuple

from aiohttp import web

TOKEN = "T0KENofTheHook"


class Received(NamedTuple):
    path: str
    payload: dict
    at: float

    @property
    def text(self):
        return self.payload["message"]


class ChatServer:
    def __init__(self, script=None):
        self.script = script or self._set_status
        """A coroutine function that gives each answer's status."""
        self.received = []
        self.arrived = asyncio.Event()
        self.status = 200
        """None never answers."""

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._receive)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.address = f"json://{self.host}/{TOKEN}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _set_status(self):
        return await asyncio.Future() if self.status is None else self.status

    async def _receive(self, request):
        self.received.append(Received(request.path, await request.json(), time.time()))
        self.arrived.set()
        status = await self.script()
        # An error may well quote the address.
        body = "ok" if status == 200 else f"Nothing is at {request.url}"
        return web.Response(status=status, text=body, headers={"Location": "/moved"})
