"""`/plan` and `/revise`: make the next revision. It voids any approval of the one before."""

from dataclasses import replace

from app.commands.table import Option
from app.config.policy.transitions import after_revision
from app.handlers.expectations import expectations_from
from app.handlers.outcome import Outcome, done
from app.handlers.publish import post_of
from app.handlers.requested import label_for, requested
from app.handlers.situation import Situation
from app.handlers.triage import make_triage
from app.investigation.workspace import Workspace
from app.planning.pipeline import make_revision
from app.planning.request import Mode, PlanRequest
from app.planning.revision import Revision
from app.store.records import PlanState
from app.triage.result import Triage


async def plan(situation: Situation) -> Outcome:
    async with situation.workbench.open_workspace(situation.pinned_commit()) as workspace:
        if Option.TRIAGE not in situation.command.options:
            return await _next_revision(situation, workspace, Mode.FRESH)
        triage = await make_triage(situation, workspace)
        outcome = await _next_revision(situation, workspace, Mode.FRESH, triage)
        return replace(outcome, triage=triage)


async def revise(situation: Situation) -> Outcome:
    situation.require_plan()
    if Option.DESIGN in situation.command.options:
        latest = await situation.history.revision(situation.state.revision)
        mode, commit = Mode.REVISE_DESIGN, latest.commit
    else:
        mode, commit = Mode.REVISE, situation.pinned_commit()
    async with situation.workbench.open_workspace(commit) as workspace:
        return await _next_revision(situation, workspace, mode)


async def _next_revision(
    situation: Situation, workspace: Workspace, mode: Mode, fresh_triage: Triage | None = None
) -> Outcome:
    bench = situation.workbench
    revision = await make_revision(
        await _request(situation, mode, fresh_triage or await situation.history.triage()),
        workspace=workspace,
        source=situation.github,
        model=bench.model,
        budget=bench.budget,
        on_stage=bench.report_stage,
    )
    return await _outcome(situation, revision)


async def _request(situation: Situation, mode: Mode, triage: Triage | None) -> PlanRequest:
    event, latest = situation.event, situation.state.revision
    thread = await situation.workbench.read_thread()
    return PlanRequest(
        repository=event.repository,
        issue=thread.issue,
        comments=thread.comments,
        notes=thread.notes,
        guidance=situation.command.guidance,
        requested_by=event.sender,
        number=latest + 1,
        previous=await situation.history.revision(latest) if latest else None,
        mode=mode,
        deep=Option.DEEP in situation.command.options,
        triage=triage.as_evidence() if triage else "",
        expectations=expectations_from(situation.policy),
    )


async def _outcome(situation: Situation, revision: Revision) -> Outcome:
    before, policy = situation.state, situation.policy
    review = after_revision(policy, before.review, revision.readiness, revision.requested_by)
    voided = f" The approval of revision {before.revision} is void." if before.approval else ""
    return Outcome(
        done(f"Stored revision {revision.number}, `{review.state}`.{voided}"),
        requested(
            situation.admission,
            label_for(policy, review),
            await post_of(situation, revision.number),
        ),
        state=PlanState(revision=revision.number, review=review),
        revision=revision,
    )
