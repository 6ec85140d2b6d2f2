"""The record of an approval, and how it is told."""

from app.domain.events import CommentEvent
from app.domain.review import Approval, Review
from app.domain.revision import Revision
from app.markdown.defuse import code_span
from app.markdown.phrases import listed


def approval_of(revision: Revision, review: Review, event: CommentEvent) -> Approval:
    return Approval(
        by=event.sender,
        at=event.comment.created_at,
        revision=revision.number,
        digest=revision.digest,
        commit=revision.commit,
        approvers=tuple(act.by for act in review.approvals),
        still_open=_still_open(revision),
    )


def approval_text(approval: Approval) -> str:
    people = listed([code_span(login) for login in approval.approvers])
    paragraphs = [
        f"**Revision {approval.revision} was approved** by {people} on "
        f"{approval.at:%Y-%m-%d at %H:%M} UTC.",
        f"- Commit: `{approval.commit}`\n- Digest: `{approval.digest}`",
        approval.still_open and f"Still open when it was approved: {listed(approval.still_open)}.",
        f"{approval.statement} A later revision voids it.",
    ]
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def _still_open(revision: Revision) -> tuple[str, ...]:
    """By number and count alone, since the revision may never have been posted."""
    questions = [f"question {number}" for number in range(1, len(revision.questions) + 1)]
    blockers = len(revision.plan.caveats.blockers) + len(revision.design.caveats.blockers)
    counted = {"failed check": len(revision.problems), "blocker": blockers}
    counts = [f"{count} {name}{'s' * (count > 1)}" for name, count in counted.items() if count]
    outline = ["its design, as it is an outline that no model wrote"] * (revision.model is None)
    return (*questions, *counts, *outline)
