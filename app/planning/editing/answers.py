"""The answer to the edit task. The prompt, `edit.md`, explains its fields."""

from typing import Any, Literal

from pydantic import model_validator

from app.domain.plan import Alternative, Citation, FileChange, Finding, Question
from app.llm.answers import AnswerPart, AnswerWithNeeds
from app.planning.answers import StepEdit
from app.planning.decisions.answers import DecisionChanges

ListName = Literal[
    "findings",
    "scope",
    "non_goals",
    "alternatives",
    "departures",
    "new_names",
    "changed_names",
    "assumptions",
    "risks",
    "questions",
    "blockers",
]


class ItemEdit(AnswerPart):
    list: ListName
    number: int | None = None
    remove: bool = False
    text: str | None = None
    finding: Finding | None = None
    question: Question | None = None
    alternative: Alternative | None = None


class CriterionChange(AnswerPart):
    id: str
    remove: bool = False
    text: str | None = None
    steps: tuple[str, ...] | None = None
    left_out_because: str | None = None


class PlanSectionEdit(AnswerPart):
    name: str
    remove: bool = False
    body: str | None = None


class DesignSectionEdit(PlanSectionEdit):
    steps: tuple[str, ...] | None = None
    files: tuple[str, ...] | None = None
    citations: tuple[Citation, ...] | None = None


class ActionPlanEdits(AnswerPart):
    objective: str = ""
    steps: tuple[StepEdit, ...] = ()
    files: tuple[FileChange, ...] = ()
    remove_files: tuple[str, ...] = ()
    criteria: tuple[CriterionChange, ...] = ()
    sections: tuple[PlanSectionEdit, ...] = ()
    items: tuple[ItemEdit, ...] = ()


class DesignEdits(AnswerPart):
    summary: str = ""
    sections: tuple[DesignSectionEdit, ...] = ()
    diagram: str | None = None
    scope_changes: tuple[FileChange, ...] = ()
    remove_scope_changes: tuple[str, ...] = ()
    items: tuple[ItemEdit, ...] = ()


class EditsOfDesign(AnswerPart):
    design: DesignEdits = DesignEdits()


class Edits(EditsOfDesign):
    plan: ActionPlanEdits = ActionPlanEdits()


class _Edited(AnswerWithNeeds):
    edits: EditsOfDesign | None = None
    new_approach: bool = False

    @model_validator(mode="before")
    @classmethod
    def _drop_needs_of_a_new_approach(cls, fields: Any) -> Any:
        """The whole evidence follows, so nothing is fetched for this conversation."""
        is_new = isinstance(fields, dict) and fields.get("new_approach") is True
        return {"new_approach": True} if is_new else fields


class DesignEditAnswer(DecisionChanges, _Edited):
    """For `/revise --design`: it has no field that could change the action plan."""

    schema_has_descriptions = False
    ignores_unknown_keys = False

    @property
    def has_content(self) -> bool:
        only_decides = bool(self.decisions or self.withdrawals) and not self.needs.items
        return self.edits is not None or self.new_approach or only_decides


class EditAnswer(DesignEditAnswer):
    edits: Edits | None = None
