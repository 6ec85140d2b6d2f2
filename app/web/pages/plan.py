"""`/plans/<owner>/<repo>/<issue>`: an issue's plan, history, triage and checked pull requests."""

from functools import partial

from aiohttp import web

from app.pr_check.render import render_check
from app.rendering.checked import is_misquoted, name_lists, omission_lines, what_was_checked
from app.rendering.links import permalink
from app.rendering.name_marks import with_name_marks
from app.reports.issue_facts import sub_issue_numbers
from app.store import activity, plans
from app.triage.render import render_triage
from app.web.pages.answers import newest_answers
from app.web.pages.citations import verified_citations
from app.web.pages.notes import Notes
from app.web.pages.readiness import first_view
from app.web.pages.request import PAGE_SIZE, PageNotFound, PageRequest, Paging
from app.web.pages.step_diagram import diagram_of

PICTURE_WIDTHS = {"wide": 820, "narrow": 300}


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
    split = await subject.history.sub_issues()
    readiness = await first_view(page, subject, revision)
    marked = with_name_marks(revision)
    return await page.respond(
        "plan",
        subject=subject,
        revision=marked,
        digest=revision.digest,
        stubs=await database.read(activity.revision_stubs, key),
        posted=posted,
        answers=answers,
        notes=Notes.on(subject, revision, set(posted), is_labelled=readiness.is_labelled),
        sub_issues=sub_issue_numbers(revision, split),
        readiness=readiness,
        pictures={
            screen: diagram_of(revision.plan.steps, n) for screen, n in PICTURE_WIDTHS.items()
        },
        verified=verified_citations(revision),
        failed={problem.subject for problem in marked.problems},
        is_misquoted=partial(is_misquoted, revision=marked),
        omissions=omission_lines(revision),
        checked=what_was_checked(revision),
        name_lists=name_lists(revision),
        permalink=partial(permalink, revision),
    )


async def show_progress(page: PageRequest) -> web.Response:
    """The commands that are running now. An open page polls this."""
    return await page.respond("progress", subject=await page.subject())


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
    stubs = await page.services.database.read(activity.revision_stubs, subject.history.key)
    return await page.respond(
        "triage",
        subject=subject,
        triage=triage,
        markdown=render_triage(triage, subject.repository),
        later=[stub for stub in stubs if triage.stored_at and stub.stored_at > triage.stored_at],
    )


async def show_pulls(page: PageRequest) -> web.Response:
    subject = await page.subject()
    checks = await page.services.database.read(plans.latest_pr_checks, subject.history.key)
    if not checks:
        raise PageNotFound
    return await page.respond("pulls", subject=subject, checks=checks, render_check=render_check)
