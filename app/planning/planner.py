"""Has a model write the action plan and then, in the same conversation, the design."""

from dataclasses import dataclass, replace
from typing import Generic

from app.codesearch.workspace import Workspace
from app.domain.github import IssueSource
from app.domain.plan import PLAN_SECTIONS, ActionPlan, section_key
from app.investigation.evidence import Evidence, gather_evidence
from app.investigation.images.result import NO_IMAGES, IssueImages
from app.llm.limits import Limits
from app.llm.loop import CheckedT, Task, TaskResult
from app.planning.answers import DesignAnswer, DesignAnswerWithEdits, PlanAnswer, PlanEdits
from app.planning.checks.checker import CheckedDesign, CheckedPart
from app.planning.decisions.answers import DesignAnswerWithDecisions, PlanAnswerWithDecisions
from app.planning.decisions.record import DecisionRecord
from app.planning.draft import NO_DESIGN, Draft, kept_plan
from app.planning.request import Mode, OnStage, PlanRequest
from app.planning.run import PROMPTS, REPAIRS, PlanningRun, with_unread_assumptions

_FILES_READ_FOR_THE_DESIGN = 6


async def gather_plan_evidence(
    request: PlanRequest,
    workspace: Workspace,
    source: IssueSource | None,
    limits: Limits,
    images: IssueImages = NO_IMAGES,
) -> Evidence:
    """The evidence, including the base's files and citations so that they can be verified again."""
    base = request.base
    changes = (*base.plan.files, *base.design.scope_changes) if base else ()
    cited = (*base.plan.citations, *base.design.citations) if base else ()
    return await gather_evidence(
        workspace,
        source,
        request.repository,
        request.issue,
        budget=limits.context_bytes - images.size - len(request.earlier_answers),
        comments=request.comments,
        guidance=[request.earlier_references, request.guidance],
        extra_paths=[change.path for change in changes],
        extra_lines=[
            (citation.path, citation.start_line, citation.end_line)
            for citation in cited
            if 1 <= citation.start_line <= citation.end_line
        ],
        readable_repositories=limits.readable_repositories,
        images=images,
    )


@dataclass(frozen=True)
class _WithDecisions(Generic[CheckedT]):
    checked: CheckedT
    decisions: DecisionRecord
    own_problems: tuple[str, ...]
    """Of this answer's decisions. The record may also have those of an earlier task."""

    @property
    def problems(self) -> list[str]:
        return [*self.checked.problems, *self.own_problems]

    @property
    def penalty(self) -> int:
        return self.checked.penalty + len(self.own_problems)


class Planner:
    """The run's first task also reports the decisions that the guidance holds."""

    def __init__(self, run: PlanningRun) -> None:
        self._run = run
        self._request = run.request
        self._has_guidance = bool(run.decisions.guidance.strip())

    async def draft(self, on_stage: OnStage) -> Draft:
        base, design, decisions = self._request.base, NO_DESIGN, self._run.decisions
        notes = []
        if base and self._request.mode is Mode.REVISE_DESIGN:
            plan, is_last_reply = kept_plan(base), False
        else:
            await on_stage("plan")
            planned = await self._plan()
            notes += planned.notes("action plan")
            plan = with_unread_assumptions(planned.best.checked, planned.unread)
            decisions, is_last_reply = planned.best.decisions, planned.is_last_reply
        if plan.content.steps:
            await on_stage("design")
            designed = await self._design(plan, decisions, restate_plan=not is_last_reply)
            notes += designed.notes("design")
            plan, decisions = designed.best.checked.plan, designed.best.decisions
            design = with_unread_assumptions(designed.best.checked.design, designed.unread)
        return await self._run.to_draft(plan, design, decisions, notes)

    async def _plan(self) -> TaskResult[_WithDecisions[CheckedPart[ActionPlan]]]:
        run = self._run

        async def check(answer: PlanAnswer) -> _WithDecisions[CheckedPart[ActionPlan]]:
            assert answer.action_plan
            decisions = run.decisions.after(answer)
            plan, asked_again = decisions.without_answered(answer.action_plan)
            checked = await run.checker.plan(plan)
            reminders = (*asked_again.values(), *await run.reminders.about(checked.content))
            checked = replace(checked, reminders=reminders)
            return _WithDecisions(checked, decisions, decisions.problems)

        base, required = self._request.base, self._request.expectations.plan_sections
        blobs = base.blobs if base else {}
        prompt = run.prompt(
            "plan",
            criteria=run.requirements.criteria,
            doubtful=run.requirements.doubtful,
            required_sections=[name for name in required if section_key(name) in PLAN_SECTIONS],
            custom_sections=[name for name in required if section_key(name) not in PLAN_SECTIONS],
            next_step_id=f"S{base.last_step_number + 1 if base else 1}",
            changed_files=sorted(p for p in blobs if run.workspace.blob_id(p) != blobs[p]),
        )
        answer_type = PlanAnswerWithDecisions if self._has_guidance else PlanAnswer
        advice = PROMPTS.render("repair", may_edit=False)
        return await run.ask(
            Task("plan", prompt, answer_type, check, advice, REPAIRS, share=0.5, is_continued=True)
        )

    async def _design(
        self, plan: CheckedPart[ActionPlan], before: DecisionRecord, *, restate_plan: bool
    ) -> TaskResult[_WithDecisions[CheckedDesign]]:
        run = self._run

        async def check(answer: DesignAnswer) -> _WithDecisions[CheckedDesign]:
            assert answer.design
            decisions = before.after(answer)
            design, asked_again = decisions.without_answered(answer.design)
            edits = answer.plan_edits if isinstance(answer, DesignAnswerWithEdits) else PlanEdits()
            checked = await run.checker.design_with_edits(design, edits, plan)
            omitted = await run.reminders.about(checked.plan.content, checked.design.content)
            reminded = replace(checked.design, reminders=(*asked_again.values(), *omitted))
            own = decisions.problems[len(before.problems) :]
            return _WithDecisions(replace(checked, design=reminded), decisions, own)

        await self._show_unread_files(plan.content)
        base, may_edit = self._request.base, self._request.mode is not Mode.REVISE_DESIGN
        used = [base.last_step_number if base else 0, *(step.number for step in plan.content.steps)]
        prompt = run.prompt(
            "design",
            plan=plan.content if restate_plan else None,
            may_edit=may_edit,
            decisions=before,
            next_step_id=f"S{max(used) + 1}",
            required_sections=self._request.expectations.design_sections,
        )
        answer_type = DesignAnswerWithEdits if may_edit else DesignAnswerWithDecisions
        advice = PROMPTS.render("repair", may_edit=may_edit)
        return await run.ask(Task("design", prompt, answer_type, check, advice, REPAIRS))

    async def _show_unread_files(self, plan: ActionPlan) -> None:
        run = self._run
        modified = [change.path for change in plan.files if change.action == "modify"]
        read = run.evidence.shown_log.files
        unread = [path for path in modified if path not in read and run.workspace.exists(path)]
        if text := await run.tools.read_files(unread[:_FILES_READ_FOR_THE_DESIGN]):
            run.conversation.add_text(text)
