"""`/publish`: post a stored revision, with no model call."""

from contextlib import suppress

from app.domain.writes import PostRevision, WriteScope
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, granted_writes, label_for
from app.reports.posted_copy import change_to


async def publish(context: CommandContext) -> Outcome:
    number = await context.named_revision()
    label = label_for(context.policy, context.state.review)
    post = await revision_post(context, number)
    return Outcome(
        done(f"Published revision {number}."),
        granted_writes(context.admission, label, post),
        chat_summary=f"Revision {number} is being posted on the issue.",
    )


async def revision_post(context: CommandContext, number: int) -> PostRevision | None:
    """The write that posts a revision, with a diff against the last one that was posted.

    There is no diff if that copy has been edited or deleted. So a diff never quotes a private
    draft, or text that a maintainer has removed.
    """
    if WriteScope.COMMENT not in context.admission.grant.writes:
        return None
    earlier = [copy for copy in await context.history.posted_copies() if copy.revision < number]
    repository = context.event.repository.full_name
    with suppress(Failure):  # If the check fails, post the revision without a diff.
        if earlier and not await change_to(earlier[-1], context.github, repository):
            return PostRevision(number=number, compared_with=earlier[-1].revision)
    return PostRevision(number=number)
