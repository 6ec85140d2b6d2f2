"""Whether a plan in review waits for a given person, and if not, why."""

from dataclasses import dataclass

from app.config.policy.model import Policy
from app.domain.review import Review
from app.reports.status import NextStep, Participant, review_status


@dataclass(frozen=True)
class Turn:
    is_yours: bool
    reason: str
    """One line of Markdown."""


def turn_of(
    policy: Policy, review: Review, number: int, person: Participant, *, is_posted: bool
) -> Turn:
    """It is their turn if they can do what comes first, and not merely revise or publish it."""
    anybody, theirs = review_status(policy, review, number, person, is_posted=is_posted)
    if not anybody.steps:
        return Turn(False, anybody.advice)
    first = anybody.steps[0]
    for step in theirs.steps:
        if step.purpose == first.purpose:
            return Turn(True, f"Reply `{step.command}` {step.explanation}.")
    why = _why_not(policy, review, first, person)
    return Turn(False, f"Waits for somebody else to {first.purpose}: {why}.")


def _why_not(policy: Policy, review: Review, step: NextStep, person: Participant) -> str:
    if person.role < (role := policy.requirement(step.name).role):
        return f"`{policy.word(step.name)}` needs the `{role}` role"
    if person.login.lower() in (approval.by.lower() for approval in review.approvals):
        return "you have approved it already"
    return "you asked for it, so your approval does not count"
