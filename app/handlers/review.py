"""`/approve`, `/block`, `/reopen-plan` and a policy's own signals: a person moves the review."""

from app.config.policy.review import Act, Review, next_step
from app.config.policy.transitions import Refusal, after_command
from app.errors import Failure
from app.handlers.approval import approval_of, approval_text
from app.handlers.meant_revision import meant_revision, require_older_than_the_comment
from app.handlers.outcome import Outcome, Refused, done, verdict_on
from app.handlers.requested import explanation, label_for, requested
from app.handlers.situation import Situation
from app.handlers.staleness import Told, latest_staleness
from app.planning.rendering.layout import blocks
from app.store.effects import PostText
from app.store.records import PlanState


async def review(situation: Situation) -> Outcome:
    before, policy = situation.require_plan(), situation.policy
    if policy.names_revision(situation.command.name):
        await meant_revision(situation)
    elif not policy.is_block(situation.command.name):
        await require_older_than_the_comment(situation)
    after = _moved(situation, before)
    if not policy.is_approval(situation.command.name):
        return await _recorded(situation, after)
    told = await latest_staleness(situation)
    if policy.approvals.refuse_stale and (objection := told.objection):
        return _not_approved(situation, objection, told)
    return await _recorded(situation, after, told)


async def _recorded(situation: Situation, after: Review, told: Told | None = None) -> Outcome:
    policy, number = situation.policy, situation.state.revision
    approval = situation.state.approval if after.approved else None
    if after.approved and approval is None:
        approval = approval_of(await situation.history.revision(number), after, situation.event)
        summary, text = f"Approved revision {number}.", approval_text(approval)
    else:
        summary = _summary(situation, after)
        text = f"**{summary}**\n\n{next_step(policy, after)}"
    if told:
        summary, text = summary + told.remark, blocks(text, told.markdown)
    return Outcome(
        done(summary),
        requested(situation.admission, label_for(policy, after), PostText(markdown=text)),
        state=PlanState(revision=number, review=after, approval=approval),
    )


def _not_approved(situation: Situation, objection: Failure, told: Told) -> Outcome:
    """Not raised, since the comment lists files that would crowd the command's record."""
    admission, reason = situation.admission, situation.policy.respell(objection.message)
    verdict = verdict_on(objection).model_copy(update={"reason": reason})
    post = PostText(markdown=blocks(explanation(admission, verdict).markdown, told.markdown))
    on_record = verdict.model_copy(update={"reason": reason + told.remark})
    return Outcome(on_record, requested(admission, post))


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
