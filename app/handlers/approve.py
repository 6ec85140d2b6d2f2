"""`/approve`: accept one exact revision. Signals that approve take the same path."""

from app.domain.review import Approval, Review
from app.domain.revision import Revision
from app.domain.writes import PostText
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, explanation, granted_writes, verdict_on
from app.handler_api.review import describe_review, next_review, review_outcome
from app.handler_api.seen_revision import require_seen_revision
from app.markdown import blocks, count_of
from app.reports.approval import approval_text
from app.reports.staleness import StalenessNotice, StalenessStatus
from app.reports.status import Obstacle


async def approve(context: CommandContext) -> Outcome:
    await require_seen_revision(context)
    review, notice = await next_review(context), await context.check_staleness()
    if failure := await _staleness_failure(context, notice):
        return _not_approved(context, failure, notice)
    if review.approved:
        approval = _approval(context, await context.latest_revision(), review)
        summary, text = f"Approved revision {approval.revision}.", approval_text(approval)
    else:
        approval = None
        summary, text = await describe_review(context, review)
    return review_outcome(
        context, review, approval, summary + notice.remark, blocks(text, notice.markdown)
    )


async def _staleness_failure(context: CommandContext, notice: StalenessNotice) -> Failure | None:
    """Unknown staleness is a failure and not a refusal, so that a redelivery can try again."""
    if not context.policy.approvals.refuse_stale:
        return None
    rule = "The policy allows approval only of a plan that is up to date"
    match notice.staleness.status:
        case StalenessStatus.UP_TO_DATE:
            return None
        case StalenessStatus.STALE:
            return await context.refusal("stale-plan", f"{rule}.", Obstacle.STALE)
        case StalenessStatus.UNKNOWN:
            return Failure("staleness-unknown", f"{rule}, and that could not be checked.")


def _not_approved(context: CommandContext, failure: Failure, notice: StalenessNotice) -> Outcome:
    """The comment lists the changed files. The command's record gets only a summary."""
    admission, verdict = context.admission, verdict_on(failure)
    post = PostText(markdown=blocks(explanation(admission, verdict).markdown, notice.markdown))
    recorded = verdict.model_copy(update={"reason": verdict.reason + notice.remark})
    return Outcome(recorded, granted_writes(admission, post))


def _approval(context: CommandContext, revision: Revision, review: Review) -> Approval:
    return Approval(
        by=context.event.sender,
        at=context.event.trigger.at,
        revision=revision.number,
        digest=revision.digest,
        commit=revision.commit,
        approvers=tuple(action.by for action in review.approvals),
        still_open=_still_open(revision),
    )


def _still_open(revision: Revision) -> tuple[str, ...]:
    """Gives only numbers and counts, because the revision may be a private draft."""
    questions = [f"question {number}" for number in range(1, len(revision.questions) + 1)]
    blockers = len(revision.plan.caveats.blockers) + len(revision.design.caveats.blockers)
    counts = {"failed check": len(revision.problems), "blocker": blockers}
    outline = ["its design, as it is an outline that no model wrote"] * (revision.model is None)
    return (*questions, *(count_of(n, name) for name, n in counts.items() if n), *outline)
