"""What a caller asks the pipeline for."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from enum import StrEnum
from typing import Literal

from pydantic import Field

from app.domain.github import Comment, Issue, Repository
from app.domain.plan import Question
from app.domain.revision import Revision
from app.values import Value

Progress = Literal["investigate", "plan", "design", "check"]
"""The stage that is passed to `on_stage` as it begins."""
OnStage = Callable[[Progress], Awaitable[None]]


class Mode(StrEnum):
    FRESH = "fresh"
    REVISE = "revise"
    REVISE_DESIGN = "revise-design"


class PolicyRequirements(Value):
    """What the repository's policy asks of a plan."""

    name: str = "built-in"
    instructions: str = ""
    """Trusted: it comes from the default branch. It shapes the content, and can grant nothing."""
    plan_sections: tuple[str, ...] = ()
    design_sections: tuple[str, ...] = ()
    """Required sections. A name that is not built in is one that the model must add."""
    images: bool = True


class PlanRequest(Value):
    repository: Repository
    issue: Issue
    comments: tuple[Comment, ...] = ()
    guidance: str = ""
    command_comment_id: int | None = None
    """The comment that holds the guidance, through which its images are downloaded."""
    requested_by: str
    requested_at: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    number: int = 1
    previous: Revision | None = None
    """The revision before. A fresh plan is compared with it, and keeps its decisions."""
    may_answer_previous: bool = False
    """Whether a fresh plan is shown that revision's questions, for its guidance to answer."""
    seen_questions: tuple[Question, ...] | None = None
    """Those of the revision that the guidance was written for, if that is not `previous`."""
    mode: Mode = Mode.FRESH
    deep: bool = False
    notes: tuple[str, ...] = ()
    """Sentences for the reader, kept on the revision and shown under its readiness."""
    triage: str = ""
    earlier_answers: str = ""
    """The answers to `/plan-ask` that the model may see, ready for its prompt."""
    expectations: PolicyRequirements = PolicyRequirements()

    @property
    def base(self) -> Revision | None:
        """The revision that this one starts from."""
        return None if self.mode is Mode.FRESH else self.previous

    @property
    def answerable_questions(self) -> dict[int, Question]:
        """By the numbers that the reviewer saw."""
        if not (self.previous and (self.base or self.may_answer_previous)):
            return {}
        current = self.previous.questions
        seen = current if self.seen_questions is None else self.seen_questions
        # A question that has gone without a decision may be known only from a private draft.
        known = {*(q.text for q in current), *(d.question for d in self.previous.decisions)}
        return {number: each for number, each in enumerate(seen, 1) if each.text in known}

    @property
    def is_renumbered(self) -> bool:
        """Whether a question's number in the guidance may differ from its number in the base."""
        return self.base is not None and self.seen_questions not in (None, self.base.questions)

    @property
    def earlier_references(self) -> str:
        """Guidance text that makes the investigation fetch the base's references again."""
        names = self.base.coverage.references_read if self.base else ()
        return ", ".join(f"see {name}" for name in names)
