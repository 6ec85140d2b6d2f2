"""`/revise`: make the next revision from the latest one and a person's feedback."""

from app.commands.table import Option
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome
from app.handlers.plan import make_next_revision
from app.planning.request import Mode


async def revise(context: CommandContext) -> Outcome:
    await context.require_plan()
    if Option.DESIGN in context.command.options:
        mode, commit = Mode.REVISE_DESIGN, (await context.latest_revision()).commit
    else:
        mode, commit = Mode.REVISE, context.pinned_commit()
    async with context.services.open_workspace(commit) as workspace:
        return await make_next_revision(context, workspace, mode)
