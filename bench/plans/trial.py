"""One case through the whole pipeline."""

import time
from dataclasses import dataclass
from pathlib import Path

from app.errors import Failure
from app.github.facts import Issue, Repository
from app.investigation.findings import Kind
from app.investigation.index.layout import kind_of
from app.investigation.workspace import Workspaces
from app.llm.failures import ModelFailure
from app.llm.model import Model, ModelReply, ModelRequest
from app.llm.prices import Prices
from app.planning.pipeline import make_revision
from app.planning.request import Limits, PlanRequest
from app.planning.revision import Revision
from app.values import Value
from bench.plans.cases import Case


class Trial(Value):
    case: str
    outcome: str
    """The plan's readiness, or the code of the failure."""
    failure: str | None = None
    gold: frozenset[str]
    planned: frozenset[str] = frozenset()
    comparable: frozenset[str] = frozenset()
    """Those planned that could be gold, which is never a new file, a test or a document."""
    citations: int = 0
    citations_verified: int = 0
    used_tools: bool = False
    seconds: float
    calls: int
    dollars: float


@dataclass
class _Metered:
    """A run that fails leaves no revision to say what it cost."""

    model: Model
    prices: Prices
    calls: int = 0
    dollars: float = 0
    used_tools: bool = False

    @property
    def name(self) -> str:
        return self.model.name

    async def ask(self, request: ModelRequest) -> ModelReply:
        self.calls += 1
        try:
            reply = await self.model.ask(request)
        except ModelFailure as failure:
            self.dollars += self.prices.dollars(failure.usage)
            raise
        self.dollars += self.prices.dollars(reply.usage)
        self.used_tools |= bool(reply.tool_calls)
        return reply


@dataclass(frozen=True)
class Bench:
    releases: Path
    workspaces: Workspaces
    model: Model | None
    prices: Prices
    limits: Limits

    async def run(self, case: Case) -> Trial:
        meter = _Metered(self.model, self.prices) if self.model else None
        started = time.perf_counter()
        try:
            result = _facts_of(await self._plan(case, meter))
        except Failure as failure:
            result = {"outcome": failure.code, "failure": failure.message}
        spent = {
            "seconds": time.perf_counter() - started,
            "calls": meter.calls if meter else 0,
            "dollars": meter.dollars if meter else 0,
            "used_tools": bool(meter and meter.used_tools),
        }
        return Trial.model_validate({"case": case.id, "gold": case.gold_files} | result | spent)

    async def _plan(self, case: Case, model: Model | None) -> Revision:
        """With no source of issues: a reference could lead to the fix itself."""
        request = PlanRequest(
            repository=Repository(
                id=0, full_name=case.package, private=False, default_branch="", url=""
            ),
            issue=Issue(number=0, title=case.title, body=case.body),
            requested_by="benchmark",
        )
        async with self.workspaces.local(case.folder(self.releases)) as workspace:
            return await make_revision(
                request,
                workspace=workspace,
                source=None,
                model=model,
                prices=self.prices,
                limits=self.limits,
            )


def _facts_of(revision: Revision) -> dict[str, object]:
    files = revision.plan.files
    existing = {change.path for change in files if change.action != "create"}
    return {
        "outcome": revision.readiness.value,
        "planned": {change.path for change in files},
        "comparable": {p for p in existing if kind_of(p, "") not in (Kind.TEST, Kind.DOCS)},
        "citations": revision.coverage.citations,
        "citations_verified": revision.coverage.citations_verified,
    }
