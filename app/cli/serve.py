"""`groundplan serve`: run the server until it is told to stop."""

import asyncio
import gc
import logging
import signal
from typing import Annotated

import typer

logger = logging.getLogger(__name__)


def command(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 3000,
) -> None:
    """Run the GitHub App: receive webhooks, plan, and make the writes that were asked for."""
    asyncio.run(_serve(host, port))


async def _serve(host: str, port: int) -> None:
    from app.cli.logs import log_as_json
    from app.config.unused import unused_settings
    from app.jobs.services import Settings

    settings = Settings.load()
    from app.web.server import serving  # Slow, so it follows the check of the settings.

    log_as_json(settings.secrets)
    for sentence in unused_settings():
        logger.warning(sentence)
    stop = stop_signal()
    async with serving(settings, host, port) as server:
        # Exempt the loaded modules from garbage collection: scanning them would stall requests.
        gc.freeze()
        gc.set_threshold(700)  # Back to Python's default, which keeps each pause short.
        logger.info("Listening on %s, with the model %s", server.url, settings.model.model)
        await stop.wait()
        logger.info("Stopping: running jobs have %g s to finish", settings.server.drain_seconds)


def stop_signal() -> asyncio.Event:
    """Return an event that SIGTERM or Ctrl-C sets. A second signal ends the process at once."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signals = (signal.SIGINT, signal.SIGTERM)

    def on_signal() -> None:
        stop.set()
        for number in signals:
            signal.signal(number, signal.SIG_DFL)

    for number in signals:
        loop.add_signal_handler(number, on_signal)
    return stop
