"""Checks steps, acceptance criteria and required sections."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from app.domain.plan import PLAN_SECTIONS, ActionPlan, Design, DesignSection, Step, section_key
from app.domain.revision import Problem, Revision
from app.markdown import code_span
from app.planning.checks.normalize import says_nothing


def step_problems(plan: ActionPlan, base: Revision | None) -> Iterator[Problem]:
    if not (plan.steps or plan.caveats.questions or plan.caveats.blockers):
        message = "The plan has no step, and no question or blocker that says why."
        yield Problem(subject="steps", message=message)
    uses = Counter(step.id for step in plan.steps)
    planned = {change.path for change in plan.files}
    for step in plan.steps:
        problems = [*_id_problems(step, uses, base), *_content_problems(step, planned)]
        problems += [f"depends on {unknown}" for unknown in unknown_steps(step.depends_on, plan)]
        yield from (_step_problem(step.id, problem) for problem in problems)
    yield from _order_problems(plan.steps)


def criterion_problems(plan: ActionPlan) -> Iterator[Problem]:
    for criterion in plan.criteria:
        problems = [f"is mapped to {unknown}" for unknown in unknown_steps(criterion.steps, plan)]
        if plan.steps and not criterion.steps and not criterion.left_out_because:
            problems.append("is met by no step, and no reason is given for leaving it out")
        for problem in problems:
            message = f"Acceptance criterion {code_span(criterion.id)} {problem}."
            yield Problem(subject=criterion.id, message=message)


def unknown_steps(ids: Iterable[str], plan: ActionPlan) -> list[str]:
    known = {step.id for step in plan.steps}
    return [f"{code_span(name)}, which is no step of the plan" for name in ids if name not in known]


def _step_problem(step_id: str, problem: str) -> Problem:
    return Problem(subject=step_id, message=f"Step {code_span(step_id)} {problem}.")


def _id_problems(step: Step, uses: Counter[str], base: Revision | None) -> Iterator[str]:
    if not step.number:
        yield "needs an id of the form S1"
    elif uses[step.id] > 1:
        yield "shares its id with another step"
    elif base:
        titles = {earlier.id: earlier.title for earlier in base.plan.steps}
        former = [name for name, title in titles.items() if title == step.title]
        if former and step.id not in former:
            yield f"was {code_span(former[0])} before, and must keep that id"
        elif step.id not in titles and step.number <= base.last_step_number:
            yield f"has the id of a removed step; new ids start at S{base.last_step_number + 1}"


def _content_problems(step: Step, planned: set[str]) -> Iterator[str]:
    if not step.title.strip():
        yield "has no title"
    if says_nothing(step.validation):
        yield "has no validation"
    for path in step.files:
        if path not in planned:
            yield f"touches {code_span(path)}, which is not among the plan's files"


def _order_problems(steps: Sequence[Step]) -> Iterator[Problem]:
    try:
        TopologicalSorter({step.id: step.depends_on for step in steps}).prepare()
    except CycleError as error:
        cycle = error.args[1]
        yield _step_problem(
            cycle[0], f"is in a cycle of dependencies: {code_span(' → '.join(cycle))}"
        )
        return
    positions = {step.id: position for position, step in enumerate(steps)}
    for position, step in enumerate(steps):
        for needed in step.depends_on:
            if positions.get(needed, position) > position:
                yield _step_problem(
                    step.id, f"comes before {code_span(needed)}, on which it depends"
                )


def missing_plan_sections(plan: ActionPlan, required: Sequence[str]) -> Iterator[Problem]:
    """A plan without steps needs only an objective, so the model is not pushed to invent more."""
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
            yield _section_problem(section, "names no step that it serves")
        for unknown in unknown_steps(section.steps, plan):
            yield _section_problem(section, f"serves {unknown}")


def _missing(part: str, required: Iterable[str], present: Iterable[str]) -> Iterator[Problem]:
    keys = set(map(section_key, present))
    for name in required:
        if section_key(name) not in keys:
            message = f"The {part} lacks the required section {code_span(name)}."
            yield Problem(subject=name, message=message)


def _section_problem(section: DesignSection, problem: str) -> Problem:
    return Problem(
        subject=section.name, message=f"The design's section {code_span(section.name)} {problem}."
    )
