"""Makes a revision: investigate, plan, design and check."""

from collections.abc import Awaitable, Callable
from functools import partial

from app.codesearch.workspace import Workspace
from app.domain.github import IssueSource
from app.domain.images import ImageSource
from app.domain.revision import Revision
from app.errors import Failure
from app.investigation.evidence import Evidence
from app.investigation.images.result import IssueImages
from app.llm.budget import Budget
from app.llm.limits import Limits
from app.llm.model import Model
from app.planning.draft import to_revision
from app.planning.editing.editor import Editor, editable_base
from app.planning.editing.evidence import gather_edit_evidence
from app.planning.outline.outliner import draft_outline
from app.planning.planner import Planner, gather_plan_evidence
from app.planning.request import Mode, OnStage, PlanRequest, Progress
from app.planning.requirements import read_requirements
from app.planning.run import PlanningRun
from app.planning.screenshots import gather_images

_GatherEvidence = Callable[
    [PlanRequest, Workspace, IssueSource | None, Limits, IssueImages], Awaitable[Evidence]
]


async def _ignore_stage(_: Progress) -> None:
    pass


async def make_revision(
    request: PlanRequest,
    *,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model | None,
    budget: Budget,
    image_source: ImageSource | None = None,
    on_stage: OnStage = _ignore_stage,
    on_images: Callable[[IssueImages], None] = lambda _: None,
    on_evidence: Callable[[Evidence], None] = lambda _: None,
) -> Revision:
    """A whole revision, or a `Failure`. With no model it is an outline.

    The same inputs and replies give the same requests to the model, so a run can be replayed.
    """
    _require_a_usable_base(request, workspace, model)
    await on_stage("investigate")
    if model is None:
        async with budget.until_deadline():
            draft = await draft_outline(request, workspace, source, budget.limits, on_stage)
    else:
        async with budget.until_deadline():
            images = await gather_images(request, image_source, budget.limits)
        on_images(images)

        async def start(gather: _GatherEvidence) -> PlanningRun:
            async with budget.until_deadline():
                evidence = await gather(request, workspace, source, budget.limits, images)
                requirements = await read_requirements(evidence.issue, workspace)
            on_evidence(evidence)
            return PlanningRun(request, workspace, evidence, requirements, model, budget, images)

        edited = None
        if base := editable_base(request, budget.limits):
            run = await start(partial(gather_edit_evidence, base))
            edited = await Editor(run, base).draft(on_stage)
        draft = edited or await Planner(await start(gather_plan_evidence)).draft(on_stage)
    await on_stage("check")
    return to_revision(draft, request, workspace)


def _require_a_usable_base(request: PlanRequest, workspace: Workspace, model: Model | None) -> None:
    if request.mode is Mode.FRESH:
        return
    if (base := request.base) is None:
        raise Failure("no-plan", "There is no plan to revise. Start with `/plan`.")
    if base.model and model is None:
        raise Failure(
            "needs-model",
            f"A model wrote revision {base.number}, and none is set up to revise it. "
            "`/plan` makes an outline without one.",
        )
    if request.mode is not Mode.REVISE_DESIGN:
        return
    if not base.plan.steps:
        raise Failure("no-steps", "The plan has no step to design for. Revise the plan first.")
    if base.commit != (workspace.commit or ""):
        raise Failure(
            "wrong-commit",
            f"A design is revised at its plan's commit, {base.commit[:7] or 'none'}, and the code "
            "is at another. Check that commit out, or revise the plan too.",
        )
