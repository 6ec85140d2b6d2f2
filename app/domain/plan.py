"""The content of a revision: an action plan and a design.

These classes are also the model's output schema, and their docstrings are its descriptions.
Nothing here can express approval, a label or any other write.
"""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import ConfigDict

from app.values import AnyCase, Value

PLAN_SECTIONS = ("objective", "scope", "non_goals", "files", "steps", "alternatives")
DESIGN_SECTIONS = (
    "responsibilities",
    "interfaces",
    "data_flow",
    "configuration",
    "security",
    "tests",
    "compatibility",
    "documentation",
    "rollout",
)


def section_key(name: str) -> str:
    """`Data flow`, `data-flow` and `data_flow` are one section."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


class Content(Value):
    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )


class Citation(Content):
    path: str
    start_line: int
    end_line: int
    symbol: str = ""
    """A name that is written in, or encloses, those lines. Empty if none is meant."""

    @property
    def label(self) -> str:
        last = "" if self.end_line == self.start_line else f"-{self.end_line}"
        return f"{self.path}:{self.start_line}{last}"


class Finding(Content):
    """One fact about the code as it is today."""

    statement: str
    basis: Annotated[Literal["evidence", "inference", "repository-wide"], AnyCase]
    citations: tuple[Citation, ...] = ()
    quote: str = ""
    """The few words of the cited lines that show it."""
    search_term: str = ""
    """For a repository-wide claim: literal text to search the whole repository for."""
    found_only_in: tuple[str, ...] = ()
    """For a repository-wide claim: every file that holds the term. Empty means none does."""
    callers: tuple[str, ...] = ()
    """For a claim about who uses `search_term`: every definition that does, outside tests."""


class FileChange(Content):
    path: str
    action: Annotated[Literal["modify", "create", "delete"], AnyCase]
    reason: str = ""


class Step(Content):
    id: str
    """S1, S2 and so on. A step keeps its id in every later revision."""
    title: str
    detail: str = ""
    files: tuple[str, ...] = ()
    depends_on: tuple[str, ...] = ()
    validation: str = ""
    """The test, command or observation that shows this step to be done."""

    @property
    def number(self) -> int:
        """0 where the id is malformed."""
        return int(self.id[1:]) if re.fullmatch(r"S[1-9][0-9]{0,5}", self.id) else 0


class Criterion(Content):
    """An acceptance criterion of the issue, and what the plan does about it."""

    id: str
    text: str
    steps: tuple[str, ...] = ()
    left_out_because: str = ""


class Alternative(Content):
    option: str
    why_not: str


class PlanSection(Content):
    """A further section, where the repository requires one."""

    name: str
    body: str


class Question(Content):
    text: str
    blocking: bool = False
    """True if the work cannot sensibly start before a person answers."""
    assumed_answer: str = ""
    """What the plan assumes until then."""


class Caveats(Content):
    assumptions: tuple[str, ...] = ()
    risks: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    blockers: tuple[str, ...] = ()
    """Facts outside this issue that stop the work, and that no answer would remove."""


class ActionPlan(Content):
    findings: tuple[Finding, ...] = ()
    objective: str
    scope: tuple[str, ...] = ()
    non_goals: tuple[str, ...] = ()
    files: tuple[FileChange, ...] = ()
    steps: tuple[Step, ...] = ()
    new_names: tuple[str, ...] = ()
    """The identifiers, options, settings and commands that the plan introduces."""
    changed_names: tuple[str, ...] = ()
    """The definitions that the plan renames, removes or gives another signature."""
    criteria: tuple[Criterion, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    departures: tuple[str, ...] = ()
    """Where a person proposed a plan: each point on which this one differs, and why."""
    sections: tuple[PlanSection, ...] = ()
    caveats: Caveats = Caveats()

    @property
    def citations(self) -> tuple[Citation, ...]:
        return tuple(citation for finding in self.findings for citation in finding.citations)


class DesignSection(Content):
    name: str
    steps: tuple[str, ...] = ()
    """The ids of the steps that this section serves."""
    files: tuple[str, ...] = ()
    """The files that this section would create, modify or delete."""
    body: str
    citations: tuple[Citation, ...] = ()


class Design(Content):
    summary: str
    sections: tuple[DesignSection, ...] = ()
    diagram: str = ""
    """Mermaid source without a fence, or empty."""
    scope_changes: tuple[FileChange, ...] = ()
    """Files that the design needs to touch and the action plan does not list."""
    new_names: tuple[str, ...] = ()
    """The names that the design introduces, beyond those of the action plan."""
    findings: tuple[Finding, ...] = ()
    caveats: Caveats = Caveats()

    @property
    def citations(self) -> tuple[Citation, ...]:
        citing: tuple[Finding | DesignSection, ...] = (*self.findings, *self.sections)
        return tuple(citation for part in citing for citation in part.citations)


Part = TypeVar("Part", ActionPlan, Design)


def with_assumptions(part: Part, assumptions: Iterable[str]) -> Part:
    merged = tuple(dict.fromkeys([*part.caveats.assumptions, *assumptions]))
    caveats = part.caveats.model_copy(update={"assumptions": merged})
    return part.model_copy(update={"caveats": caveats})


_TITLES = {
    "non_goals": "Non-goals",
    "security": "Security boundaries",
    "criteria": "Acceptance criteria",
    "scope_changes": "Proposed change of scope",
}


def section_title(name: str) -> str:
    """A section's name as a person would write it. It still needs defusing."""
    words = name.replace("_", " ").strip()
    return _TITLES.get(section_key(name), words[:1].upper() + words[1:])
