"""`/triage`: classify the issue, and suggest duplicates, labels and an owner."""

from app.codesearch.workspace import Workspace
from app.domain.triage import Triage
from app.domain.writes import AddLabels, Assign, PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes
from app.triage.pipeline import TriageRequest, run_triage
from app.triage.render import render_triage


async def triage(context: CommandContext) -> Outcome:
    async with context.services.open_workspace(context.pinned_commit()) as workspace:
        result = await make_triage(context, workspace)
    writes = granted_writes(
        context.admission,
        AddLabels(names=result.labels) if result.labels else None,
        Assign(login=result.assignee) if result.assignee else None,
        PostText(markdown=render_triage(result, context.event.repository)),
    )
    return Outcome(done("Stored the triage."), writes, triage=result)


async def make_triage(context: CommandContext, workspace: Workspace) -> Triage:
    services, repository = context.services, context.event.repository
    await services.report_stage("triage")
    thread = await services.read_thread()
    # Readiness labels follow the review, so the model may not suggest them.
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
        model=services.model,
        budget=services.budget,
    )
