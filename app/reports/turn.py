"""Whether a plan in review waits for a given person, and if not, why.

It needs no revision, so a list can ask about many plans. `status_of` decides what to type.
"""

from dataclasses import dataclass

from app.config.policy.model import Policy
from app.config.policy.review import is_allowed, missing_signals, state_of
from app.domain.review import Review
from app.domain.revision import Readiness
from app.markdown import code_span, join_words
from app.reports.status import Participant


@dataclass(frozen=True)
class Turn:
    is_yours: bool
    reason: str
    """One line of Markdown."""


def turn_of(policy: Policy, review: Review, person: Participant) -> Turn:
    task, commands = _awaited(policy, review)
    if not commands:
        return Turn(False, "The policy offers no command for this state.")
    permitted = [name for name in commands if person.role >= policy.requirement(name).role]
    for name in permitted:
        if not policy.is_approval(name) or is_allowed(policy, review, name, person.login):
            teams = join_words([code_span(team) for team in policy.requirement(name).teams], "or")
            return Turn(
                True, f"Needs your {task}" + (f", if you are in {teams}." if teams else ".")
            )
    if not permitted:
        why = f"that takes the `{min(policy.requirement(name).role for name in commands)}` role"
    elif person.login.lower() in (approval.by.lower() for approval in review.approvals):
        why = "you have approved it already"
    else:
        why = "you asked for it, so your approval does not count"
    return Turn(False, f"Needs somebody else's {task}: {why}.")


def _awaited(policy: Policy, review: Review) -> tuple[str, list[str]]:
    """What the plan needs first, and the commands that give it."""
    if review.meaning is Readiness.NEEDS_CLARIFICATION:
        for name in filter(policy.has_built_in, ("revise", "plan")):
            return "answers", [name]
    state, disabled = state_of(policy, review).name, policy.commands.disabled
    signals = [s for s in policy.signals if state in s.sources and s.name not in disabled]
    if missing := missing_signals(policy, review):
        if due := [signal.name for signal in signals if signal.name in missing]:
            return "sign-off", due
    else:
        approvals = [signal.name for signal in signals if policy.is_approval(signal.name)]
        if approvals := approvals + ([] if "approve" in disabled else ["approve"]):
            return "review", approvals
    # A signal must first move the plan to a state where it can be signed off or approved.
    return "review", [
        signal.name
        for signal in signals
        if signal.target not in (None, state)
        and not (policy.is_block(signal.name) or policy.is_approval(signal.name))
    ]
