"""`/plans/<owner>/<repo>/<issue>`: one revision, and where its review stands."""

from functools import partial

from aiohttp import web

from app.config.policy.review import next_step
from app.rendering.links import permalink
from app.store import activity, sub_issues
from app.web.pages.evidence import verified_citations
from app.web.pages.next_commands import next_commands
from app.web.pages.step_picture import picture_of
from app.web.pages.visit import Visit

COLUMNS = {"wide": 4, "narrow": 1}


async def show(visit: Visit) -> web.Response:
    subject, asked = await visit.subject(), visit.number("revision")
    review = subject.state.review
    if review is None:
        return await visit.respond("no_plan", subject=subject)
    revision = await subject.revision(asked)
    copies = await subject.history.posted_copies()
    posted = {copy.revision: copy.parts[0].url for copy in copies if copy.parts}
    database, key = visit.services.database, subject.history.key
    split = await database.read(sub_issues.of_issue, key)
    return await visit.respond(
        "plan",
        subject=subject,
        revision=revision,
        is_latest=revision.number == subject.state.revision,
        stubs=await database.read(activity.revision_stubs, key),
        posted=posted,
        sub_issues={(row.step.id, row.step.title): row.made.number for row in split if row.made},
        next_step=next_step(subject.policy, review),
        commands=next_commands(subject.policy, review, revision, revision.number in posted),
        pictures={screen: picture_of(revision.plan.steps, n) for screen, n in COLUMNS.items()},
        verified=verified_citations(revision),
        failed={problem.subject for problem in revision.problems},
        permalink=partial(permalink, revision),
    )
