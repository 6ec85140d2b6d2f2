"""Runs every check on one stage's answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Generic

from app.investigation.reading import Reading
from app.investigation.workspace import Workspace
from app.planning.checks import sections
from app.planning.checks.citations import citation_problems, uncited_evidence
from app.planning.checks.claims import settle_claims
from app.planning.checks.files import file_problems
from app.planning.checks.scope import silent_scope_changes
from app.planning.checks.steps import criterion_problems, step_problems
from app.planning.checks.tidy import tidy_design, tidy_plan
from app.planning.plan import ActionPlan, Criterion, Design, Part
from app.planning.request import PlanRequest
from app.planning.revision import CheckResult, Problem, Stage


@dataclass(frozen=True)
class Checked(Generic[Part]):
    content: Part
    results: tuple[CheckResult, ...] = ()
    refuted_claims: tuple[Problem, ...] = ()
    """Worth sending back, but no failure: `content` already holds them as assumptions."""

    @property
    def failures(self) -> list[Problem]:
        return [problem for result in self.results for problem in result.problems]

    @property
    def problems(self) -> list[Problem]:
        return [*self.failures, *self.refuted_claims]


@dataclass(frozen=True)
class Checker:
    request: PlanRequest
    criteria: Sequence[Criterion]
    workspace: Workspace
    reading: Reading

    async def plan(self, plan: ActionPlan) -> Checked[ActionPlan]:
        plan, refuted = await settle_claims(tidy_plan(plan, self.criteria), self.workspace)
        results = _results(
            "plan",
            files=file_problems(plan.files, self.workspace),
            citations=await self._citations(plan),
            steps=step_problems(plan, self.request.base),
            criteria=criterion_problems(plan),
            sections=sections.missing_plan_sections(plan, self.request.expectations.plan_sections),
        )
        return Checked(plan, results, tuple(refuted))

    async def design(self, design: Design, plan: ActionPlan) -> Checked[Design]:
        design, refuted = await settle_claims(tidy_design(design, plan), self.workspace)
        required = self.request.expectations.design_sections
        results = _results(
            "design",
            files=file_problems(design.scope_changes, self.workspace),
            citations=await self._citations(design),
            steps=sections.unserved_steps(design, plan),
            scope=silent_scope_changes(design, plan, self.workspace),
            sections=sections.missing_design_sections(design, required),
        )
        return Checked(design, results, tuple(refuted))

    async def _citations(self, part: ActionPlan | Design) -> Iterable[Problem]:
        unverified = await citation_problems(part.citations, self.workspace, self.reading)
        return chain(unverified, uncited_evidence(part.findings))


def _results(stage: Stage, **checks: Iterable[Problem]) -> tuple[CheckResult, ...]:
    return tuple(
        CheckResult(stage=stage, name=name, problems=tuple(dict.fromkeys(problems)))
        for name, problems in checks.items()
    )
