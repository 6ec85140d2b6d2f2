"""The stored result of `/plan-check`. Nothing in it can ask for a write."""

from typing import Literal

from app.domain.model_calls import Cost
from app.values import Value

Judgement = Literal["done", "partly done", "not done", "cannot tell"]


class PlannedFile(Value):
    path: str
    action: str
    """What the plan meant to do: `modify`, `create` or `delete`."""
    status: str | None
    """What the pull request does, in GitHub's word. None where it leaves the file alone."""
    is_test: bool

    @property
    def is_missing_test(self) -> bool:
        return self.is_test and self.action != "delete" and self.status in (None, "removed")


class UnplannedChange(Value):
    path: str
    status: str
    additions: int
    deletions: int


class DiffLine(Value):
    """A changed line that the model cited, and that code found in the diff."""

    path: str
    number: int
    is_removed: bool
    """If so, `number` counts in the file as it was."""
    text: str


class WholeFileChange(Value):
    """A change that GitHub's list of files shows, and for which there may be no line to cite."""

    path: str
    status: str
    previous_path: str | None = None


class Opinion(Value):
    judgement: Judgement
    reason: str
    citations: tuple[DiffLine, ...] = ()
    file_changes: tuple[WholeFileChange, ...] = ()
    unverified: int = 0
    """The number of cited lines that were not found in the diff."""


class StepCheck(Value):
    id: str
    title: str
    files: tuple[PlannedFile, ...]
    opinion: Opinion | None = None


class PullRequestCheck(Value):
    revision: int
    pull_request: int
    url: str
    steps: tuple[StepCheck, ...]
    files: tuple[PlannedFile, ...]
    """Every file that the revision names, including those that are in no step."""
    unplanned: tuple[UnplannedChange, ...]
    unplanned_hidden: int = 0
    """The number of further unplanned changes, in paths that the policy hides."""
    is_complete: bool = True
    """False where GitHub did not list every changed file."""
    notes: tuple[str, ...] = ()
    """What could not be compared or judged. They quote nothing of the revision."""
    model: str | None = None
    """None where nothing was judged."""
    cost: Cost = Cost()

    @property
    def untouched(self) -> tuple[PlannedFile, ...]:
        return tuple(file for file in self.files if file.status is None)

    @property
    def missing_tests(self) -> tuple[PlannedFile, ...]:
        return tuple(file for file in self.files if file.is_missing_test)
