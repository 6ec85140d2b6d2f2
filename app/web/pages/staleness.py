"""`…/staleness`: asked for after the page has loaded, since it waits for GitHub."""

from aiohttp import web

from app.reports.staleness import file_text, summary
from app.reports.staleness_check import staleness_by_app
from app.web.pages.visit import Visit


async def show(visit: Visit) -> web.Response:
    subject = await visit.subject()
    revision = await subject.revision(visit.number("revision"))
    found = await staleness_by_app(revision, visit.services.github, subject.repository.full_name)
    return await visit.respond(
        "staleness", staleness=found, summary=summary(found), files=[*map(file_text, found.files)]
    )
