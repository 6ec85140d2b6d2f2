"""`/publish`: post a stored revision, with no model call."""

from contextlib import suppress

from app.commands.table import Write
from app.errors import Failure
from app.handlers.outcome import Outcome, done
from app.handlers.requested import label_for, requested
from app.handlers.shown_copies import damage_to
from app.handlers.situation import Situation
from app.store.effects import PostRevision


async def publish(situation: Situation) -> Outcome:
    number = situation.named_revision()
    label = label_for(situation.policy, situation.state.review)
    post = await post_of(situation, number)
    return Outcome(
        done(f"Published revision {number}."), requested(situation.admission, label, post)
    )


async def post_of(situation: Situation, number: int) -> PostRevision | None:
    """Compared with the last revision that readers saw, and only while they still can.

    So a diff quotes neither a private draft nor text that a maintainer has since taken down.
    """
    if Write.COMMENT not in situation.admission.grant.writes:
        return None
    earlier = [copy for copy in await situation.history.posted_copies() if copy.revision < number]
    with suppress(Failure):  # A revision that is paid for is not given up for its diff.
        if earlier and not await damage_to(situation, earlier[-1]):
            return PostRevision(number=number, compared_with=earlier[-1].revision)
    return PostRevision(number=number)
