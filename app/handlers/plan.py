"""`/plan`: make a new revision from scratch. It voids any approval of the one before."""

from dataclasses import replace

from app.codesearch.workspace import Workspace
from app.commands.table import Option
from app.config.policy.model import Policy
from app.config.policy.review import after_revision
from app.domain.plan import Question
from app.domain.revision import Revision
from app.domain.triage import Triage
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes, label_for
from app.handler_api.readable_history import EarlierAnswers, ReadableHistory
from app.handler_api.seen_revision import appeared_after_comment
from app.handlers.publish import revision_post
from app.handlers.triage import make_triage
from app.investigation.notes import format_names
from app.markdown import count_of
from app.planning.decisions.page_notes import split_notes
from app.planning.pipeline import make_revision
from app.planning.request import Mode, PlanRequest, PolicyRequirements
from app.store.records import PlanState


async def plan(context: CommandContext) -> Outcome:
    async with context.services.open_workspace(context.pinned_commit()) as workspace:
        if Option.TRIAGE not in context.command.options:
            return await make_next_revision(context, workspace, Mode.FRESH)
        triage = await make_triage(context, workspace)
        outcome = await make_next_revision(context, workspace, Mode.FRESH, triage)
        return replace(outcome, triage=triage)


async def make_next_revision(
    context: CommandContext, workspace: Workspace, mode: Mode, fresh_triage: Triage | None = None
) -> Outcome:
    services = context.services
    revision = await make_revision(
        await _request(context, workspace, mode, fresh_triage or await context.history.triage()),
        workspace=workspace,
        source=context.github,
        model=services.model,
        budget=services.budget,
        image_source=services.image_source,
        on_stage=services.report_stage,
        on_images=services.report_images,
        on_evidence=services.report_evidence,
    )
    return await _outcome(context, revision)


async def _request(
    context: CommandContext, workspace: Workspace, mode: Mode, triage: Triage | None
) -> PlanRequest:
    event, latest = context.event, context.state.revision
    thread = await context.services.read_thread()
    answers = await _earlier_answers(context, workspace, mode)
    previous = await context.history.revision(latest) if latest else None
    return PlanRequest(
        repository=event.repository,
        issue=thread.issue,
        comments=thread.comments,
        notes=(
            *thread.notes,
            *answers.notes,
            *await _unused_hidden_paths_note(context.policy, workspace),
        ),
        guidance=context.command.guidance,
        command_comment_id=event.comment_id,
        requested_by=event.sender,
        requested_at=event.trigger.at,
        number=latest + 1,
        previous=previous,
        may_answer_previous=mode is Mode.FRESH and await _may_answer(context, previous),
        seen_questions=await _seen_questions(context),
        mode=mode,
        deep=Option.DEEP in context.command.options,
        triage=triage.as_evidence() if triage else "",
        earlier_answers=answers.text,
        expectations=policy_requirements(context.policy),
    )


async def _may_answer(context: CommandContext, previous: Revision | None) -> bool:
    """A fresh plan that will be posted is not shown the open questions of a private draft."""
    if not (previous and previous.questions and context.command.guidance.strip()):
        return False
    return await ReadableHistory(context).latest_revision() == previous.number


async def _seen_questions(context: CommandContext) -> tuple[Question, ...] | None:
    """Questions are numbered anew in each revision, and a command may have waited for one."""
    number = latest = context.state.revision
    _, notes = split_notes(context.command.guidance)
    if noted := [note.revision for note in notes if note.question and 0 < note.revision <= latest]:
        number = noted[0]
    else:
        while number > 1 and await appeared_after_comment(context, number):
            number -= 1
    return None if number == latest else (await context.history.revision(number)).questions


async def _earlier_answers(
    context: CommandContext, workspace: Workspace, mode: Mode
) -> EarlierAnswers:
    """An answer must not carry a private draft into a post that is not made from that draft."""
    if context.services.model is None:
        return EarlierAnswers()
    base = () if mode is Mode.FRESH else (context.state.revision,)
    return await ReadableHistory(context).answers(workspace, already_shown=base)


async def _unused_hidden_paths_note(policy: Policy, workspace: Workspace) -> list[str]:
    if not (unused := await workspace.unused_hidden_paths()):
        return []
    # An organization's policy may be private, and the plan may be posted in public.
    is_own = policy.source.origin == "repository"
    which = format_names(unused) if is_own else count_of(len(unused), "pattern")
    return [
        f"In the policy's `hidden_paths`, no file of this repository is hidden by {which}. "
        "Patterns start at the repository's root."
    ]


async def _outcome(context: CommandContext, revision: Revision) -> Outcome:
    before, policy = context.state, context.policy
    review = after_revision(policy, before.review, revision.readiness, revision.requested_by)
    voided = f" The approval of revision {before.revision} is void." if before.approval else ""
    return Outcome(
        done(f"Stored revision {revision.number}, `{review.state}`.{voided}"),
        granted_writes(
            context.admission,
            label_for(policy, review),
            await revision_post(context, revision.number),
        ),
        state=PlanState(revision=revision.number, review=review),
        revision=revision,
    )


def policy_requirements(policy: Policy) -> PolicyRequirements:
    return PolicyRequirements(
        name=policy.name,
        instructions=policy.instructions.planning,
        plan_sections=policy.sections.plan,
        design_sections=policy.sections.design,
        images=policy.images,
    )
