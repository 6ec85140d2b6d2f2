"""Runs every check on an action plan or a design."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Generic

from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Criterion, Design, Part
from app.domain.revision import CheckResult, Problem, Revision, RevisionPart
from app.investigation.shown import ShownLog
from app.planning.answers import PlanEdits, apply_edits
from app.planning.checks.files import file_problems, silent_scope_changes
from app.planning.checks.findings import citation_problems, uncited_evidence, verify_claims
from app.planning.checks.names import name_problems, names_in
from app.planning.checks.normalize import normalize_design, normalize_plan
from app.planning.checks.plan_callers import CallerResults, check_callers
from app.planning.checks.quotes import verify_quotes
from app.planning.checks.structure import (
    criterion_problems,
    missing_design_sections,
    missing_plan_sections,
    step_problems,
    unserved_steps,
)
from app.planning.request import PolicyRequirements


@dataclass(frozen=True)
class CheckedPart(Generic[Part]):
    content: Part
    results: tuple[CheckResult, ...] = ()
    refuted_claims: tuple[Problem, ...] = ()
    """These are sent back to the model but are not failures: `content` has them as assumptions."""
    reminders: tuple[str, ...] = ()
    """Omissions, which are sent back once and are not failures either."""

    @property
    def failures(self) -> list[Problem]:
        return [problem for result in self.results for problem in result.problems]

    @property
    def problems(self) -> list[str]:
        messages = [problem.message for problem in (*self.failures, *self.refuted_claims)]
        return messages + list(self.reminders)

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
    workspace: Workspace
    shown_log: ShownLog | None = None
    """None for a saved plan, where what its author read is not known."""
    issue: str = ""
    criteria: Sequence[Criterion] = ()
    expectations: PolicyRequirements = PolicyRequirements()  # noqa: RUF009 - it is immutable
    base: Revision | None = None
    checks_prose: bool = True
    """False for an outline, whose words are those of the issue and of the search."""

    async def plan(self, plan: ActionPlan) -> CheckedPart[ActionPlan]:
        plan = normalize_plan(plan, self.criteria)
        callers = await self._callers(plan, plan)
        plan, refuted = await verify_claims(plan, self.workspace, callers.refuted_findings)
        results = _results(
            "plan",
            files=file_problems(plan.files, self.workspace),
            citations=await self._citations(plan),
            steps=step_problems(plan, self.base),
            criteria=criterion_problems(plan),
            sections=missing_plan_sections(plan, self.expectations.plan_sections),
        )
        checked = CheckedPart(plan, results, tuple(refuted))
        return await self._with_prose(checked, "plan", plan, callers)

    async def design(self, design: Design, plan: ActionPlan) -> CheckedPart[Design]:
        design = normalize_design(design, plan)
        callers = await self._callers(design, plan)
        design, refuted = await verify_claims(design, self.workspace, callers.refuted_findings)
        results = _results(
            "design",
            files=file_problems(design.scope_changes, self.workspace),
            citations=await self._citations(design),
            steps=unserved_steps(design, plan),
            scope=silent_scope_changes(design, plan, self.workspace),
            sections=missing_design_sections(design, self.expectations.design_sections),
        )
        checked = CheckedPart(design, results, tuple(refuted))
        return await self._with_prose(checked, "design", plan, callers)

    async def design_with_edits(
        self, design: Design, edits: PlanEdits, before: CheckedPart[ActionPlan]
    ) -> CheckedDesign:
        plan = before
        if edits != PlanEdits():
            edited, unapplied = apply_edits(before.content, edits)
            # An edit has no list of its own for the names that it brings into the plan.
            new_names = tuple(dict.fromkeys((*edited.new_names, *design.new_names)))
            plan = await self.plan(edited.model_copy(update={"new_names": new_names}))
            if unapplied:
                plan = replace(plan, results=plan.results + _results("plan", edits=unapplied))
        return CheckedDesign(await self.design(design, plan.content), plan, before)

    async def _callers(self, part: ActionPlan | Design, plan: ActionPlan) -> CallerResults:
        if not self.checks_prose:
            return CallerResults()
        return await check_callers(part, plan, self.workspace)

    async def _with_prose(
        self,
        checked: CheckedPart[Part],
        stage: RevisionPart,
        plan: ActionPlan,
        callers: CallerResults,
    ) -> CheckedPart[Part]:
        """Adds the checks of what the text says: its quotes, its claims of callers, its names."""
        if not self.checks_prose:
            return checked
        unverified = {problem.subject for problem in checked.failures}
        part, misquoted = await verify_quotes(checked.content, self.workspace, unverified)
        names = await names_in(part, plan, self.workspace, self.issue)
        results = (
            CheckResult(stage=stage, name="quotes", problems=tuple(dict.fromkeys(misquoted))),
            CheckResult(
                stage=stage,
                name="callers",
                problems=tuple(dict.fromkeys(callers.problems)),
                claims_checked=callers.checked,
                claims_unchecked=callers.unchecked,
            ),
            CheckResult(stage=stage, name="names", problems=name_problems(names), names=names),
        )
        return replace(checked, content=part, results=checked.results + results)

    async def _citations(self, part: ActionPlan | Design) -> Iterable[Problem]:
        unverified = await citation_problems(part.citations, self.workspace, self.shown_log)
        return chain(unverified, uncited_evidence(part.findings))


def _results(part: RevisionPart, **checks: Iterable[Problem]) -> tuple[CheckResult, ...]:
    return tuple(
        CheckResult(stage=part, name=name, problems=tuple(dict.fromkeys(problems)))
        for name, problems in checks.items()
    )
