"""Has a model write the action plan, and then the design that is built on it."""

from collections.abc import Iterator
from functools import partial

from app.github.facts import IssueSource
from app.investigation.evidence import Evidence, gather_evidence
from app.investigation.framing import framed
from app.investigation.tools.toolbox import Toolbox
from app.investigation.workspace import Workspace
from app.planning.budget import BYTES_PER_TOKEN, Budget
from app.planning.checks.checker import Checked, Checker
from app.planning.checks.scope import mentioned_files
from app.planning.draft import NO_DESIGN, Draft, kept_plan
from app.planning.plan import PLAN_SECTIONS, ActionPlan, Design, section_key
from app.planning.prompting import prompt
from app.planning.request import Limits, Mode, OnStage, PlanRequest
from app.planning.requirements import requirements_of
from app.planning.research import Research
from app.planning.stage import Desk, StageRun
from app.text.defuse import code_span
from app.text.secrets import redact

# Tool results may add this many times the first evidence's budget.
_READING_FACTOR = 3
_FILES_READ_FOR_THE_DESIGN = 6


async def evidence_for(
    request: PlanRequest, workspace: Workspace, source: IssueSource | None, limits: Limits
) -> Evidence:
    """What a revision keeps from its base is shown again, so that it can be verified again."""
    base = request.base
    changes = (*base.plan.files, *base.design.scope_changes) if base else ()
    cited = (*base.plan.citations, *base.design.citations) if base else ()
    return await gather_evidence(
        workspace,
        source,
        request.repository,
        request.issue,
        budget=limits.context_tokens * BYTES_PER_TOKEN,
        comments=request.comments,
        guidance=[request.earlier_references, request.guidance],
        extra_paths=[change.path for change in changes],
        extra_lines=[
            (citation.path, citation.start_line, citation.end_line)
            for citation in cited
            if 1 <= citation.start_line <= citation.end_line
        ],
        readable_repositories=limits.readable_repositories,
    )


class Planner:
    def __init__(
        self, request: PlanRequest, workspace: Workspace, evidence: Evidence, budget: Budget
    ) -> None:
        self._request = request
        self._workspace = workspace
        self._evidence = evidence
        criteria = requirements_of(evidence.issue).criteria
        self._checker = Checker(request, criteria, workspace, evidence.reading)
        toolbox = Toolbox(workspace, evidence.issues, evidence.reading)
        triage = [framed("earlier triage", redact(request.triage))] if request.triage else []
        self._desk = Desk(
            system=prompt("system", instructions=redact(request.expectations.instructions).strip()),
            evidence="\n\n".join([evidence.text, *triage]),
            research=Research(
                toolbox, budget.limits.context_tokens * BYTES_PER_TOKEN * _READING_FACTOR
            ),
            budget=budget,
        )

    async def draft(self, on_stage: OnStage) -> Draft:
        base, design = self._request.base, NO_DESIGN
        if base and self._request.mode is Mode.REVISE_DESIGN:
            plan = kept_plan(base)
        else:
            await on_stage("plan")
            plan = await self._plan()
        if plan.content.steps:
            await on_stage("design")
            design = await self._design(plan.content)
        return Draft(
            plan,
            design,
            self._evidence.reading,
            self._evidence.notes,
            model=self._desk.budget.model.name,
            cost=self._desk.budget.cost,
            used_tools=self._desk.research.used_tools,
            notes=tuple(self._notes(plan.content, design.content)),
        )

    def _notes(self, plan: ActionPlan, design: Design) -> Iterator[str]:
        if paths := mentioned_files(design, plan, self._workspace):
            names = ", ".join(map(code_span, paths))
            yield f"The design also names these files, and declares no change to them: {names}."

    async def _plan(self) -> Checked[ActionPlan]:
        base, required = self._request.base, self._request.expectations.plan_sections
        blobs = base.blobs if base else {}
        values = self._common_values() | {
            "criteria": self._checker.criteria,
            "required_sections": [name for name in required if section_key(name) in PLAN_SECTIONS],
            "custom_sections": [
                name for name in required if section_key(name) not in PLAN_SECTIONS
            ],
            "next_step_id": f"S{base.last_step_number + 1 if base else 1}",
            "changed_files": sorted(p for p in blobs if self._workspace.blob_id(p) != blobs[p]),
        }
        return await StageRun(self._desk, "plan", values, self._checker.plan).run()

    async def _design(self, plan: ActionPlan) -> Checked[Design]:
        modified = [change.path for change in plan.files if change.action == "modify"]
        unread = [path for path in modified if path not in self._evidence.reading.files]
        await self._desk.research.read(unread[:_FILES_READ_FOR_THE_DESIGN])
        required = self._request.expectations.design_sections
        values = self._common_values() | {"plan": plan, "required_sections": required}
        check = partial(self._checker.design, plan=plan)
        return await StageRun[Design](self._desk, "design", values, check).run()

    def _common_values(self) -> dict[str, object]:
        return {"base": self._request.base, "guidance": self._evidence.guidance[-1].strip()}
