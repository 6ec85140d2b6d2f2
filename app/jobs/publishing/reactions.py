"""The one unrequested signal: a reaction on the command's own comment."""

import asyncio
import logging

from app.errors import Failure
from app.github.writer import Reaction
from app.jobs.publishing.channel import Channel
from app.jobs.services import Services
from app.store.records import UNFINISHED, CommandRecord, Status

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 5


async def react(services: Services, command: CommandRecord) -> None:
    """Show where the command stands. It is a courtesy, so nothing waits for it or retries it."""
    admission = command.admission
    if not (admission and admission.policy.reactions and services.settings.server.reactions):
        return
    channel = Channel(services, command)
    if channel.patience.limited:
        return
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            await _show(channel, command)
    except (Failure, TimeoutError) as error:
        logger.warning("Could not react: %s", str(error) or "GitHub did not answer in time.")


async def _show(channel: Channel, command: CommandRecord) -> None:
    if command.status in UNFINISHED:
        await channel.writer.react(command.id, Reaction.ACCEPTED)
    elif command.status is not Status.DONE:
        await channel.writer.react(command.id, Reaction.NOT_DONE)
    else:
        await channel.writer.react(command.id, Reaction.DONE)
        if command.attempt > 1:
            ours = await channel.services.github.login()
            await channel.writer.take_back(command.id, Reaction.NOT_DONE, login=ours)
