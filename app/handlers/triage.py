"""`/triage`: sort the issue before anybody plans it."""

from app.codesearch.workspace import Workspace
from app.domain.triage import Triage
from app.domain.writes import AddLabels, Assign, PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, requested
from app.triage.pipeline import TriageRequest, run_triage
from app.triage.render import render_triage


async def triage(context: CommandContext) -> Outcome:
    async with context.services.open_workspace(context.pinned_commit()) as workspace:
        result = await make_triage(context, workspace)
    effects = requested(
        context.admission,
        AddLabels(names=result.labels) if result.labels else None,
        Assign(login=result.assignee) if result.assignee else None,
        PostText(markdown=render_triage(result, context.event.repository)),
    )
    return Outcome(done("Stored the triage."), effects, triage=result)


async def make_triage(context: CommandContext, workspace: Workspace) -> Triage:
    bench, repository = context.services, context.event.repository
    await bench.report_stage("triage")
    thread = await bench.read_thread()
    # A readiness label says where a review stands, which is not a model's to suggest.
    reserved = {label.lower() for label in context.policy.labels}
    labels = await context.github.labels(repository.full_name)
    request = TriageRequest(
        repository=repository,
        issue=thread.issue,
        comments=thread.comments,
        guidance=context.command.guidance,
        labels={name: about for name, about in labels.items() if name.lower() not in reserved},
        instructions=context.policy.instructions.triage,
        precedes_plan=context.command.name == "plan",
    )
    return await run_triage(
        request,
        workspace=workspace,
        source=context.github,
        model=bench.model,
        budget=bench.budget,
    )
