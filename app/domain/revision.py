"""A revision: the immutable record that comments, pages and exports are renderings of."""

import hashlib
import json
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

from pydantic import Field

from app.domain.decision import Decision
from app.domain.github import Issue, Repository
from app.domain.model_calls import Cost
from app.domain.names import CheckedName, NameStatus
from app.domain.plan import ActionPlan, Citation, Design, Question
from app.domain.trigger import Position
from app.values import Value

RevisionPart = Literal["plan", "design"]
Area = Literal["step", "plan", "design", "caveats", "revision"]


class Readiness(StrEnum):
    """How ready a plan is. Each state of a policy stands for one of these."""

    DRAFT = "draft"
    NEEDS_REVIEW = "needs-review"
    NEEDS_CLARIFICATION = "needs-clarification"
    BLOCKED = "blocked"
    APPROVED = "approved"
    """Given by a person's command alone. No revision is made with it."""

    @property
    def is_open(self) -> bool:
        return self not in (Readiness.BLOCKED, Readiness.APPROVED)


class Problem(Value):
    subject: str
    """What to mark: a path, a step's or criterion's id, a citation's label, a section's name."""
    message: str


class CheckResult(Value):
    stage: RevisionPart  # The field keeps its name, which is a stored key.
    name: str
    problems: tuple[Problem, ...] = ()
    names: tuple[CheckedName, ...] = ()
    """For the check `names`: each name in the prose, once."""
    claims_checked: int = 0
    """For the check `callers`: how many claims were compared with the uses in the code."""
    claims_unchecked: int = 0


def distinct_names(names: Iterable[CheckedName]) -> tuple[CheckedName, ...]:
    """Each name once. One that is missing in any place is missing."""
    distinct: dict[str, CheckedName] = {}
    for each in names:
        if each.name not in distinct or each.status is NameStatus.MISSING:
            distinct[each.name] = each
    return tuple(distinct.values())


def misquoted_in(checks: Iterable[CheckResult]) -> tuple[str, ...]:
    """The statements whose quote is not in the lines that they cite."""
    return tuple(p.subject for check in checks if check.name == "quotes" for p in check.problems)


class Omission(Value):
    """A file that the work may need to change, and that the plan does not list."""

    path: str
    message: str
    explanation: str = ""
    """What the plan says about leaving it out."""


class Omissions(Value):
    files: tuple[Omission, ...] = ()
    further_files: int = 0
    """How many more there are than are listed."""
    changed_names: tuple[str, ...] = ()
    """The definitions whose uses were searched for."""
    unsearched_names: int = 0
    """How many more the plan changes, which are ambiguous, not defined, or past the limit."""
    commits: int = 0
    """How many commits were searched for files that change together."""


class Coverage(Value):
    citations: int = 0
    citations_verified: int = 0
    files_in_repository: int = 0
    files_read: tuple[str, ...] = ()
    """Files of which at least some lines were shown to the model."""
    references_read: tuple[str, ...] = ()
    not_inspected: tuple[str, ...] = ()
    """Sentences, each naming something that was skipped, missing or withheld."""
    used_tools: bool = False


class Change(Value):
    area: Area
    key: str
    """A step's id, or a section's name."""
    kind: Literal["added", "removed", "changed"]
    before: str = ""
    after: str = ""


class RevisionDiff(Value):
    old_number: int
    new_number: int
    changes: tuple[Change, ...] = ()


class Revision(Value):
    format_version: int = 1
    number: int
    repository: Repository
    issue: Issue
    """The text that was planned from."""
    commit: str
    """Empty for a folder without git."""
    is_exact: bool = True
    """False where the files differed from the commit, as in a checkout with edits."""
    policy: str
    guidance: str = ""
    requested_by: str
    model: str | None
    """None for an outline, which no model wrote."""
    cost: Cost = Cost()
    plan: ActionPlan
    design: Design
    checks: tuple[CheckResult, ...] = ()
    omissions: Omissions | None = None
    """None if they were not looked for."""
    coverage: Coverage = Coverage()
    readiness: Readiness
    next_input: str
    """The human input that is needed next, as a sentence."""
    blobs: dict[str, str] = Field(default_factory=dict)
    """The blob id, at the commit, of every existing file that is cited or is to be changed."""
    diff: RevisionDiff | None = None
    """Against the revision before, which may be a private draft: never post this."""
    notes: tuple[str, ...] = ()
    last_step_number: int = 0
    """The highest that this line of revisions has used, so that no id is given out twice."""
    revised_from: int | None = None
    """The revision that this one started from, whose step ids it keeps. None for a fresh plan."""
    thread_position: Position | None = None
    """The time and id of the latest comment or edit that the action plan was made with."""
    decisions: tuple[Decision, ...] = ()
    """Those that stand, from this command and all before it. Never post them."""
    withdrawn_decisions: tuple[Decision, ...] = ()

    @property
    def digest(self) -> str:
        """SHA-256 of the canonical JSON.

        Fields at their default are left out, so a later version may add optional fields without
        voiding stored approvals. For the same reason, no default may ever change.
        """
        content = self.model_dump(mode="json", exclude_defaults=True)
        content["format_version"] = self.format_version
        canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(canonical.encode()).hexdigest()

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(problem for check in self.checks for problem in check.problems)

    @property
    def citations(self) -> tuple[Citation, ...]:
        return self.plan.citations + self.design.citations

    @property
    def misquoted(self) -> tuple[str, ...]:
        return misquoted_in(self.checks)

    @property
    def names(self) -> tuple[CheckedName, ...]:
        return distinct_names(name for check in self.checks for name in check.names)

    @property
    def questions(self) -> tuple[Question, ...]:
        """In the order in which they are numbered, from 1."""
        return self.plan.caveats.questions + self.design.caveats.questions
