"""The local page that sends the browser to GitHub, and receives GitHub's code in return."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import jinja2
from aiohttp import web

from app.cli.setup.options import AppOptions
from app.errors import Failure
from app.github.errors import RateLimited, Unavailable
from app.github.registration import RegisteredApp, installation_page, registration_page

HOST = "127.0.0.1"
RETURN_PATH = "/registered"
_TEMPLATE = Path(__file__).with_name("page.html")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    "frame-ancestors 'none'",
}


class Link(NamedTuple):
    text: str
    address: str


_START = Link("Start again", "/")


class SetupPage:
    """`finish` exchanges GitHub's code and saves the App. `outcome` holds its result or failure."""

    def __init__(
        self, options: AppOptions, finish: Callable[[str], Awaitable[RegisteredApp]]
    ) -> None:
        self.outcome: asyncio.Future[RegisteredApp] = asyncio.Future()
        self._options = options
        self._finish = finish
        self._state = secrets.token_urlsafe(32)
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def serving(self, port: int) -> AsyncIterator[str]:
        app = web.Application()
        app.router.add_get("/", self._show_form)
        app.router.add_get(RETURN_PATH, self._receive_code, allow_head=False)
        app.router.add_get("/{path:.+}", _not_found)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            await _listen(runner, port)
            yield f"http://{HOST}:{runner.addresses[0][1]}/"
        finally:
            await runner.cleanup()

    async def _show_form(self, request: web.Request) -> web.Response:
        # Guards against DNS rebinding: another site must not read the state.
        if request.url.host not in (HOST, "localhost"):
            here = Link("Open it there", str(request.url.with_host(HOST)))
            return _notice(403, f"This page opens only at {HOST}.", here)
        options, back = self._options, f"{request.url.origin()}{RETURN_PATH}"
        target = registration_page(options.github.server_url, options.organization)
        return _page(
            200,
            options=options,
            manifest=options.manifest.to_submission(options.url, options.webhook_url, back),
            action=f"{target}?state={self._state}",
        )

    async def _receive_code(self, request: web.Request) -> web.Response:
        state, code = request.query.get("state", ""), request.query.get("code", "")
        if not (state.isascii() and secrets.compare_digest(state, self._state) and code):
            problem = "This link is not from this run of setup. Nothing was saved."
            return _notice(400, problem, _START)
        async with self._lock:
            if not self.outcome.done():
                try:
                    self.outcome.set_result(await self._finish(code))
                except (Unavailable, RateLimited) as outage:
                    return _notice(502, str(outage), Link("Try again", str(request.rel_url)))
                except Failure as failure:
                    self.outcome.set_exception(failure)
        if error := self.outcome.exception():
            return _notice(500, str(error), None)
        raise web.HTTPFound(installation_page(self.outcome.result().html_url), headers=_HEADERS)


async def _listen(runner: web.AppRunner, port: int) -> None:
    try:
        await web.TCPSite(runner, HOST, port).start()
    except OSError:
        raise Failure(
            "cannot-listen", f"Port {port} cannot be used. Give another --port."
        ) from None


async def _not_found(_request: web.Request) -> web.Response:
    return _notice(404, "Setup has no such page.", _START)


def _notice(status: int, problem: str, link: Link | None) -> web.Response:
    return _page(status, problem=problem, link=link)


def _page(status: int, **values: object) -> web.Response:
    html = jinja2.Template(_TEMPLATE.read_text("utf-8"), autoescape=True).render(values)
    return web.Response(status=status, text=html, content_type="text/html", headers=_HEADERS)
