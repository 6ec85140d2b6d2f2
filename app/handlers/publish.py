"""`/publish`: post a stored revision, with no model call."""

from app.handlers.outcome import Outcome, done
from app.handlers.requested import label_for, requested
from app.handlers.situation import Situation
from app.store.effects import PostRevision
from app.store.history import History


async def publish(situation: Situation) -> Outcome:
    number = situation.named_revision()
    label = label_for(situation.policy, situation.state.review)
    post = await post_of(situation.history, number)
    return Outcome(
        done(f"Published revision {number}."), requested(situation.admission, label, post)
    )


async def post_of(history: History, number: int) -> PostRevision:
    """Compared with the last revision that readers saw, so that no diff quotes a private draft."""
    posted = [copy.revision for copy in await history.posted_copies() if copy.revision < number]
    return PostRevision(number=number, compared_with=max(posted, default=None))
