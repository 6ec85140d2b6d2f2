"""Fixes the mistakes that code can fix safely, which saves a model call."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from app.domain.plan import ActionPlan, Criterion, Design, Part
from app.redaction import redact

_PATH_FIELDS = {"path", "files", "found_only_in"}
_NAME_FIELDS = {"new_names", "changed_names", "callers"}
_MAY_BE_EMPTY = {"assumptions", "risks", "blockers", "departures", "non_goals", "depends_on"}
_NOTHING = re.compile(
    r"(n/?a|none( (identified|known|noted|found))?|nothing|not applicable|tbd|todo"
    r"|no (known )?(assumption|risk|blocker|question)s?( (identified|known|noted|found))?)?"
)
_FENCED = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)


def says_nothing(text: str) -> bool:
    """A model may write "None" where it means to leave a field empty."""
    return bool(_NOTHING.fullmatch(text.strip(" \t\n.-–—_*()").casefold()))


def normalize_plan(plan: ActionPlan, criteria: Sequence[Criterion]) -> ActionPlan:
    plan = _clean(plan)
    update = {
        "objective": plan.objective.strip(),
        "criteria": _merge_criteria(criteria, plan.criteria),
    }
    return plan.model_copy(update=update)


def normalize_design(design: Design, plan: ActionPlan) -> Design:
    design = _clean(design)
    fenced = _FENCED.fullmatch(design.diagram)
    diagram = fenced[1] if fenced else design.diagram
    planned = {(change.path, change.action) for change in plan.files}
    return design.model_copy(
        update={
            "diagram": "" if says_nothing(diagram) else diagram,
            "sections": tuple(section for section in design.sections if section.body.strip()),
            "scope_changes": tuple(
                change
                for change in design.scope_changes
                if (change.path, change.action) not in planned
            ),
        }
    )


def _merge_criteria(
    stated: Sequence[Criterion], answered: Iterable[Criterion]
) -> tuple[Criterion, ...]:
    """The issue's criteria keep the issue's words, so the model can neither drop nor soften one."""
    answers = {answer.id: answer for answer in answered}
    kept = [answers.pop(own.id, own).model_copy(update={"text": own.text}) for own in stated]
    return (*kept, *answers.values())


def _clean(part: Part) -> Part:
    """Secrets are removed here as well as at rendering, since exports give the stored data."""
    return type(part).model_validate(_clean_value(part.model_dump(), field=""))


def _clean_value(value: Any, field: str) -> Any:
    if isinstance(value, dict):
        return {key: _clean_value(item, key) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_clean_value(item, field) for item in value if not _is_filler(item, field))
    if not isinstance(value, str):
        return value
    if field in _NAME_FIELDS:
        return redact(value).strip("` ")
    if field in _PATH_FIELDS:
        return re.sub(r"\A`(.+)`\Z", r"\1", value).removeprefix("./")
    return "" if field == "left_out_because" and says_nothing(value) else redact(value)


def _is_filler(item: Any, field: str) -> bool:
    if field == "questions":
        return says_nothing(item["text"])
    return field in _MAY_BE_EMPTY | _NAME_FIELDS and says_nothing(item)
