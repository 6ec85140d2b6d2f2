"""The part of a plan's page that names other plans for the same files. It waits for GitHub."""

from aiohttp import web

from app.reports.overlaps import find_overlaps
from app.web.pages.request import PageRequest


async def show(page: PageRequest) -> web.Response:
    subject = await page.subject()
    revision, repository = await subject.revision(page.number("revision")), subject.repository
    reader = page.reader(subject)
    overlaps = await find_overlaps(revision, subject.history, reader, repository.full_name)
    return await page.respond("overlaps", subject=subject, overlaps=overlaps)
