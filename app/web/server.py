"""The aiohttp application, and starting and stopping the server."""

import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from yarl import URL

from app.errors import Failure
from app.jobs.catch_up import CatchUp
from app.jobs.runtime import Runtime, run_in_background, start_runtime
from app.jobs.services import Services, Settings
from app.web.access_control import AccessControl
from app.web.api import Api
from app.web.http import add_security_headers
from app.web.monitoring import Health, MetricsEndpoint
from app.web.pages.site import error_pages, page_routes
from app.web.webhook import LARGEST_DELIVERY, Webhook


@dataclass(frozen=True)
class Server:
    url: str
    services: Services


def application(runtime: Runtime) -> web.Application:
    services, settings = runtime.services, runtime.services.settings
    health = Health(services.database, settings.server.queue_limit)
    access_control = AccessControl(services)
    app = web.Application(client_max_size=LARGEST_DELIVERY, middlewares=[error_pages(services)])
    app.on_response_prepare.append(add_security_headers)
    app.add_routes(
        [
            web.post("/webhook", Webhook(runtime, access_control).receive),
            web.get("/metrics", MetricsEndpoint(services).scrape),
            web.get("/healthz", health.alive),
            web.get("/readyz", health.ready),
            *Api(services, access_control).routes(),
            *page_routes(services, access_control),
        ]
    )
    return app


@asynccontextmanager
async def serving(settings: Settings, host: str, port: int) -> AsyncIterator[Server]:
    """Run the server. On exit, stop listening first, and then let running jobs finish."""
    async with start_runtime(settings) as runtime:
        runner = web.AppRunner(application(runtime), access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            await _listen(runner, host, port)
            url = URL.build(scheme="http", host=host, port=runner.addresses[0][1])
            async with run_in_background(CatchUp(runtime.services, settings.catch_up).run()):
                yield Server(str(url), runtime.services)
        finally:
            await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Failure("cannot-listen", f"Cannot listen on {host}:{port}: {cause}.") from None


def free_port() -> int:
    """Find a port for a server whose settings must name its address before it starts."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
