"""`/publish`: post a stored revision, with no model call."""

from contextlib import suppress

from app.domain.writes import PostRevision, WriteScope
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, done, label_for, requested
from app.handlers.shown_copies import damage_to


async def publish(context: CommandContext) -> Outcome:
    number = context.named_revision()
    label = label_for(context.policy, context.state.review)
    post = await post_of(context, number)
    return Outcome(done(f"Published revision {number}."), requested(context.admission, label, post))


async def post_of(context: CommandContext, number: int) -> PostRevision | None:
    """Compared with the last revision that readers saw, and only while they still can.

    So a diff quotes neither a private draft nor text that a maintainer has since taken down.
    """
    if WriteScope.COMMENT not in context.admission.grant.writes:
        return None
    earlier = [copy for copy in await context.history.posted_copies() if copy.revision < number]
    with suppress(Failure):  # A revision that is paid for is not given up for its diff.
        if earlier and not await damage_to(context, earlier[-1]):
            return PostRevision(number=number, compared_with=earlier[-1].revision)
    return PostRevision(number=number)
