"""`/approve`, `/block`, `/reopen-plan` and a policy's own signals: a person moves the review."""

from app.config.policy.review import Act, Review, next_step
from app.config.policy.transitions import Refusal, after_command
from app.handlers.approval import approval_of, approval_text
from app.handlers.meant_revision import meant_revision
from app.handlers.outcome import Outcome, Refused, done
from app.handlers.requested import label_for, requested
from app.handlers.situation import Situation
from app.store.effects import PostText
from app.store.records import PlanState


async def review(situation: Situation) -> Outcome:
    before, policy = situation.require_plan(), situation.policy
    if policy.names_revision(situation.command.name):
        await meant_revision(situation)
    after = _moved(situation, before)
    number = situation.state.revision
    approval = situation.state.approval if after.approved else None
    if after.approved and approval is None:
        approval = approval_of(await situation.history.revision(number), after, situation.event)
        summary, text = f"Approved revision {number}.", approval_text(approval)
    else:
        summary = _summary(situation, after)
        text = f"**{summary}**\n\n{next_step(policy, after)}"
    return Outcome(
        done(summary),
        requested(situation.admission, label_for(policy, after), PostText(markdown=text)),
        state=PlanState(revision=number, review=after, approval=approval),
    )


def _moved(situation: Situation, before: Review) -> Review:
    command, event = situation.command, situation.event
    act = Act(
        command=command.name, by=event.sender, at=event.comment.created_at, remark=command.guidance
    )
    after = after_command(situation.policy, before, act)
    if isinstance(after, Refusal):
        raise Refused("not-in-this-state", after.sentence)
    return after


def _summary(situation: Situation, after: Review) -> str:
    word = situation.policy.word(situation.command.name)
    voided = " Its approval is void." if situation.state.approval and not after.approved else ""
    return f"Recorded `{word}`: revision {situation.state.revision} is `{after.state}`.{voided}"
