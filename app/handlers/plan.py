"""`/plan` and `/revise`: make the next revision. It voids any approval of the one before."""

from app.commands.table import Option
from app.config.policy.transitions import after_revision
from app.errors import Failure
from app.handlers.expectations import expectations_from
from app.handlers.outcome import Outcome, done
from app.handlers.publish import post_of
from app.handlers.requested import label_for, requested
from app.handlers.situation import Situation
from app.planning.pipeline import make_revision
from app.planning.request import Mode, PlanRequest
from app.planning.revision import Revision
from app.store.records import PlanState


async def plan(situation: Situation) -> Outcome:
    return await _store(situation, await _make(situation, Mode.FRESH))


async def revise(situation: Situation) -> Outcome:
    situation.require_plan()
    mode = Mode.REVISE_DESIGN if Option.DESIGN in situation.command.options else Mode.REVISE
    return await _store(situation, await _make(situation, mode))


def pinned_commit(situation: Situation) -> str:
    if situation.admission.commit is None:
        raise Failure(
            "empty-repository",
            "The repository is empty, so there is no code to investigate. Push a commit first.",
        )
    return situation.admission.commit


async def _make(situation: Situation, mode: Mode) -> Revision:
    bench = situation.workbench
    await bench.report_stage("fetch")
    request = await _request(situation, mode)
    keeps_commit = request.previous if mode is Mode.REVISE_DESIGN else None
    commit = keeps_commit.commit if keeps_commit else pinned_commit(situation)
    async with bench.open_workspace(commit) as workspace:
        return await make_revision(
            request,
            workspace=workspace,
            source=situation.github,
            model=bench.model,
            prices=bench.prices,
            limits=bench.limits,
            on_stage=bench.report_stage,
        )


async def _request(situation: Situation, mode: Mode) -> PlanRequest:
    event, latest = situation.event, situation.state.revision
    thread = await situation.workbench.read_thread()
    return PlanRequest(
        repository=event.repository,
        issue=event.issue.model_copy(update={"author_role": thread.author_role}),
        comments=thread.comments,
        notes=thread.notes,
        guidance=situation.command.guidance,
        requested_by=event.sender,
        number=latest + 1,
        previous=await situation.history.revision(latest) if latest else None,
        mode=mode,
        deep=Option.DEEP in situation.command.options,
        expectations=expectations_from(situation.policy),
    )


async def _store(situation: Situation, revision: Revision) -> Outcome:
    before, policy = situation.state, situation.policy
    review = after_revision(policy, before.review, revision.readiness, revision.requested_by)
    voided = f" The approval of revision {before.revision} is void." if before.approval else ""
    return Outcome(
        done(f"Stored revision {revision.number}, `{review.state}`.{voided}"),
        requested(
            situation.admission,
            label_for(policy, review),
            await post_of(situation.history, revision.number),
        ),
        state=PlanState(revision=revision.number, review=review),
        revision=revision,
    )
