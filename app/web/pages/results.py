"""`…/triage` and `…/pulls`: the results of `/triage` and `/plan-check`, posted or not."""

from aiohttp import web

from app.pr_check.render import render_check
from app.store import pr_checks
from app.triage.render import render_triage
from app.web.pages.visit import NothingHere, Visit


async def show_triage(visit: Visit) -> web.Response:
    subject = await visit.subject()
    triage = await subject.history.triage()
    if triage is None:
        raise NothingHere
    results = [render_triage(triage, subject.repository)]
    return await visit.respond("results", subject=subject, tab="Triage", results=results)


async def show_pulls(visit: Visit) -> web.Response:
    subject = await visit.subject()
    made = await visit.services.database.read(pr_checks.of_issue, subject.history.key)
    if not made:
        raise NothingHere
    results = (render_check(comparison) for _, comparison in made)
    return await visit.respond("results", subject=subject, tab="Pull requests", results=results)
