"""What a caller asks the pipeline for, and the bounds that it must keep to."""

from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Literal

from app.github.facts import Comment, Issue, Repository
from app.planning.revision import Revision
from app.values import Value

Progress = Literal["investigate", "plan", "design", "check"]
"""What `on_stage` is told, as each part of a run begins."""
OnStage = Callable[[Progress], Awaitable[None]]


class Mode(StrEnum):
    FRESH = "fresh"
    REVISE = "revise"
    REVISE_DESIGN = "revise-design"


class Expectations(Value):
    """What the repository's policy asks of a plan."""

    name: str = "built-in"
    instructions: str = ""
    """Trusted: it comes from the default branch. It shapes the content, and can grant nothing."""
    plan_sections: tuple[str, ...] = ()
    design_sections: tuple[str, ...] = ()
    """Required sections. A name that is not built in is one that the model must add."""


class PlanRequest(Value):
    repository: Repository
    issue: Issue
    comments: tuple[Comment, ...] = ()
    guidance: str = ""
    requested_by: str
    number: int = 1
    previous: Revision | None = None
    """The revision before. A fresh plan is compared with it, but never shown it."""
    mode: Mode = Mode.FRESH
    deep: bool = False
    notes: tuple[str, ...] = ()
    """Sentences for the reader, kept on the revision and shown under its readiness."""
    triage: str = ""
    expectations: Expectations = Expectations()

    @property
    def base(self) -> Revision | None:
        """The revision that this one starts from."""
        return None if self.mode is Mode.FRESH else self.previous

    @property
    def earlier_references(self) -> str:
        """Words that have the base's references fetched again, whichever command named them."""
        names = self.base.coverage.references_read if self.base else ()
        return ", ".join(f"see {name}" for name in names)


class Limits(Value):
    tool_turns: int = 4
    """For each of the two stages."""
    deep_tool_turns: int = 24
    calls: int = 16
    """For a whole run. A deep run may add its further tool turns."""
    dollars: float = 5.0
    deadline_seconds: float = 1200.0
    context_tokens: int = 60_000
    """For the evidence that is gathered before the first call."""
    readable_repositories: tuple[str, ...] = ()
    """Other private repositories whose issues a private repository may refer to."""
