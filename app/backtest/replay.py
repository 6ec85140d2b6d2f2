"""Replays one case through the planning pipeline, with or without a model."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from app.backtest.cases import Case
from app.backtest.earlier_issues import EarlierIssues
from app.backtest.first_request import first_request
from app.backtest.plan_scores import PlanScore, comparable_files
from app.backtest.scores import Score, failed_score, score_request
from app.codesearch.results import SkipReason
from app.codesearch.workspace import Workspace
from app.domain.github import IssueSource, Repository
from app.domain.images import ImageSource
from app.errors import Failure
from app.github.dated import DatedReader
from app.llm.budget import Budget
from app.llm.limits import Limits
from app.llm.model import Model
from app.planning.pipeline import make_revision
from app.planning.request import PlanRequest, PolicyRequirements
from app.values import Value

OpenWorkspace = Callable[[Case], AbstractAsyncContextManager[Workspace]]


class CaseResult(Value):
    case: Case
    score: Score
    failure: str | None = None
    notes: tuple[str, ...] = ()
    plan: PlanScore | None = None


@dataclass(frozen=True)
class Replay:
    """A case that fails gives a result that says why, so that the others still run."""

    open_workspace: OpenWorkspace
    """Opens the code as it was before the case's fix."""
    repository: Repository
    limits: Limits
    expectations: PolicyRequirements = field(default_factory=PolicyRequirements)
    reader: DatedReader | None = None
    images_of: Callable[[Case], ImageSource | None] = lambda _: None
    """For plans only: a score is of the request's text."""

    async def score(self, case: Case) -> CaseResult:
        try:
            async with self.open_workspace(case) as workspace:
                request = await first_request(
                    self._request(case), workspace, self._source(case), self.limits
                )
                score = await score_request(case.gold, request, workspace)
        except Failure as failure:
            return CaseResult(
                case=case, score=failed_score(case.gold), failure=failure.message, notes=case.notes
            )
        notes = [*case.notes, request.history_note] if request.history_note else [*case.notes]
        if missing := workspace.coverage.skipped.get(SkipReason.UNREADABLE):
            notes.append(f"Files that the clone lacks, and that were not searched: {missing:,}.")
        return CaseResult(case=case, score=score, notes=tuple(notes))

    async def plan(self, case: Case, model: Model, budget: Budget) -> PlanScore:
        try:
            async with self.open_workspace(case) as workspace:
                revision = await make_revision(
                    self._request(case),
                    workspace=workspace,
                    source=self._source(case),
                    model=model,
                    budget=budget,
                    image_source=self.images_of(case),
                )
        except Failure as failure:
            return failed_plan(case, failure, budget)
        return PlanScore(
            outcome=revision.readiness.value,
            gold=tuple(case.gold),
            planned=tuple(change.path for change in revision.plan.files),
            comparable=comparable_files(revision.plan),
            cost=budget.cost("plan", "design"),
        )

    def _request(self, case: Case) -> PlanRequest:
        return PlanRequest(
            repository=self.repository,
            issue=case.issue,
            comments=case.comments,
            requested_by="backtest",
            expectations=self.expectations,
        )

    def _source(self, case: Case) -> IssueSource | None:
        if self.reader and case.cutoff:
            return EarlierIssues(self.reader, self.repository.full_name, case.cutoff)
        return None


def failed_plan(case: Case, failure: Failure, budget: Budget) -> PlanScore:
    return PlanScore(
        outcome=failure.code,
        failure=failure.message,
        gold=tuple(case.gold),
        cost=budget.cost("plan", "design"),
    )


def offline_repository(name: str) -> Repository:
    return Repository(id=0, full_name=name, private=False, default_branch="", url="")
