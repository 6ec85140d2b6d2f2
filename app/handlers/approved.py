"""The revision that commands after approval work from."""

from app.handlers.outcome import Refused
from app.handlers.situation import Situation
from app.planning.revision import Revision


async def approved_revision(situation: Situation) -> Revision:
    review = situation.require_plan()
    approval, word = situation.state.approval, situation.policy.word(situation.command.name)
    if approval is None:
        raise Refused(
            "not-approved",
            f"`{word}` needs an approved plan, and revision {situation.state.revision} is "
            f"`{review.state}`. `/plan-status` says what approval waits for.",
        )
    if (named := situation.named_revision()) != approval.revision:
        reason = f"Revision {named} is not the approved one. That is revision {approval.revision}."
        raise Refused("not-approved", reason)
    return await situation.history.revision(approval.revision)
