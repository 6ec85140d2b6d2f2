"""`groundplan serve`."""

import asyncio
import gc
import logging
from typing import Annotated

import typer

from app.cli.signals import stop_signal

logger = logging.getLogger(__name__)


def command(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 3000,
) -> None:
    """Run the GitHub App: receive webhooks, plan, and make the writes that were asked for."""
    asyncio.run(_serve(host, port))


async def _serve(host: str, port: int) -> None:
    from app.cli.logs import log_as_json
    from app.jobs.services import Settings

    settings = Settings.load()
    from app.web.server import serving  # A bad setting is reported before this slow import.

    log_as_json(settings.secrets)
    stop = stop_signal()
    async with serving(settings, host, port) as server:
        # What is loaded by now stays, and a full collection over it would stall every request.
        gc.freeze()
        gc.set_threshold(700)  # Python's default, which `main` raised: each pause is short.
        logger.info("Listening on %s, with the model %s", server.url, settings.model.model)
        await stop.wait()
        logger.info("Stopping: running jobs have %g s to finish", settings.server.drain_seconds)
