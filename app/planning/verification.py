"""Runs every check on a saved plan, with no model."""

from app.codesearch.workspace import Workspace
from app.domain.names import CheckedName
from app.domain.plan import ActionPlan, Design
from app.domain.revision import Omissions, Problem, distinct_names
from app.planning.checks.checker import CheckedPart, Checker
from app.planning.checks.omissions import find_omissions
from app.values import Value


class Verification(Value):
    plan: ActionPlan
    design: Design | None
    """As the checks left them: evidence has its quote, and a refuted claim is an assumption."""
    problems: tuple[Problem, ...]
    """Every fault. That of a missing name has the name as its subject."""
    names: tuple[CheckedName, ...]
    omissions: Omissions
    """These are no faults."""


async def verify_saved_plan(
    plan: ActionPlan, design: Design | None, workspace: Workspace, *, issue: str = ""
) -> Verification:
    """`issue` is the title and body that were planned from. The names that it asks for are new."""
    checker = Checker(workspace, issue=issue)
    checked_plan = await checker.plan(plan)
    plan = checked_plan.content
    parts: list[CheckedPart[ActionPlan] | CheckedPart[Design]] = [checked_plan]
    if design and plan.steps:
        parts.append(checked_design := await checker.design(design, plan))
        design = checked_design.content
    faults = (each for part in parts for each in (*part.failures, *part.refuted_claims))
    return Verification(
        plan=plan,
        design=design,
        problems=tuple(dict.fromkeys(faults)),
        names=distinct_names(n for part in parts for result in part.results for n in result.names),
        omissions=await find_omissions(plan, design, workspace),
    )
