"""Required sections are there, and each of the design's serves a step of the plan."""

from collections.abc import Iterable, Iterator, Sequence

from app.planning.checks.steps import unknown_steps
from app.planning.plan import PLAN_SECTIONS, ActionPlan, Design, DesignSection, section_key
from app.planning.revision import Problem
from app.text.defuse import code_span


def missing_plan_sections(plan: ActionPlan, required: Sequence[str]) -> Iterator[Problem]:
    """A plan that waits for answers is spared them, or it would be pushed to invent its steps."""
    present = [name for name in PLAN_SECTIONS if getattr(plan, name)]
    custom = [section.name for section in plan.sections if section.body.strip()]
    present += [name for name in custom if section_key(name) not in PLAN_SECTIONS]
    return _missing(
        "action plan", dict.fromkeys(["objective", *(required if plan.steps else ())]), present
    )


def missing_design_sections(design: Design, required: Sequence[str]) -> Iterator[Problem]:
    if not design.sections:
        yield Problem(subject="sections", message="The design has no section.")
    yield from _missing("design", required, [section.name for section in design.sections])


def unserved_steps(design: Design, plan: ActionPlan) -> Iterator[Problem]:
    for section in design.sections:
        if not section.steps:
            yield _problem(section, "names no step that it serves")
        for unknown in unknown_steps(section.steps, plan):
            yield _problem(section, f"serves {unknown}")


def _missing(part: str, required: Iterable[str], present: Iterable[str]) -> Iterator[Problem]:
    keys = set(map(section_key, present))
    for name in required:
        if section_key(name) not in keys:
            message = f"The {part} lacks the required section {code_span(name)}."
            yield Problem(subject=name, message=message)


def _problem(section: DesignSection, fault: str) -> Problem:
    return Problem(
        subject=section.name, message=f"The design's section {code_span(section.name)} {fault}."
    )
