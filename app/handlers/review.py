"""`/approve`, `/block`, `/reopen-plan` and a policy's own signals: a person moves the review."""

from app.config.policy.review import next_step
from app.config.policy.transitions import TransitionRefused, after_command
from app.domain.review import Review, ReviewAction
from app.domain.writes import PostText
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.outcome import (
    Outcome,
    Refused,
    done,
    explanation,
    label_for,
    requested,
    verdict_on,
)
from app.handlers.approval import approval_of, approval_text
from app.handlers.meant_revision import meant_revision, require_older_than_the_comment
from app.handlers.staleness import StalenessNotice, latest_staleness
from app.markdown.layout import blocks
from app.store.records import PlanState


async def review(context: CommandContext) -> Outcome:
    before, policy = context.require_plan(), context.policy
    if policy.names_revision(context.command.name):
        await meant_revision(context)
    elif not policy.is_block(context.command.name):
        await require_older_than_the_comment(context)
    after = _moved(context, before)
    if not policy.is_approval(context.command.name):
        return await _recorded(context, after)
    told = await latest_staleness(context)
    if policy.approvals.refuse_stale and (objection := told.objection):
        return _not_approved(context, objection, told)
    return await _recorded(context, after, told)


async def _recorded(
    context: CommandContext, after: Review, told: StalenessNotice | None = None
) -> Outcome:
    policy, number = context.policy, context.state.revision
    approval = context.state.approval if after.approved else None
    if after.approved and approval is None:
        approval = approval_of(await context.history.revision(number), after, context.event)
        summary, text = f"Approved revision {number}.", approval_text(approval)
    else:
        summary = _summary(context, after)
        text = f"**{summary}**\n\n{next_step(policy, after)}"
    if told:
        summary, text = summary + told.remark, blocks(text, told.markdown)
    return Outcome(
        done(summary),
        requested(context.admission, label_for(policy, after), PostText(markdown=text)),
        state=PlanState(revision=number, review=after, approval=approval),
    )


def _not_approved(context: CommandContext, objection: Failure, told: StalenessNotice) -> Outcome:
    """Not raised, since the comment lists files that would crowd the command's record."""
    admission, reason = context.admission, context.policy.respell(objection.message)
    verdict = verdict_on(objection).model_copy(update={"reason": reason})
    post = PostText(markdown=blocks(explanation(admission, verdict).markdown, told.markdown))
    on_record = verdict.model_copy(update={"reason": reason + told.remark})
    return Outcome(on_record, requested(admission, post))


def _moved(context: CommandContext, before: Review) -> Review:
    command, event = context.command, context.event
    act = ReviewAction(
        command=command.name, by=event.sender, at=event.comment.created_at, remark=command.guidance
    )
    after = after_command(context.policy, before, act)
    if isinstance(after, TransitionRefused):
        raise Refused("not-in-this-state", after.sentence)
    return after


def _summary(context: CommandContext, after: Review) -> str:
    word = context.policy.word(context.command.name)
    voided = " Its approval is void." if context.state.approval and not after.approved else ""
    return f"Recorded `{word}`: revision {context.state.revision} is `{after.state}`.{voided}"
