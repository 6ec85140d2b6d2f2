"""`/reopen-plan`: take a blocked or approved plan back to review."""

from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome
from app.handler_api.review import record_action
from app.handler_api.seen_revision import require_revision_before_comment


async def reopen_plan(context: CommandContext) -> Outcome:
    await require_revision_before_comment(context)
    return await record_action(context)
