"""The HTTP server on loopback, which logs every request, and the faults that tests inject."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from email.utils import formatdate
from fnmatch import fnmatchcase
from functools import partial
from http import HTTPStatus
from typing import TypedDict, Unpack

from aiohttp import web
from aiohttp.typedefs import Handler

from app.sandbox.errors import HttpError, NotFound
from app.sandbox.records import Json, Request
from app.sandbox.state import GitHubState
from app.sandbox.webhooks import LOOPBACK

Proceed = Callable[[], Awaitable[web.Response]]


class When(TypedDict, total=False):
    """Which of the matching requests a fault applies to.

    It lets `skip` requests pass, and then applies to `times` of them: one by default, or with None
    all until it is cleared. With `after`, the request takes effect before it fails.
    """

    times: int | None
    skip: int
    after: bool


class Dropped(Exception):
    """Raised to close the connection without a response."""


class Fault:
    """An active fault. If `answer` is None, it holds requests until `release` is called."""

    def __init__(
        self,
        method: str,
        pattern: str,
        answer: Callable[[], web.Response] | None,
        times: int | None = 1,
        skip: int = 0,
        after: bool = False,
    ) -> None:
        self.hits = 0
        self._method, self._pattern = method.upper(), pattern
        self._times, self._skip, self._after = times, skip, after
        self._answer = answer
        self._reached = asyncio.Event()
        self._cleared = asyncio.Event()

    async def reached(self, seconds: float = 30) -> None:
        """Wait until a request has triggered this fault."""
        await asyncio.wait_for(self._reached.wait(), seconds)

    def clear(self) -> None:
        """End the fault, and let the requests that it holds continue."""
        self._cleared.set()

    release = clear

    def matches(self, method: str, path: str) -> bool:
        if self._cleared.is_set() or self.hits == self._times:
            return False
        if not (fnmatchcase(method, self._method) and fnmatchcase(path, self._pattern)):
            return False
        if self._skip:
            self._skip -= 1
            return False
        self.hits += 1
        return True

    async def apply(self, proceed: Proceed) -> web.Response:
        done = await proceed() if self._after else None
        self._reached.set()
        if self._answer:
            return self._answer()
        await self._cleared.wait()
        return await proceed() if done is None else done


class Faults:
    """`method` and `pattern` are globs. They match the path without its API prefix or query."""

    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def fail(
        self,
        method: str,
        pattern: str,
        status: int = 500,
        *,
        headers: Mapping[str, str] | None = None,
        body: Json | str | None = None,
        **when: Unpack[When],
    ) -> Fault:
        def answer() -> web.Response:
            if isinstance(body, str):
                return web.Response(status=status, headers=headers, text=body)
            phrase = {each.value: each.phrase for each in HTTPStatus}.get(status, "Error")
            response = web.json_response({"message": phrase} if body is None else body)
            response.set_status(status)
            response.headers.update(headers or {})
            return response

        return self._add(Fault(method, pattern, answer, **when))

    def drop(self, method: str, pattern: str, **when: Unpack[When]) -> Fault:
        return self._add(Fault(method, pattern, _drop, **when))

    def hold(self, method: str, pattern: str, **when: Unpack[When]) -> Fault:
        return self._add(Fault(method, pattern, None, **when))

    def clear(self) -> None:
        while self._faults:
            self._faults.pop().clear()

    async def around(self, method: str, path: str, proceed: Proceed) -> web.Response:
        fault = next((each for each in self._faults if each.matches(method, path)), None)
        return await (fault.apply(proceed) if fault else proceed())

    def _add(self, fault: Fault) -> Fault:
        self._faults.append(fault)
        return fault


def _drop() -> web.Response:
    raise Dropped


HOST = "127.0.0.1"
LARGEST_REQUEST = 25 * 1024 * 1024


class SandboxServer:
    def __init__(self, github: GitHubState, faults: Faults, api_prefix: str) -> None:
        self._github = github
        self._faults = faults
        self._api_prefix = api_prefix

    @asynccontextmanager
    async def listening(self, routes: Iterable[web.RouteDef], port: int = 0) -> AsyncIterator[str]:
        """Serve the routes, and yield the server's URL."""
        around = web.middleware(partial(SandboxServer._around, self))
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
