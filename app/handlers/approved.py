"""The revision that commands after approval work from."""

from app.domain.revision import Revision
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Refused


async def approved_revision(context: CommandContext) -> Revision:
    review = context.require_plan()
    approval, word = context.state.approval, context.policy.word(context.command.name)
    if approval is None:
        raise Refused(
            "not-approved",
            f"`{word}` needs an approved plan, and revision {context.state.revision} is "
            f"`{review.state}`. `/plan-status` says what approval waits for.",
        )
    if (named := context.named_revision()) != approval.revision:
        reason = f"Revision {named} is not the approved one. That is revision {approval.revision}."
        raise Refused("not-approved", reason)
    return await context.history.revision(approval.revision)
