"""`/plan-help`: list the commands that this repository's policy allows."""

from app.commands.help import render_help
from app.domain.writes import PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes


async def plan_help(context: CommandContext) -> Outcome:
    text = render_help(context.policy.command_table)
    if problem := context.admission.policy_problem:
        text = f"{problem.reason}\n\nMeanwhile only status, help and cancel work.\n\n{text}"
    writes = granted_writes(context.admission, PostText(markdown=text))
    return Outcome(done("Listed the commands."), writes)
