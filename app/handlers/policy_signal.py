"""A signal: a command that the repository's policy defines."""

from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome
from app.handler_api.review import record_action
from app.handler_api.seen_revision import require_revision_before_comment, require_seen_revision
from app.handlers.approve import approve
from app.handlers.block import block


async def policy_signal(context: CommandContext) -> Outcome:
    policy, name = context.policy, context.command.name
    if policy.is_approval(name):
        return await approve(context)
    if policy.is_block(name):
        return await block(context)
    if policy.names_revision(name):
        await require_seen_revision(context)
    else:
        await require_revision_before_comment(context)
    return await record_action(context)
