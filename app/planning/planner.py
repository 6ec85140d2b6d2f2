"""Has a model write the action plan and then, in the same conversation, the design."""

from collections.abc import Iterator
from dataclasses import replace

from app.codesearch.workspace import Workspace
from app.domain.github import IssueSource
from app.domain.plan import PLAN_SECTIONS, ActionPlan, Design, Part, section_key, with_assumptions
from app.investigation.evidence import Evidence, gather_evidence
from app.investigation.images.result import NO_IMAGES, IssueImages
from app.investigation.tools.toolbox import Toolbox
from app.investigation.untrusted import wrap_untrusted
from app.llm.answers import Needs
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.llm.loop import Task, TaskResult, run_task
from app.llm.model import Model
from app.llm.templates import PromptTemplates
from app.markdown import code_span
from app.planning.answers import DesignAnswer, DesignAnswerWithEdits, PlanAnswer, PlanEdits
from app.planning.checks.checker import CheckedDesign, CheckedPart, Checker
from app.planning.checks.files import mentioned_files
from app.planning.checks.omissions import OmissionReminders, find_omissions
from app.planning.draft import NO_DESIGN, Draft, kept_plan
from app.planning.repository_tools import RepositoryTools
from app.planning.request import Mode, OnStage, PlanRequest
from app.planning.requirements import Requirements
from app.planning.screenshots import with_withdrawn_images
from app.redaction import redact

PROMPTS = PromptTemplates("app.planning")
REPAIRS = 2
# Tool results may add up to this many times the evidence's budget.
_TOOL_RESULTS_FACTOR = 3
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
        budget=limits.context_bytes - images.size,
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


