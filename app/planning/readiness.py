"""How ready a revision is, and what it needs from a person. Code decides; the model has no say."""

from collections.abc import Sequence

from app.planning.plan import ActionPlan, Design
from app.planning.revision import CheckResult, Readiness


def judge(
    plan: ActionPlan, design: Design, checks: Sequence[CheckResult], *, outline: bool
) -> tuple[Readiness, str]:
    questions = plan.caveats.questions + design.caveats.questions
    # With no step there is nothing to review, so every question stands in the way.
    waiting = [str(n) for n, q in enumerate(questions, 1) if q.blocking or not plan.steps]
    if outline:
        return Readiness.DRAFT, (
            "A maintainer's judgement of which files each step really touches, and of how to "
            "validate it."
        )
    if plan.caveats.blockers or design.caveats.blockers:
        return Readiness.BLOCKED, "A maintainer's word that each blocker has been removed."
    if len(waiting) == 1:
        return Readiness.NEEDS_CLARIFICATION, f"An answer to question {waiting[0]}."
    if waiting:
        numbers = f"{', '.join(waiting[:-1])} and {waiting[-1]}"
        return Readiness.NEEDS_CLARIFICATION, f"Answers to questions {numbers}."
    if any(check.problems for check in checks):
        return Readiness.DRAFT, "A maintainer's correction of the points that failed their checks."
    scope = ", and of the proposed change of scope" if design.scope_changes else ""
    return Readiness.NEEDS_REVIEW, f"A maintainer's review of the plan and its design{scope}."
