"""The commands that would move a plan on, spelled as its repository's policy has them."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.config.policy.model import Policy
from app.config.policy.review import missing_signals
from app.domain.review import Review
from app.domain.revision import Readiness, Revision


@dataclass(frozen=True)
class Suggestion:
    text: str
    purpose: str


def next_commands(
    policy: Policy, review: Review, revision: Revision, is_posted: bool
) -> list[Suggestion]:
    """The likeliest first. None but `/publish` posts anything of a private draft."""
    wanted = list(_ways_on(policy, review, revision, " --comment" if is_posted else ""))
    if not is_posted:
        wanted.append(("publish", f" {revision.number}", "Post this revision on the issue"))
    return [
        Suggestion(policy.word(name) + rest, purpose)
        for name, rest, purpose in wanted
        if policy.command_table.typed(policy.word(name))
    ]


def _ways_on(
    policy: Policy, review: Review, revision: Revision, option: str
) -> Iterator[tuple[str, str, str]]:
    number = f" {revision.number}"
    if review.approved:
        yield "plan-split", "", "Make a sub-issue of each step"
        yield "plan-check", f"{option} #", "Compare a pull request: add its number"
        yield "reopen-plan", "", "Take it back to review"
    elif review.block:
        yield "reopen-plan", "", "Lift the block"
    elif review.meaning is Readiness.BLOCKED:
        yield "revise", f"{option} ", "Add that the blockers are gone"
    elif review.meaning is Readiness.NEEDS_CLARIFICATION:
        yield "revise", f"{option} ", "Add your answers, by number"
    else:
        signals = missing_signals(policy, review)
        yield from ((name, number, "Approval waits for this") for name in signals)
        if not signals:
            yield "approve", number, "Accept exactly this revision"
        yield "revise", f"{option} ", "Add what to change"