class Planner:
    def __init__(
        self,
        request: PlanRequest,
        workspace: Workspace,
        evidence: Evidence,
        requirements: Requirements,
        model: Model,
        budget: Budget,
        images: IssueImages = NO_IMAGES,
    ) -> None:
        self._request = request
        self._workspace = workspace
        self._evidence = evidence
        self._images = images
        self._budget = budget
        self._requirements = requirements
        self._checker = Checker(
            workspace,
            evidence.shown_log,
            issue=f"{evidence.issue.title}\n\n{evidence.issue.body}",
            criteria=requirements.criteria,
            expectations=request.expectations,
            base=request.base,
        )
        self._reminders = OmissionReminders(workspace, request.base)
        self._tools = RepositoryTools(
            Toolbox(workspace, evidence.issues, evidence.shown_log),
            workspace,
            turns=budget.limits.deep_tool_turns if request.deep else budget.limits.tool_turns,
            room=budget.limits.context_bytes * _TOOL_RESULTS_FACTOR,
        )
        instructions = redact(request.expectations.instructions).strip()
        triage = (
            [wrap_untrusted("earlier triage", redact(request.triage))] if request.triage else []
        )
        self._conversation = Conversation(
            model,
            system=PROMPTS.render("system", instructions=instructions),
            evidence="\n\n".join([evidence.text, *triage]),
            images=[(each.caption, each.image) for each in images.shown],
        )
        if request.deep and self._tools.turns:
            self._conversation.add_tools(self._tools.specs)

    async def draft(self, on_stage: OnStage) -> Draft:
        base, design = self._request.base, NO_DESIGN
        notes = list(self._requirements.notes)
        if base and self._request.mode is Mode.REVISE_DESIGN:
            plan, is_last_reply = kept_plan(base), False
        else:
            await on_stage("plan")
            planned = await self._plan()
            notes += planned.notes("action plan")
            plan, is_last_reply = (
                _with_unread_assumptions(planned.best, planned.unread),
                planned.is_last_reply,
            )
        if plan.content.steps:
            await on_stage("design")
            designed = await self._design(plan, restate_plan=not is_last_reply)
            notes += designed.notes("design")
            plan, design = (
                designed.best.plan,
                _with_unread_assumptions(designed.best.design, designed.unread),
            )
        return Draft(
            plan,
            design,
            self._evidence.shown_log,
            with_withdrawn_images(self._evidence.notes, self._images, self._conversation),
            model=self._budget.model_name("plan", "design"),
            cost=self._budget.cost("plan", "design"),
            used_tools=self._tools.used_tools,
            omissions=await find_omissions(plan.content, design.content, self._workspace),
            notes=(*notes, *self._undeclared_files(plan.content, design.content)),
        )

    async def _plan(self) -> TaskResult[CheckedPart[ActionPlan]]:
        async def check(answer: PlanAnswer) -> CheckedPart[ActionPlan]:
            assert answer.action_plan
            checked = await self._checker.plan(answer.action_plan)
            return replace(checked, reminders=await self._reminders.about(checked.content))

        base, required = self._request.base, self._request.expectations.plan_sections
        blobs = base.blobs if base else {}
        prompt = self._prompt(
            "plan",
            criteria=self._requirements.criteria,
            doubtful=self._requirements.doubtful,
            required_sections=[name for name in required if section_key(name) in PLAN_SECTIONS],
            custom_sections=[name for name in required if section_key(name) not in PLAN_SECTIONS],
            next_step_id=f"S{base.last_step_number + 1 if base else 1}",
            changed_files=sorted(p for p in blobs if self._workspace.blob_id(p) != blobs[p]),
        )
        advice = PROMPTS.render("repair", may_edit=False)
        task = Task(
            "plan", prompt, PlanAnswer, check, advice, REPAIRS, share=0.5, is_continued=True
        )
        return await run_task(self._conversation, task, self._budget, self._tools)

    async def _design(
        self, plan: CheckedPart[ActionPlan], *, restate_plan: bool
    ) -> TaskResult[CheckedDesign]:
        async def check(answer: DesignAnswer) -> CheckedDesign:
            assert answer.design
            edits = answer.plan_edits if isinstance(answer, DesignAnswerWithEdits) else PlanEdits()
            checked = await self._checker.design_with_edits(answer.design, edits, plan)
            reminders = await self._reminders.about(checked.plan.content, checked.design.content)
            return replace(checked, design=replace(checked.design, reminders=reminders))

        await self._show_unread_files(plan.content)
        base, may_edit = self._request.base, self._request.mode is not Mode.REVISE_DESIGN
        used = [base.last_step_number if base else 0, *(step.number for step in plan.content.steps)]
        prompt = self._prompt(
            "design",
            plan=plan.content if restate_plan else None,
            may_edit=may_edit,
            next_step_id=f"S{max(used) + 1}",
            required_sections=self._request.expectations.design_sections,
        )
        answer_type = DesignAnswerWithEdits if may_edit else DesignAnswer
        advice = PROMPTS.render("repair", may_edit=may_edit)
        task = Task("design", prompt, answer_type, check, advice, REPAIRS)
        return await run_task(self._conversation, task, self._budget, self._tools)

    async def _show_unread_files(self, plan: ActionPlan) -> None:
        modified = [change.path for change in plan.files if change.action == "modify"]
        read = self._evidence.shown_log.files
        unread = [path for path in modified if path not in read and self._workspace.exists(path)]
        if text := await self._tools.read_files(unread[:_FILES_READ_FOR_THE_DESIGN]):
            self._conversation.add_text(text)

    def _prompt(self, name: str, **values: object) -> str:
        guidance = self._evidence.guidance[-1].strip()
        return PROMPTS.render(name, base=self._request.base, guidance=guidance, **values)

    def _undeclared_files(self, plan: ActionPlan, design: Design) -> Iterator[str]:
        if paths := mentioned_files(design, plan, self._workspace):
            names = ", ".join(map(code_span, paths))
            yield f"Named in the design, with no change declared: {names}."


def _with_unread_assumptions(checked: CheckedPart[Part], unread: Needs) -> CheckedPart[Part]:
    names = (code_span(redact(str(item))) for item in unread.items)
    gaps = [f"Not read, and assumed to change nothing: {name}" for name in names]
    return replace(checked, content=with_assumptions(checked.content, gaps))
