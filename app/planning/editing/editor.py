"""Has a model answer feedback with edits, applies them, and checks the whole result."""

import asyncio
from dataclasses import dataclass, replace

from app.domain.plan import ActionPlan, Design, Part
from app.domain.revision import CheckResult, Problem, Revision, RevisionPart
from app.investigation.sanitizer import TextSanitizer
from app.investigation.shown import ShownLog
from app.llm.limits import Limits
from app.llm.loop import Task
from app.planning.checks.checker import CheckedPart
from app.planning.decisions.record import DecisionRecord
from app.planning.draft import NO_DESIGN, Draft, kept_plan
from app.planning.editing.answers import DesignEditAnswer, EditAnswer, Edits
from app.planning.editing.apply import (
    edit_design,
    edit_plan,
    mentions_of_removed_steps,
    without_unused_names,
)
from app.planning.editing.criteria import with_current_criteria
from app.planning.editing.items import numbered_for_prompt
from app.planning.request import Mode, OnStage, PlanRequest
from app.planning.requirements import read_requirements
from app.planning.run import PROMPTS, REPAIRS, PlanningRun, with_unread_assumptions


def editable_base(request: PlanRequest, limits: Limits) -> Revision | None:
    """An outline and a plan with no step have no design, so they are planned in full.

    So is a revision whose limit of calls could not pay for a new approach after the edit call.
    """
    base, calls = request.base, 2 if request.mode is Mode.REVISE_DESIGN else 3
    has_calls = limits.calls is None or limits.calls >= calls
    return base if base and base.model and base.plan.steps and has_calls else None


@dataclass(frozen=True)
class CheckedEdits:
    plan: CheckedPart[ActionPlan]
    design: CheckedPart[Design]
    decisions: DecisionRecord
    problems: tuple[str, ...]

    @property
    def penalty(self) -> int:
        return self.plan.penalty + self.design.penalty + len(self.decisions.problems)


class NewApproach:
    """It ends the task, and is better than any edits that came before it."""

    problems: tuple[str, ...] = ()
    penalty = -1


class Editor:
    def __init__(self, run: PlanningRun, base: Revision) -> None:
        self._run = run
        self._base = base
        self._plan = base.plan
        self._design_only = run.request.mode is Mode.REVISE_DESIGN
        self._unchanged = [p for p, blob in base.blobs.items() if run.workspace.blob_id(p) == blob]
        self._has_named_mentions = False

    async def draft(self, on_stage: OnStage) -> Draft | None:
        """None if the model finds that the whole approach changes."""
        await on_stage("design" if self._design_only else "plan")
        run, base = self._run, self._base
        if not self._design_only:
            issue = await asyncio.to_thread(TextSanitizer().item, base.issue)
            before = (await read_requirements(issue, run.workspace)).criteria
            self._plan = with_current_criteria(base.plan, before, run.requirements.criteria)
        self._trust_verified_citations(run.evidence.shown_log)
        answer_type = DesignEditAnswer if self._design_only else EditAnswer
        advice = PROMPTS.render("repair_edits", may_edit=False)
        task = Task("edit", self._prompt(), answer_type, self._check, advice, REPAIRS, share=0.5)
        result = await run.ask(task)
        if isinstance(best := result.best, NewApproach):
            return None
        plan, design = best.plan, best.design
        if self._design_only:
            design = with_unread_assumptions(design, result.unread)
        else:
            plan = with_unread_assumptions(plan, result.unread)
        draft = await run.to_draft(plan, design, best.decisions, result.notes("revision"))
        return replace(draft, read_before=tuple(self._still_read()))

    def _trust_verified_citations(self, log: ShownLog) -> None:
        """Lines that were read and have not changed need not be shown again to stay cited."""
        failed = {problem.subject for problem in self._base.problems}
        for each in self._base.citations:
            if each.path in self._unchanged and each.label not in failed:
                log.add_lines(each.path, each.start_line, each.end_line)

    def _still_read(self) -> list[str]:
        read, blobs = self._base.coverage.files_read, self._base.blobs
        kept = (path for path in read if path in self._unchanged or path not in blobs)
        return list(filter(self._run.workspace.exists, kept))

    def _prompt(self) -> str:
        base, request = self._base, self._run.request
        return self._run.prompt(
            "edit",
            plan=numbered_for_prompt(self._plan),
            design=numbered_for_prompt(base.design, len(base.plan.caveats.questions) + 1),
            may_edit_plan=not self._design_only,
            next_step_id=f"S{base.last_step_number + 1}",
            is_issue_edited=(base.issue.title, base.issue.body)
            != (request.issue.title, request.issue.body),
            changed_files=sorted(base.blobs.keys() - self._unchanged),
            failed_checks=[problem.message for problem in self._failed_before()],
            plan_sections=request.expectations.plan_sections,
            design_sections=request.expectations.design_sections,
        )

    async def _check(self, answer: DesignEditAnswer) -> CheckedEdits | NewApproach:
        if answer.new_approach:
            return NewApproach()
        run, base = self._run, self._base
        edits, decisions = Edits(**dict(answer.edits or ())), run.decisions.after(answer)
        plan, bad_in_plan = edit_plan(self._plan, edits.plan, run.requirements.criteria)
        design, bad_in_design = edit_design(base.design, edits.design, base.plan, plan)
        design = design if plan.steps else NO_DESIGN.content
        before, after = (base.plan, base.design), (plan, design)
        plan, plan_asks = decisions.without_answered(without_unused_names(plan, before, after))
        design, asks = decisions.without_answered(without_unused_names(design, before, after))

        checked_plan, checked_design = kept_plan(base), NO_DESIGN
        if not self._design_only:
            checked_plan = _with_bad_edits(await run.checker.plan(plan), "plan", bad_in_plan)
        plan = checked_plan.content
        reminders: tuple[str, ...] = ()
        if plan.steps:
            checked = await run.checker.design(design, plan)
            checked_design = _with_bad_edits(checked, "design", bad_in_design)
            reminders = await run.reminders.about(plan, checked.content)
        if not self._has_named_mentions:
            mentions = tuple(mentions_of_removed_steps(base.plan, plan, design))
            reminders, self._has_named_mentions = (*reminders, *mentions), bool(mentions)

        found = [*([] if self._design_only else checked_plan.problems), *checked_design.problems]
        asked_again = (why for q, why in (plan_asks | asks).items() if q not in base.questions)
        problems = (*self._new(found), *asked_again, *decisions.problems, *reminders)
        return CheckedEdits(checked_plan, checked_design, decisions, problems)

    def _new(self, problems: list[str]) -> list[str]:
        """What failed in the base has had its repairs, and the task lists it."""
        known = {problem.message for problem in self._failed_before()}
        return [each for each in problems if each not in known]

    def _failed_before(self) -> list[Problem]:
        """An edit that could not be applied is no fault of the text that it left."""
        checks = (check for check in self._base.checks if check.name != "edits")
        return [problem for check in checks for problem in check.problems]


def _with_bad_edits(
    checked: CheckedPart[Part], stage: RevisionPart, problems: list[Problem]
) -> CheckedPart[Part]:
    result = CheckResult(stage=stage, name="edits", problems=tuple(dict.fromkeys(problems)))
    return replace(checked, results=(result, *checked.results)) if problems else checked
