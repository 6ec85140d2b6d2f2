"""`…/history`: each command, who gave it, what was decided and why, and what was written."""

from aiohttp import web

from app.store import activity
from app.web.pages.paging import PAGE_SIZE, Paging
from app.web.pages.visit import Visit


async def show(visit: Visit) -> web.Response:
    subject = await visit.subject()
    paging = Paging.of(visit.number("page"), subject.overview.command_count)
    entries = await visit.services.database.read(
        activity.entries, subject.history.key, skip=paging.skip, most=PAGE_SIZE
    )
    return await visit.respond("history", subject=subject, paging=paging, entries=entries)
