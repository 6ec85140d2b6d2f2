"""The HTTP server on loopback. It logs every request, and applies faults."""

import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from email.utils import formatdate
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from app.sandbox.errors import HttpError, NotFound
from app.sandbox.faults import Dropped, Faults
from app.sandbox.records import Request
from app.sandbox.state import GitHubState
from app.sandbox.webhooks import LOOPBACK

HOST = "127.0.0.1"
LARGEST_REQUEST = 25 * 1024 * 1024


class Server:
    def __init__(self, github: GitHubState, faults: Faults, api_prefix: str) -> None:
        self._github = github
        self._faults = faults
        self._api_prefix = api_prefix

    @asynccontextmanager
    async def listening(self, routes: Iterable[web.RouteDef], port: int = 0) -> AsyncIterator[str]:
        """Serve the routes, and yield the server's URL."""
        around = web.middleware(partial(Server._around, self))
        application = web.Application(middlewares=[around], client_max_size=LARGEST_REQUEST)
        application.add_routes(routes)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        with socket.create_server((HOST, port)) as listener:
            await runner.setup()
            try:
                await web.SockSite(runner, listener, backlog=1024).start()
                yield f"http://{HOST}:{listener.getsockname()[1]}"
            finally:
                self._faults.clear()
                await runner.cleanup()

    async def _around(self, request: web.Request, handler: Handler) -> web.Response:
        body, clock = await request.read(), self._github.clock
        entry = Request(request.method, request.path, request.query, request.headers, body, clock())
        self._github.requests.append(entry)
        path, proceed = request.path.removeprefix(self._api_prefix), partial(_run, handler, request)
        try:
            response = await self._faults.around(request.method, path, proceed)
        except Dropped:
            if request.transport:
                request.transport.abort()
            return web.Response()
        response.headers.setdefault("Date", formatdate(clock(), usegmt=True))
        entry.status = response.status
        if response.content_type == "application/json" and isinstance(response.body, bytes):
            entry.reply = response.body
        return response


async def _run(handler: Handler, request: web.Request) -> web.Response:
    # Guards against DNS rebinding: another site cannot change the Host header.
    if request.url.host not in LOOPBACK:
        return HttpError(421, "The sandbox answers only at a loopback address.").response()
    if request.match_info.http_exception is not None:
        return NotFound().response()
    try:
        response = await handler(request)
    except web.HTTPException as answer:
        return web.Response(status=answer.status, headers=answer.headers, body=answer.body)
    assert isinstance(response, web.Response), "No route of the sandbox streams."
    return response
