"""One case through the whole pipeline."""

import time
from dataclasses import dataclass
from pathlib import Path

from app.backtest.plan_scores import comparable_files
from app.backtest.replay import offline_repository
from app.codesearch.workspace import Workspaces
from app.domain.github import Issue
from app.domain.revision import Revision
from app.errors import Failure
from app.llm.budget import Budget
from app.llm.limits import Limits
from app.llm.model import Model
from app.llm.prices import Prices
from app.planning.pipeline import make_revision
from app.planning.request import PlanRequest
from app.values import Value
from bench.localization.cases import Case


class Trial(Value):
    case: str
    outcome: str
    """The plan's readiness, or the code of the failure."""
    failure: str | None = None
    gold: frozenset[str]
    planned: frozenset[str] = frozenset()
    comparable: frozenset[str] = frozenset()
    """The planned files that could be gold files: existing source files."""
    citations: int = 0
    citations_verified: int = 0
    used_tools: bool = False
    seconds: float
    calls: int
    dollars: float


@dataclass(frozen=True)
class Bench:
    releases: Path
    workspaces: Workspaces
    model: Model | None
    prices: Prices
    limits: Limits

    async def run(self, case: Case) -> Trial:
        budget = Budget(self.limits, self.prices)
        started = time.perf_counter()
        try:
            result = _facts_of(await self._plan(case, budget))
        except Failure as failure:
            result = {"outcome": failure.code, "failure": failure.message}
        cost = budget.cost("plan", "design")
        spent = {
            "seconds": time.perf_counter() - started,
            "calls": cost.calls,
            "dollars": cost.dollars,
        }
        return Trial.model_validate({"case": case.id, "gold": case.gold_files} | result | spent)

    async def _plan(self, case: Case, budget: Budget) -> Revision:
        """Plan without access to issues, since a reference could lead to the fix itself."""
        request = PlanRequest(
            repository=offline_repository(case.package),
            issue=Issue(number=0, title=case.title, body=case.body),
            requested_by="benchmark",
        )
        async with self.workspaces.local(case.folder(self.releases)) as workspace:
            return await make_revision(
                request,
                workspace=workspace,
                source=None,
                model=self.model,
                budget=budget,
            )


def _facts_of(revision: Revision) -> dict[str, object]:
    files = revision.plan.files
    return {
        "outcome": revision.readiness.value,
        "planned": {change.path for change in files},
        "comparable": comparable_files(revision.plan),
        "used_tools": revision.coverage.used_tools,
        "citations": revision.coverage.citations,
        "citations_verified": revision.coverage.citations_verified,
    }
