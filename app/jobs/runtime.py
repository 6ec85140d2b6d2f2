"""Starts and stops everything behind the HTTP server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from app.codesearch.workspace import Workspaces
from app.github.api import connect
from app.github.app import GitHubApp
from app.jobs.engine import Engine
from app.jobs.housekeeping import Housekeeping
from app.jobs.intake import Intake
from app.jobs.node import Heartbeat, node_identity
from app.jobs.services import Services, Settings
from app.jobs.worker import Worker
from app.llm.connect import open_model
from app.store.database import Unreachable
from app.store.opening import make_data_dir, open_database, require_room, require_writable

logger = logging.getLogger(__name__)

CANCELLATION_SECONDS = 0.5
CACHE_CLEANUP_SECONDS = 1
PRUNING_SECONDS = 600


@dataclass(frozen=True)
class Runtime:
    services: Services
    intake: Intake
    housekeeping: Housekeeping


@asynccontextmanager
async def start_runtime(settings: Settings) -> AsyncIterator[Runtime]:
    async with AsyncExitStack() as stack:
        services = await _open_services(stack, settings)
        worker = Worker(services)
        stack.push_async_callback(worker.reactions.drain, settings.server.drain_seconds)
        if not services.database.is_sqlite:
            await stack.enter_async_context(_heartbeat(services))
        await stack.enter_async_context(services.engine.run_workers(worker.steps))
        intake = Intake(services.database, services.engine, settings.server)
        housekeeping = Housekeeping(services)
        background = run_in_background(
            intake.run(),
            repeat_every(CANCELLATION_SECONDS, worker.cancellations.check),
            repeat_every(CACHE_CLEANUP_SECONDS, housekeeping.delete_cached_source),
            repeat_every(PRUNING_SECONDS, housekeeping.prune),
        )
        await stack.enter_async_context(background)
        yield Runtime(services, intake, housekeeping)


async def _open_services(stack: AsyncExitStack, settings: Settings) -> Services:
    server, enter = settings.server, stack.enter_async_context
    model = await enter(open_model(settings.model))
    make_data_dir(server)
    require_room(server)
    node_id = stack.enter_context(node_identity(server))
    database = await enter(open_database(server))
    await require_writable(database, server)
    engine = Engine(database, server, node_id)
    await engine.prepare()
    github = GitHubApp(
        await enter(connect(settings.github.api_url)),
        settings.github.app_id,
        settings.github.key,
        retry_seconds=server.retry_seconds,
        write_interval=server.write_interval,
    )
    cache = Workspaces(
        server.cache_dir,
        size_limit_bytes=server.cache_megabytes * 1024**2,
        history_commits=server.history_commits,
    )
    return Services(settings, database, engine, github, model, await enter(cache))


@asynccontextmanager
async def _heartbeat(services: Services) -> AsyncIterator[None]:
    takeover_seconds = services.settings.server.takeover_seconds
    heartbeat = Heartbeat(services.database, services.engine, takeover_seconds)
    await heartbeat.beat()  # Beat before taking jobs, or no node could take them over.
    async with run_in_background(repeat_every(heartbeat.interval, heartbeat.beat)):
        yield
    with suppress(*Unreachable):
        await heartbeat.leave()


async def repeat_every(seconds: float, task: Callable[[], Awaitable[object]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await task()
        except Unreachable:
            logger.warning("The database cannot be reached or written")
        except Exception:
            logger.exception("A recurring task failed")


@asynccontextmanager
async def run_in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
