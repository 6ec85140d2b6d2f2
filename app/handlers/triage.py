"""`/triage`: sort the issue before anybody plans it."""

from app.handlers.outcome import Outcome, done
from app.handlers.requested import requested
from app.handlers.situation import Situation
from app.investigation.workspace import Workspace
from app.store.effects import AddLabels, Assign, PostText
from app.triage.pipeline import run_triage
from app.triage.render import render_triage
from app.triage.request import TriageRequest
from app.triage.result import Triage


async def triage(situation: Situation) -> Outcome:
    async with situation.workbench.open_workspace(situation.pinned_commit()) as workspace:
        result = await make_triage(situation, workspace)
    effects = requested(
        situation.admission,
        AddLabels(names=result.labels) if result.labels else None,
        Assign(login=result.assignee) if result.assignee else None,
        PostText(markdown=render_triage(result, situation.event.repository)),
    )
    return Outcome(done("Stored the triage."), effects, triage=result)


async def make_triage(situation: Situation, workspace: Workspace) -> Triage:
    bench, repository = situation.workbench, situation.event.repository
    await bench.report_stage("triage")
    thread = await bench.read_thread()
    # A readiness label says where a review stands, which is not a model's to suggest.
    reserved = {label.lower() for label in situation.policy.labels}
    labels = await situation.github.labels(repository.full_name)
    request = TriageRequest(
        repository=repository,
        issue=thread.issue,
        comments=thread.comments,
        guidance=situation.command.guidance,
        labels={name: about for name, about in labels.items() if name.lower() not in reserved},
        instructions=situation.policy.instructions.triage,
        precedes_plan=situation.command.name == "plan",
    )
    return await run_triage(
        request,
        workspace=workspace,
        source=situation.github,
        model=bench.model,
        budget=bench.budget,
    )
