"""`/block`: block the plan until somebody reopens it."""

from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome
from app.handler_api.review import record_action


async def block(context: CommandContext) -> Outcome:
    """A block holds for every revision, so it does not matter which one its author saw."""
    return await record_action(context)
