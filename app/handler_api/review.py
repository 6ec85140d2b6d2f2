"""What `/approve`, `/block`, `/reopen-plan` and signals share: they change the plan's review."""

from app.config.policy.review import TransitionRefused, after_command
from app.domain.review import Approval, Review, ReviewAction
from app.domain.writes import PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes, label_for
from app.markdown import blocks
from app.store.records import PlanState


async def record_action(context: CommandContext) -> Outcome:
    """Apply a command that gives no approval. It may void one."""
    review = await next_review(context)
    approval = context.state.approval if review.approved else None
    return review_outcome(context, review, approval, *await describe_review(context, review))


async def next_review(context: CommandContext) -> Review:
    """The review after this command. Refuses a command that the plan's state does not allow."""
    command, event = context.command, context.event
    action = ReviewAction(
        command=command.name, by=event.sender, at=event.trigger.at, remark=command.guidance
    )
    review = after_command(context.policy, await context.require_plan(), action)
    if isinstance(review, TransitionRefused):
        raise await context.refusal("not-in-this-state", review.cause)
    return review


async def describe_review(context: CommandContext, review: Review) -> tuple[str, str]:
    """A sentence for the command's record, and the text of its comment."""
    word, before = context.policy.word(context.command.name), context.state
    voided = " Its approval is void." if before.approval and not review.approved else ""
    summary = f"Recorded `{word}`: revision {before.revision} is `{review.state}`.{voided}"
    status = await context.status(PlanState(revision=before.revision, review=review))
    return summary, blocks(f"**{summary}**", status.next_line)


def review_outcome(
    context: CommandContext, review: Review, approval: Approval | None, summary: str, text: str
) -> Outcome:
    label = label_for(context.policy, review)
    return Outcome(
        done(summary),
        granted_writes(context.admission, label, PostText(markdown=text)),
        state=PlanState(revision=context.state.revision, review=review, approval=approval),
    )
