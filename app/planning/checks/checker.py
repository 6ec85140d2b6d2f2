"""Runs every check on an action plan or a design."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Generic

from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Criterion, Design, Part
from app.domain.revision import CheckResult, Problem, RevisionPart
from app.investigation.shown import ShownLog
from app.planning.answers import PlanEdits, apply_edits
from app.planning.checks.files import file_problems, silent_scope_changes
from app.planning.checks.findings import citation_problems, uncited_evidence, verify_claims
from app.planning.checks.normalize import normalize_design, normalize_plan
from app.planning.checks.structure import (
    criterion_problems,
    missing_design_sections,
    missing_plan_sections,
    step_problems,
    unserved_steps,
)
from app.planning.request import PlanRequest


@dataclass(frozen=True)
class CheckedPart(Generic[Part]):
    content: Part
    results: tuple[CheckResult, ...] = ()
    refuted_claims: tuple[Problem, ...] = ()
    """These are sent back to the model but are not failures: `content` has them as assumptions."""

    @property
    def failures(self) -> list[Problem]:
        return [problem for result in self.results for problem in result.problems]

    @property
    def problems(self) -> list[str]:
        return [problem.message for problem in (*self.failures, *self.refuted_claims)]

    @property
    def penalty(self) -> int:
        return len(self.failures)


@dataclass(frozen=True)
class CheckedDesign:
    """A design, and the plan as the design's edits left it."""

    design: CheckedPart[Design]
    plan: CheckedPart[ActionPlan]
    plan_before: CheckedPart[ActionPlan]

    @property
    def problems(self) -> list[str]:
        """The design's problems and the plan's new ones. The plan has had its own repairs."""
        known = self.plan_before.problems
        return [*self.design.problems, *(each for each in self.plan.problems if each not in known)]

    @property
    def penalty(self) -> int:
        return self.design.penalty + self.plan.penalty


@dataclass(frozen=True)
class Checker:
    request: PlanRequest
    criteria: Sequence[Criterion]
    workspace: Workspace
    shown_log: ShownLog

    async def plan(self, plan: ActionPlan) -> CheckedPart[ActionPlan]:
        plan, refuted = await verify_claims(normalize_plan(plan, self.criteria), self.workspace)
        results = _results(
            "plan",
            files=file_problems(plan.files, self.workspace),
            citations=await self._citations(plan),
            steps=step_problems(plan, self.request.base),
            criteria=criterion_problems(plan),
            sections=missing_plan_sections(plan, self.request.expectations.plan_sections),
        )
        return CheckedPart(plan, results, tuple(refuted))

    async def design(self, design: Design, plan: ActionPlan) -> CheckedPart[Design]:
        design, refuted = await verify_claims(normalize_design(design, plan), self.workspace)
        required = self.request.expectations.design_sections
        results = _results(
            "design",
            files=file_problems(design.scope_changes, self.workspace),
            citations=await self._citations(design),
            steps=unserved_steps(design, plan),
            scope=silent_scope_changes(design, plan, self.workspace),
            sections=missing_design_sections(design, required),
        )
        return CheckedPart(design, results, tuple(refuted))

    async def design_with_edits(
        self, design: Design, edits: PlanEdits, before: CheckedPart[ActionPlan]
    ) -> CheckedDesign:
        plan = before
        if edits != PlanEdits():
            edited, unapplied = apply_edits(before.content, edits)
            plan = await self.plan(edited)
            if unapplied:
                plan = replace(plan, results=plan.results + _results("plan", edits=unapplied))
        return CheckedDesign(await self.design(design, plan.content), plan, before)

    async def _citations(self, part: ActionPlan | Design) -> Iterable[Problem]:
        unverified = await citation_problems(part.citations, self.workspace, self.shown_log)
        return chain(unverified, uncited_evidence(part.findings))


def _results(part: RevisionPart, **checks: Iterable[Problem]) -> tuple[CheckResult, ...]:
    return tuple(
        CheckResult(stage=part, name=name, problems=tuple(dict.fromkeys(problems)))
        for name, problems in checks.items()
    )
