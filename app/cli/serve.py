"""`groundplan serve`."""

import asyncio
import logging
from typing import Annotated

import typer
from pydantic import SecretStr

from app.cli.signals import stop_signal
from app.config.github_settings import AppSettings
from app.config.model_settings import ModelSettings
from app.config.server_settings import ServerSettings

logger = logging.getLogger(__name__)

# Masking a shorter value would garble the log, and so give the value away.
SHORTEST_SECRET = 8


def command(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 3000,
) -> None:
    """Run the GitHub App: receive webhooks, plan, and make the writes that were asked for."""
    asyncio.run(_serve(AppSettings.load(), ModelSettings.load(), ServerSettings.load(), host, port))


async def _serve(
    github: AppSettings, model: ModelSettings, server: ServerSettings, host: str, port: int
) -> None:
    from app.cli.logs import log_as_json
    from app.jobs.services import Settings
    from app.web.server import serving

    values = [value for group in (github, model, server) for _, value in group]
    secrets = [value.get_secret_value() for value in values if isinstance(value, SecretStr)]
    log_as_json([secret for secret in secrets if len(secret) >= SHORTEST_SECRET])
    stop = stop_signal()
    async with serving(Settings(github, model, server), host, port) as running:
        logger.info("Listening on %s, with the model %s", running.url, model.model)
        await stop.wait()
        logger.info("Stopping: running jobs have %g s to finish", server.drain_seconds)
