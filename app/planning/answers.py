"""The answers to the plan and design tasks, and how a design's edits apply to the plan."""

from collections.abc import Sequence

from app.domain.plan import ActionPlan, Criterion, Design, FileChange, Step
from app.domain.revision import Problem
from app.llm.answers import AnswerPart, AnswerWithNeeds
from app.markdown import code_span


class StepEdit(AnswerPart):
    """Only the fields that change. An unused id adds a step."""

    id: str
    remove: bool = False
    after: str | None = None
    """The id of the step that it follows. Empty puts it first."""
    title: str | None = None
    detail: str | None = None
    files: tuple[str, ...] | None = None
    depends_on: tuple[str, ...] | None = None
    validation: str | None = None


class CriterionEdit(AnswerPart):
    id: str
    steps: tuple[str, ...] = ()
    left_out_because: str = ""


class PlanEdits(AnswerPart):
    objective: str = ""
    steps: tuple[StepEdit, ...] = ()
    files: tuple[FileChange, ...] = ()
    """Added to the plan's files, or replacing the entry for that path."""
    criteria: tuple[CriterionEdit, ...] = ()


def apply_edits(plan: ActionPlan, edits: PlanEdits) -> tuple[ActionPlan, list[Problem]]:
    """The edited plan, and a problem for each edit that could not be applied."""
    steps = list(plan.steps)
    problems = [
        Problem(subject=edit.id, message=f"The edit of step {code_span(edit.id)} {problem}.")
        for edit in edits.steps
        if (problem := _edit_step(steps, edit))
    ]
    criteria = {criterion.id: criterion for criterion in plan.criteria}
    for change in edits.criteria:
        if change.id in criteria:
            criteria[change.id] = criteria[change.id].model_copy(update=dict(change))
        else:
            message = f"The edit of {code_span(change.id)} names no acceptance criterion."
            problems.append(Problem(subject=change.id, message=message))
    removed = {step.id for step in plan.steps} - {step.id for step in steps}
    update = {
        "objective": edits.objective or plan.objective,
        "steps": tuple(_without_ids(step, "depends_on", removed) for step in steps),
        "files": _files(plan, steps, edits.files),
        "criteria": tuple(_without_ids(each, "steps", removed) for each in criteria.values()),
    }
    return plan.model_copy(update=update), problems


def _edit_step(steps: list[Step], edit: StepEdit) -> str | None:
    """Change `steps` in place, or say why the edit cannot be applied."""
    ids = [step.id for step in steps]
    if edit.id not in ids and (edit.remove or not edit.title):
        return "names no step of the plan"
    if edit.after and (edit.after not in ids or edit.after == edit.id):
        return f"puts it after {code_span(edit.after)}, which is no other step of the plan"
    position = ids.index(edit.id) if edit.id in ids else len(steps)
    step = steps.pop(position) if edit.id in ids else Step(id=edit.id, title="")
    if edit.after is not None:
        position = ["", *(other.id for other in steps)].index(edit.after)
    if not edit.remove:
        changed = edit.model_dump(exclude={"remove", "after"}, exclude_none=True)
        steps.insert(position, step.model_copy(update=changed))
    return None


def _files(
    plan: ActionPlan, steps: Sequence[Step], changed: Sequence[FileChange]
) -> tuple[FileChange, ...]:
    """A file is dropped from the plan when no remaining step touches it."""
    orphaned = {path for step in plan.steps for path in step.files}
    orphaned -= {path for step in steps for path in step.files}
    files = {change.path: change for change in plan.files if change.path not in orphaned}
    return tuple((files | {change.path: change for change in changed}).values())


def _without_ids(item: Step | Criterion, field: str, removed: set[str]) -> Step | Criterion:
    kept = tuple(name for name in getattr(item, field) if name not in removed)
    return item.model_copy(update={field: kept})


class PlanAnswer(AnswerWithNeeds):
    schema_has_descriptions = False

    action_plan: ActionPlan | None = None

    @property
    def has_content(self) -> bool:
        return self.action_plan is not None


class DesignAnswer(AnswerWithNeeds):
    schema_has_descriptions = False

    design: Design | None = None

    @property
    def has_content(self) -> bool:
        return self.design is not None


class DesignAnswerWithEdits(DesignAnswer):
    plan_edits: PlanEdits = PlanEdits()
