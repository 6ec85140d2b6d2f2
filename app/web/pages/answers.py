"""An issue's questions and answers: the newest on its plan's page, and all at `…/answers`."""

from aiohttp import web

from app.store.records import StoredAnswer
from app.web.pages.request import PAGE_SIZE, PageNotFound, PageRequest, Paging, VisibleIssue

BESIDE_THE_PLAN = 10


async def newest_answers(subject: VisibleIssue) -> list[StoredAnswer]:
    return await subject.history.answers(BESIDE_THE_PLAN) if subject.overview.answer_count else []


async def show(page: PageRequest) -> web.Response:
    subject = await page.subject()
    if not subject.overview.answer_count:
        raise PageNotFound
    paging = Paging.of(page.number("page"), subject.overview.answer_count)
    answers = await subject.history.answers(PAGE_SIZE, paging.skip)
    return await page.respond("answers", subject=subject, paging=paging, answers=answers)
