"""The tools that give an issue's plan, and where it stands."""

from pydantic import Field

from app.cli.mcp.offer import Offer
from app.cli.stored_plan import stored_plan
from app.investigation.tools.tool import Arguments
from app.reports.exports.export import as_json, exported
from app.reports.exports.formats import Format
from app.reports.exports.provenance import Provenance


class GetPlanStatus(Arguments):
    issue: str = Field(description="owner/repo#12, or the issue's URL.")


class GetPlan(GetPlanStatus):
    format: Format = Field(Format.PROMPT, description="`prompt` is a brief to work from.")
    draft: bool = Field(False, description="Allow a plan that nobody has approved.")
    revision: int | None = Field(None, description="An earlier revision. Needs `draft`.")


class PlanStatus(Provenance):
    readiness: str
    next_step: str


async def _get_plan(asked: GetPlan) -> str:
    report = await stored_plan(asked.issue, asked.revision)
    return exported(report, asked.format, draft=asked.draft, draft_option="`draft: true`")


async def _get_plan_status(asked: GetPlanStatus) -> str:
    report = await stored_plan(asked.issue, None)
    return as_json(PlanStatus.of(report, readiness=report.readiness, next_step=report.next_step))


GET_PLAN = Offer(
    "get_plan",
    "Get the approved plan for a GitHub issue: its steps, files, design and acceptance criteria,"
    " with its revision, commit, approval and staleness.",
    GetPlan,
    _get_plan,
    reaches_network=True,
)
GET_PLAN_STATUS = Offer(
    "get_plan_status",
    "Learn whether an issue's plan is approved, what it waits for, and which of its files have"
    " changed on the default branch since it was made. The answer is JSON.",
    GetPlanStatus,
    _get_plan_status,
    reaches_network=True,
)
