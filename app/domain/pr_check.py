"""Changes compared with a plan, by `/plan-check` or `groundplan check`. It asks for no write."""

from typing import Literal

from app.domain.model_calls import Cost
from app.values import Value

Judgement = Literal["done", "partly done", "not done", "cannot tell"]


class PlannedFile(Value):
    path: str
    action: str
    """What the plan meant to do: `modify`, `create` or `delete`."""
    status: str | None
    """What was done to it, in GitHub's word. None where the file was left alone."""
    is_test: bool

    @property
    def is_missing_test(self) -> bool:
        return self.is_test and self.action != "delete" and self.status in (None, "removed")

    @property
    def is_against_plan(self) -> bool:
        """Whether it was deleted where the plan keeps it, or kept where the plan deletes it."""
        is_gone = self.status == "removed"
        return self.status not in (None, "renamed") and is_gone != (self.action == "delete")


class PlannedName(Value):
    """A name that the plan says it introduces."""

    name: str
    status: Literal["added", "missing", "not seen"]
    """`not seen` where it may be in a change that could not be read."""
    path: str | None = None
    """A file whose added lines have it."""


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

    @property
    def status(self) -> Literal["touched", "partly touched", "untouched", "no files"]:
        touched = [file.status is not None for file in self.files]
        if not touched:
            return "no files"
        return "touched" if all(touched) else "partly touched" if any(touched) else "untouched"


class Comparison(Value):
    """What code finds, whether the changes are a pull request's or a checkout's."""

    revision: int
    steps: tuple[StepCheck, ...]
    files: tuple[PlannedFile, ...]
    """Every file that the revision names, including those that are in no step."""
    unplanned: tuple[UnplannedChange, ...]
    unplanned_hidden: int = 0
    """The number of further unplanned changes, in paths that the policy hides."""
    names: tuple[PlannedName, ...] = ()
    is_complete: bool = True
    """False where GitHub did not list every changed file."""
    notes: tuple[str, ...] = ()
    """What could not be compared or judged. They quote nothing of the revision."""

    @property
    def untouched(self) -> tuple[PlannedFile, ...]:
        return tuple(file for file in self.files if file.status is None)

    @property
    def missing_tests(self) -> tuple[PlannedFile, ...]:
        return tuple(file for file in self.files if file.is_missing_test)

    @property
    def missing_names(self) -> tuple[PlannedName, ...]:
        return tuple(name for name in self.names if name.status == "missing")

    @property
    def matches(self) -> bool:
        """Whether every planned file and name is as planned, and nothing else has changed."""
        return not (
            self.untouched
            or any(file.is_against_plan for file in self.files)
            or self.missing_names
            or self.unplanned
            or self.unplanned_hidden
        )


class PullRequestCheck(Comparison):
    pull_request: int
    url: str
    title: str = ""
    """Earlier releases did not record it."""
    model: str | None = None
    """None where nothing was judged."""
    cost: Cost = Cost()


class WorkTreeCheck(Comparison):
    base: str
    """The commit that the working tree was compared with."""
