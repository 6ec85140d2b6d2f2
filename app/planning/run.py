"""One conversation that makes a revision, with its evidence, tools and checks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Design, Part, with_assumptions
from app.investigation.evidence import Evidence
from app.investigation.images.result import NO_IMAGES, IssueImages
from app.investigation.tools.toolbox import Toolbox
from app.investigation.untrusted import wrap_untrusted
from app.llm.answers import AnswerT, Needs
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.loop import CheckedT, Task, TaskResult, run_task
from app.llm.model import Model
from app.llm.templates import PromptTemplates
from app.markdown import code_span
from app.planning.checks.checker import CheckedPart, Checker
from app.planning.checks.files import mentioned_files
from app.planning.checks.omissions import OmissionReminders, find_omissions
from app.planning.decisions.record import DecisionRecord
from app.planning.draft import Draft
from app.planning.repository_tools import RepositoryTools
from app.planning.request import PlanRequest
from app.planning.requirements import Requirements
from app.planning.screenshots import with_withdrawn_images
from app.redaction import redact

PROMPTS = PromptTemplates("app.planning")
REPAIRS = 2
# Tool results may add up to this many times the evidence's budget.
_TOOL_RESULTS_FACTOR = 3
_TASKS = ("edit", "plan", "design")


class PlanningRun:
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
        self.request = request
        self.workspace = workspace
        self.evidence = evidence
        self.decisions = DecisionRecord.before(request, evidence.guidance[-1])
        self._images = images
        self._budget = budget
        self.requirements = requirements
        self.checker = Checker(
            workspace,
            evidence.shown_log,
            issue=f"{evidence.issue.title}\n\n{evidence.issue.body}",
            criteria=requirements.criteria,
            expectations=request.expectations,
            base=request.base,
        )
        self.reminders = OmissionReminders(workspace, request.base)
        self.tools = RepositoryTools(
            Toolbox(workspace, evidence.issues, evidence.shown_log),
            workspace,
            turns=budget.limits.deep_tool_turns if request.deep else budget.limits.tool_turns,
            room=budget.limits.context_bytes * _TOOL_RESULTS_FACTOR,
        )
        instructions = redact(request.expectations.instructions).strip()
        triage = (
            [wrap_untrusted("earlier triage", redact(request.triage))] if request.triage else []
        )
        self.conversation = Conversation(
            model,
            system=PROMPTS.render("system", instructions=instructions),
            evidence="\n\n".join(filter(None, [evidence.text, *triage, request.earlier_answers])),
            images=[(each.caption, each.image) for each in images.shown],
        )
        if request.deep and self.tools.turns:
            self.conversation.add_tools(self.tools.specs)

    def prompt(self, name: str, **values: object) -> str:
        guidance = self.evidence.guidance[-1].strip()
        shared = {
            "base": self.request.base,
            "guidance": guidance,
            "decisions": self.decisions,
            "questions": self.request.answerable_questions,
            "is_renumbered": self.request.is_renumbered,
        }
        return PROMPTS.render(name, **shared | values)

    async def ask(self, task: Task[AnswerT, CheckedT]) -> TaskResult[CheckedT]:
        return await run_task(self.conversation, task, self._budget, self.tools)

    async def to_draft(
        self,
        plan: CheckedPart[ActionPlan],
        design: CheckedPart[Design],
        decisions: DecisionRecord,
        notes: Sequence[str],
    ) -> Draft:
        undeclared = self._undeclared_files(plan.content, design.content)
        return Draft(
            plan,
            design,
            self.evidence.shown_log,
            with_withdrawn_images(self.evidence.notes, self._images, self.conversation),
            decisions,
            model=self._budget.model_name(*_TASKS),
            cost=self._budget.cost(*_TASKS),
            used_tools=self.tools.used_tools,
            omissions=await find_omissions(plan.content, design.content, self.workspace),
            notes=(*self.requirements.notes, *notes, *undeclared),
        )

    def _undeclared_files(self, plan: ActionPlan, design: Design) -> Iterator[str]:
        if paths := mentioned_files(design, plan, self.workspace):
            names = ", ".join(map(code_span, paths))
            yield f"Named in the design, with no change declared: {names}."


def with_unread_assumptions(checked: CheckedPart[Part], unread: Needs) -> CheckedPart[Part]:
    names = (code_span(redact(str(item))) for item in unread.items)
    gaps = [f"Not read, and assumed to change nothing: {name}" for name in names]
    return replace(checked, content=with_assumptions(checked.content, gaps))
