"""Mends what code can mend for certain, so that no model call is paid for it."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.planning.plan import ActionPlan, Criterion, Design, Part
from app.text.secrets import redact

_PATH_FIELDS = {"path", "files", "found_only_in"}


def tidy_plan(plan: ActionPlan, criteria: Sequence[Criterion]) -> ActionPlan:
    plan = _cleaned(plan)
    update = {"objective": plan.objective.strip(), "criteria": _merged(criteria, plan.criteria)}
    return plan.model_copy(update=update)


def tidy_design(design: Design, plan: ActionPlan) -> Design:
    design = _cleaned(design)
    planned = {(change.path, change.action) for change in plan.files}
    return design.model_copy(
        update={
            "sections": tuple(section for section in design.sections if section.body.strip()),
            "scope_changes": tuple(
                change
                for change in design.scope_changes
                if (change.path, change.action) not in planned
            ),
        }
    )


def _merged(stated: Sequence[Criterion], answered: Iterable[Criterion]) -> tuple[Criterion, ...]:
    """The issue's criteria keep the issue's words, so the model can neither drop nor soften one."""
    answers = {answer.id: answer for answer in answered}
    kept = [answers.pop(own.id, own).model_copy(update={"text": own.text}) for own in stated]
    return (*kept, *answers.values())


def _cleaned(part: Part) -> Part:
    """Secrets go here as well as at rendering, since exports give the stored data as it is."""
    return type(part).model_validate(_plain(part.model_dump(), is_path=False))


def _plain(value: Any, *, is_path: bool) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item, is_path=key in _PATH_FIELDS) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_plain(item, is_path=is_path) for item in value)
    if not isinstance(value, str):
        return value
    return value.removeprefix("./") if is_path else redact(value)
