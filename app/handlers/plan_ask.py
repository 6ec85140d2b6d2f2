"""`/plan-ask`: answer a question from the code and the plan. The plan and its review stay."""

from app.codesearch.workspace import Workspace
from app.domain.writes import PostAnswer
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes
from app.handler_api.readable_history import ReadableHistory
from app.handlers.plan import policy_requirements
from app.planning.questions.pipeline import make_answer
from app.planning.questions.request import QuestionRequest


async def plan_ask(context: CommandContext) -> Outcome:
    services = context.services
    async with services.open_workspace(context.pinned_commit()) as workspace:
        answer = await make_answer(
            await _request(context, workspace),
            workspace=workspace,
            source=context.github,
            model=services.model,
            budget=services.budget,
            image_source=services.image_source,
            on_stage=services.report_stage,
        )
    writes = granted_writes(context.admission, PostAnswer(number=answer.number))
    return Outcome(done(f"Stored answer {answer.number}."), writes, answer=answer)


async def _request(context: CommandContext, workspace: Workspace) -> QuestionRequest:
    event, thread = context.event, await context.services.read_thread()
    stored, _ = await context.history.answer_counts()
    request = QuestionRequest(
        repository=event.repository,
        issue=thread.issue,
        comments=thread.comments,
        guidance=context.command.guidance,
        command_comment_id=event.comment_id,
        question_url=event.url,
        requested_by=event.sender,
        number=stored + 1,
        notes=thread.notes,
        expectations=policy_requirements(context.policy),
    )
    # A search reads neither the plan nor the earlier answers.
    return await _with_history(request, context, workspace) if context.services.model else request


async def _with_history(
    request: QuestionRequest, context: CommandContext, workspace: Workspace
) -> QuestionRequest:
    readable, latest = ReadableHistory(context), context.state.revision
    number, earlier = await readable.latest_revision(), await readable.answers(workspace)
    is_withheld = latest != (number or 0)
    withheld = [_withheld_note(context)] if is_withheld else []
    return request.model_copy(
        update={
            "revision": await context.history.revision(number) if number else None,
            "is_latest_withheld": is_withheld,
            "revisions_seen": tuple(sorted({*earlier.revisions_seen, *filter(None, [number])})),
            "earlier_answers": earlier.text,
            "notes": (*withheld, *earlier.notes, *request.notes),
        }
    )


def _withheld_note(context: CommandContext) -> str:
    return (
        f"Revision {context.state.revision} was not read, because it is a private draft or its "
        "posted text has changed. To ask about it, leave out `--comment`."
    )
