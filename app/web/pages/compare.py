"""`…/compare`: what changed between any two revisions, and the feedback that led there."""

import asyncio

from aiohttp import web

from app.domain.diff import diff_revisions
from app.domain.revision import Change, Revision
from app.store import activity
from app.web.pages.markdown import plain
from app.web.pages.request import PageRequest
from app.web.pages.word_diff import DiffRow, diff_rows

MAX_FEEDBACK = 50


async def show(page: PageRequest) -> web.Response:
    subject = await page.subject()
    new = await subject.revision(page.number("to"))
    old = await subject.revision(page.number("from") or max(1, new.number - 1))
    first, last = sorted((old.number, new.number))
    between = range(first + 1, last + 1)
    return await page.respond(
        "compare",
        subject=subject,
        status=await page.status(subject, new) if subject.state.revision == 1 else None,
        old=old,
        new=new,
        between=[await subject.revision(number) for number in between[-MAX_FEEDBACK:]],
        left_out=len(between[:-MAX_FEEDBACK]),
        stubs=await page.services.database.read(activity.revision_stubs, subject.history.key),
        changes=await asyncio.to_thread(_changes, old, new),
    )


def _changes(old: Revision, new: Revision) -> list[tuple[Change, list[DiffRow]]]:
    changes = diff_revisions(old, new).changes
    tables = diff_rows([(plain(change.before), plain(change.after)) for change in changes])
    return list(zip(changes, tables, strict=True))
