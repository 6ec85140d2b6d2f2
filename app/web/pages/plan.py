"""`/plans/<owner>/<repo>/<issue>`: an issue's plan, history, triage and checked pull requests."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import web

from app.pr_check.render import render_check
from app.rendering.checked import is_misquoted, name_lists, omission_lines, what_was_checked
from app.rendering.links import permalink
from app.rendering.name_marks import with_name_marks
from app.reports.posted_copy import CopyNotice, check_last_copy
from app.reports.staleness import file_text, summary
from app.reports.staleness_check import staleness_by_app
from app.reports.status import clean_copy_step
from app.store import activity, plans, sub_issues
from app.triage.render import render_triage
from app.web.pages.answers import newest_answers
from app.web.pages.citations import verified_citations
from app.web.pages.notes import Notes
from app.web.pages.request import PAGE_SIZE, PageNotFound, PageRequest, Paging, VisibleIssue
from app.web.pages.step_diagram import diagram_of

COLUMNS = {"wide": 4, "narrow": 1}
COPY_CHECK_SECONDS = 1.0

_Variables = dict[str, Any]


async def show_plan(page: PageRequest) -> web.Response:
    subject, asked = await page.subject(), page.number("revision")
    answers = await newest_answers(subject)
    if subject.state.review is None:
        return await page.respond(
            "no_plan", subject=subject, answers=answers, status=await page.status(subject, None)
        )
    revision = await subject.revision(asked)
    copies = await subject.history.posted_copies()
    posted = {copy.revision: copy.parts[0].url for copy in copies if copy.parts}
    database, key = page.services.database, subject.history.key
    split = await database.read(sub_issues.of_issue, key)
    marked = with_name_marks(revision)
    made = {(row.step.id, row.step.title): row.made.number for row in split if row.made}
    return await page.respond(
        "plan",
        subject=subject,
        revision=marked,
        digest=revision.digest,
        is_latest=revision.number == subject.state.revision,
        stubs=await database.read(activity.revision_stubs, key),
        posted=posted,
        answers=answers,
        notes=Notes.on(subject, revision, set(posted)),
        sub_issues={step.id: made.get((step.id, step.title)) for step in revision.plan.steps},
        status=await page.status(subject, revision),
        pictures={screen: diagram_of(revision.plan.steps, n) for screen, n in COLUMNS.items()},
        verified=verified_citations(revision),
        failed={problem.subject for problem in marked.problems},
        is_misquoted=partial(is_misquoted, revision=marked),
        omissions=omission_lines(revision),
        checked=what_was_checked(revision),
        name_lists=name_lists(revision),
        permalink=partial(permalink, revision),
        **await _posted_copy_if_prompt(page, subject, revision.number),
    )


async def _posted_copy_if_prompt(
    page: PageRequest, subject: VisibleIssue, revision: int
) -> _Variables:
    """The page must not hang on GitHub. `show_staleness` repeats this check, and waits."""
    with suppress(TimeoutError):
        async with asyncio.timeout(COPY_CHECK_SECONDS):
            return await _posted_copy(page, subject, revision)
    return {"copy": CopyNotice("GitHub was too slow to check the posted text."), "fixes": ()}


async def _posted_copy(page: PageRequest, subject: VisibleIssue, revision: int) -> _Variables:
    reader = page.services.github.reader(subject.installation_id, subject.repository.id)
    copy = await check_last_copy(subject.history, revision, reader, subject.repository.full_name)
    fixes = clean_copy_step(subject.policy, revision) if copy.is_changed else ()
    return {"copy": copy, "fixes": fixes}


async def show_progress(page: PageRequest) -> web.Response:
    """The commands that are running now. An open page polls this."""
    return await page.respond("progress", subject=await page.subject())


async def show_staleness(page: PageRequest) -> web.Response:
    """What has changed on GitHub. Loaded after the plan's page, because it waits for GitHub."""
    subject, github = await page.subject(), page.services.github
    revision, name = await subject.revision(page.number("revision")), subject.repository.full_name
    found, copy = await asyncio.gather(
        staleness_by_app(revision, github, name), _posted_copy(page, subject, revision.number)
    )
    return await page.respond(
        "staleness",
        staleness=found,
        summary=summary(found),
        files=[*map(file_text, found.files)],
        **copy,
    )


async def show_history(page: PageRequest) -> web.Response:
    """Each command, with its author, its verdict and its writes."""
    subject = await page.subject()
    paging = Paging.of(page.number("page"), subject.overview.command_count)
    entries = await page.services.database.read(
        activity.entries, subject.history.key, skip=paging.skip, most=PAGE_SIZE
    )
    return await page.respond("history", subject=subject, paging=paging, entries=entries)


async def show_triage(page: PageRequest) -> web.Response:
    subject = await page.subject()
    triage = await subject.history.triage()
    if triage is None:
        raise PageNotFound
    results = [render_triage(triage, subject.repository)]
    return await page.respond("results", subject=subject, tab="Triage", results=results)


async def show_pulls(page: PageRequest) -> web.Response:
    subject = await page.subject()
    checks = await page.services.database.read(plans.latest_pr_checks, subject.history.key)
    if not checks:
        raise PageNotFound
    results = (render_check(check) for _, check in checks)
    return await page.respond("results", subject=subject, tab="Pull requests", results=results)
