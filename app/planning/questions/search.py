"""Without a model, a question gets the code that best matches it."""

from dataclasses import replace

from app.codesearch.workspace import Workspace
from app.domain.answer import AnswerContent
from app.domain.github import IssueSource
from app.investigation.survey import survey_issue
from app.llm.limits import Limits
from app.planning.checks.checker import Checker
from app.planning.checks.quotes import verify_quotes
from app.planning.outline.locations import FactFinder, by_path, locate_step
from app.planning.questions.checks import CheckedAnswer, check_answer
from app.planning.questions.draft import AnswerDraft
from app.planning.questions.request import QuestionRequest

_FILES = 3
_FOUND = "No model read this question. This is the code that best matches it, found by a search."
_NOTHING = "No model read this question, and a search found no code that matches it."


async def search_for_answer(
    question: str,
    request: QuestionRequest,
    workspace: Workspace,
    source: IssueSource | None,
    limits: Limits,
) -> AnswerDraft:
    found = await survey_issue(
        workspace,
        source,
        request.repository,
        request.issue,
        comments=request.comments,
        guidance=[request.guidance],
        readable_repositories=limits.readable_repositories,
    )
    # The question's own matches come first, since it may be about other code than the issue is.
    located = await locate_step(question, found.ranking, workspace, is_alone=False)
    files = [*by_path([*located.files, *found.ranking.files]).values()][:_FILES]
    facts = FactFinder(workspace)
    # The ranking's reasons speak of the issue or of a step, and not of a question.
    findings = [await facts.finding(file.model_copy(update={"reasons": ()})) for file in files]
    content = AnswerContent(text=_FOUND if findings else _NOTHING, findings=tuple(findings))
    checker = Checker(workspace, facts.shown_log, checks_prose=False)
    part = (await check_answer(content, checker, None)).part
    unverified = {problem.subject for problem in part.failures}
    quoted, _ = await verify_quotes(part.content, workspace, unverified, about=question)
    return AnswerDraft(CheckedAnswer(replace(part, content=quoted)))
