"""An issue's questions and answers: the newest on its plan's page, and all at `…/answers`."""

from functools import partial

from aiohttp import web

from app.rendering.answer import what_was_checked_in, with_marked_names
from app.rendering.checked import is_misquoted
from app.rendering.links import permalink
from app.store.records import StoredAnswer
from app.web.pages.citations import verified_citations
from app.web.pages.request import PAGE_SIZE, PageNotFound, PageRequest, Paging, VisibleIssue

BESIDE_THE_PLAN = 10


class AnswerView:
    def __init__(self, stored: StoredAnswer) -> None:
        self.stored = stored
        self.marked = with_marked_names(stored.answer)
        self.failed = {problem.subject for problem in self.marked.problems}
        self.verified = verified_citations(stored.answer)
        self.checked = what_was_checked_in(stored.answer)
        self.permalink = partial(permalink, stored.answer)
        self.is_misquoted = partial(is_misquoted, revision=self.marked)


async def newest_answers(subject: VisibleIssue) -> list[AnswerView]:
    return await _views(subject, BESIDE_THE_PLAN) if subject.overview.answer_count else []


async def show(page: PageRequest) -> web.Response:
    subject = await page.subject()
    if not subject.overview.answer_count:
        raise PageNotFound
    paging = Paging.of(page.number("page"), subject.overview.answer_count)
    answers = await _views(subject, PAGE_SIZE, paging.skip)
    return await page.respond("answers", subject=subject, paging=paging, answers=answers)


async def _views(subject: VisibleIssue, most: int, skip: int = 0) -> list[AnswerView]:
    return [AnswerView(each) for each in await subject.history.answers(most, skip)]
