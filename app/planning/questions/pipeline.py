"""Makes an answer: investigate, answer and check."""

import asyncio

from app.codesearch.workspace import Workspace
from app.domain.answer import Answer
from app.domain.github import IssueSource
from app.domain.images import ImageSource
from app.errors import Failure
from app.investigation.sanitizer import TextSanitizer
from app.llm.budget import Budget
from app.llm.model import Model
from app.markdown import NOT_READ
from app.planning.questions.answerer import ask_model
from app.planning.questions.draft import to_answer
from app.planning.questions.request import OnStage, QuestionRequest
from app.planning.questions.search import search_for_answer

LONGEST_QUESTION = 10_000


async def make_answer(
    request: QuestionRequest,
    *,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model | None,
    budget: Budget,
    image_source: ImageSource | None,
    on_stage: OnStage,
) -> Answer:
    """The same inputs and replies give the same requests to the model, so a run can be replayed."""
    question = await _readable_question(request.guidance)
    await on_stage("investigate")
    if model is None:
        async with budget.until_deadline():
            draft = await search_for_answer(question, request, workspace, source, budget.limits)
    else:
        draft = await ask_model(
            question,
            request,
            workspace=workspace,
            source=source,
            model=model,
            budget=budget,
            image_source=image_source,
            on_stage=on_stage,
        )
    return to_answer(draft, question, request, workspace)


async def _readable_question(written: str) -> str:
    if len(written) > LONGEST_QUESTION:
        raise Failure(
            "question-too-long",
            f"A question may have {LONGEST_QUESTION:,} characters, and this has {len(written):,}. "
            "Put the long part in a comment of its own, and then ask about it.",
        )
    question = (await asyncio.to_thread(TextSanitizer().text, written)).strip()
    if question in ("", NOT_READ):
        message = "The question has no text that can be read. Write it in plain words."
        raise Failure("no-question", message)
    return question
