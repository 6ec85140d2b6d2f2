"""Applies a list of edits. Whatever no edit names is carried over as it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from app.domain.plan import (
    ActionPlan,
    Criterion,
    Design,
    DesignSection,
    FileChange,
    Part,
    PlanSection,
    section_key,
)
from app.domain.prose import prose_of
from app.domain.revision import Problem
from app.markdown import code_excerpt, code_span
from app.planning.answers import PlanEdits, StepEdit, apply_edits
from app.planning.editing.answers import (
    ActionPlanEdits,
    CriterionChange,
    DesignEdits,
    PlanSectionEdit,
)
from app.planning.editing.items import edit_items

_Named = TypeVar("_Named", Criterion, PlanSection, DesignSection)


def edit_plan(
    plan: ActionPlan, edits: ActionPlanEdits, stated: Sequence[Criterion]
) -> tuple[ActionPlan, list[Problem]]:
    """`stated` are the issue's own criteria, which no edit may remove or reword."""
    problems = [
        _problem("step", edit.id, "gives no field to change")
        for edit in edits.steps
        if edit == StepEdit(id=edit.id)
    ]
    words = {criterion.id: criterion.text for criterion in stated}
    changes = []
    for change in edits.criteria:
        if change.id in words and (change.remove or change.text not in (None, words[change.id])):
            why = "removes or rewords what the issue states: give `left_out_because` instead"
            problems.append(_problem("criterion", change.id, why))
        else:
            changes.append(_with_one_outcome(change))
    update = {
        "criteria": _edit_named(plan.criteria, changes, Criterion, "criterion", problems),
        "sections": _edit_named(plan.sections, edits.sections, PlanSection, "section", problems),
        "files": _without_files(plan.files, edits.remove_files, problems),
        "steps": tuple(
            step.model_copy(update={"files": _without(step.files, edits.remove_files)})
            for step in plan.steps
        ),
    }
    of_steps = PlanEdits(objective=edits.objective, steps=edits.steps, files=edits.files)
    plan, step_problems = apply_edits(plan.model_copy(update=update), of_steps)
    plan, item_problems = edit_items(plan, edits.items)
    return plan, [*step_problems, *problems, *item_problems]


def edit_design(
    design: Design, edits: DesignEdits, before: ActionPlan, plan: ActionPlan
) -> tuple[Design, list[Problem]]:
    """`before` and `plan` are the action plan without and with its own edits."""
    problems: list[Problem] = []
    steps_gone = [*{step.id for step in before.steps} - {step.id for step in plan.steps}]
    sections = [
        section.model_copy(update={"steps": _without(section.steps, steps_gone)})
        for section in design.sections
    ]
    kept = _without_files(design.scope_changes, edits.remove_scope_changes, problems)
    update = {
        "summary": edits.summary or design.summary,
        "diagram": design.diagram if edits.diagram is None else edits.diagram,
        "sections": _edit_named(
            sections, edits.sections, DesignSection, "the design's section", problems
        ),
        "scope_changes": tuple({c.path: c for c in (*kept, *edits.scope_changes)}.values()),
    }
    first_question = len(before.caveats.questions) + 1
    design, item_problems = edit_items(
        design.model_copy(update=update), edits.items, first_question
    )
    return design, [*problems, *item_problems]


def without_unused_names(
    part: Part, before: Sequence[ActionPlan | Design], after: Sequence[ActionPlan | Design]
) -> Part:
    """A name goes with the last text that had it, or it would tell what was to be left out."""
    old, new = (
        "\n".join(text for each in parts for text in prose_of(each).values())
        for parts in (before, after)
    )
    lists = {"new_names", "changed_names"} & type(part).model_fields.keys()
    return part.model_copy(
        update={
            field: tuple(name for name in getattr(part, field) if name in new or name not in old)
            for field in lists
        }
    )


def mentions_of_removed_steps(
    before: ActionPlan, plan: ActionPlan, design: Design
) -> Iterator[str]:
    """For the model. They fail no check, since `S3` may also be the name of something else."""
    gone = {step.id for step in before.steps} - {step.id for step in plan.steps}
    for text in (*prose_of(plan).values(), *prose_of(design).values()):
        for name in sorted(gone.intersection(re.findall(r"\bS\d+\b", text))):
            yield f"Step {name} is removed. Edit this, if it means that step: {code_excerpt(text)}"


def _with_one_outcome(change: CriterionChange) -> CriterionChange:
    """A criterion is either met or left out, so giving one clears the other."""
    if change.steps and change.left_out_because is None:
        return change.model_copy(update={"left_out_because": ""})
    if change.left_out_because and change.steps is None:
        return change.model_copy(update={"steps": ()})
    return change


def _edit_named(
    entries: Sequence[_Named],
    edits: Sequence[CriterionChange | PlanSectionEdit],
    build: Callable[..., _Named],
    kind: str,
    problems: list[Problem],
) -> tuple[_Named, ...]:
    """An unused name adds an entry. An edit that cannot be applied is added to `problems`."""
    result: list[_Named] = list(entries)
    for edit in edits:
        name = _name(edit)
        fields = {key: value for key, value in edit if key != "remove" and value is not None}
        changed = {key: value for key, value in fields.items() if key not in ("id", "name")}
        keys = [section_key(_name(entry)) for entry in result]
        position = keys.index(section_key(name)) if section_key(name) in keys else None
        if position is None and not edit.remove and changed.keys() & {"body", "text"}:
            result.append(build(**fields))
        elif position is None:
            problems.append(_problem(kind, name, "names none that exists, and adds none"))
        elif edit.remove:
            del result[position]
        elif changed:
            result[position] = result[position].model_copy(update=changed)
        else:
            problems.append(_problem(kind, name, "gives no field to change"))
    return tuple(result)


def _name(
    entry: Criterion | CriterionChange | PlanSection | DesignSection | PlanSectionEdit,
) -> str:
    return entry.id if isinstance(entry, Criterion | CriterionChange) else entry.name


def _without_files(
    changes: Sequence[FileChange], paths: Sequence[str], problems: list[Problem]
) -> tuple[FileChange, ...]:
    unknown = _without(paths, [change.path for change in changes])
    problems += (_problem("file", path, "removes one that is not listed") for path in unknown)
    return tuple(change for change in changes if change.path not in paths)


def _without(names: Sequence[str], gone: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in gone)


def _problem(kind: str, name: str, problem: str) -> Problem:
    return Problem(subject=name, message=f"The edit of {kind} {code_span(name)} {problem}.")
