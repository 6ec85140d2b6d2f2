"""An approval in words, for a comment, an export or the terminal."""

from app.domain.review import Approval
from app.markdown import blocks, code_span, join_words


def approval_text(approval: Approval) -> str:
    still_open = join_words(approval.still_open)
    return blocks(
        f"**Revision {approval.revision} was approved** {approvers_and_time(approval)}.",
        f"- Commit: `{approval.commit}`\n- Digest: `{approval.digest}`",
        still_open and f"Still open when it was approved: {still_open}.",
        f"{approval.statement} A later revision voids it.",
    )


def approvers_and_time(approval: Approval) -> str:
    people = join_words([code_span(login) for login in approval.approvers])
    return f"by {people} on {approval.at:%Y-%m-%d at %H:%M} UTC"
