"""Finding deliveries: by a filter, or by the name of one."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from app.cli.deliveries.decision import decision_in
from app.cli.deliveries.desk import Desk
from app.cli.deliveries.names import AttemptId, CommentId, Filter, Guid, Name
from app.cli.deliveries.story import Story
from app.domain.github import NotFound
from app.errors import Failure
from app.github.deliveries import Attempt, Delivery
from app.store.records import CommandRecord

OPENED_AT_ONCE = 8
# Comment ids rise with time, though deliveries do not quite keep to their order.
OLDER_COMMENTS_IN_A_ROW = 200
_RETENTION = "GitHub keeps deliveries for 3 days (Enterprise Server for 7)"


async def matching(desk: Desk, wanted: Filter) -> AsyncIterator[Story]:
    """The newest first. The list names no issue, so each candidate costs a request."""
    failed = await desk.failed_guids()
    candidates = [
        delivery
        for delivery in await desk.scan()
        if _could_match(delivery.first, wanted)
        and (not wanted.failed or not delivery.received or delivery.guid in failed)
    ]
    if wanted.repository:
        candidates = await _in_repository(desk, candidates, wanted.repository)
    for start in range(0, len(candidates), OPENED_AT_ONCE):
        for story in await _opened(desk, candidates[start : start + OPENED_AT_ONCE]):
            if wanted.issue in (None, story.issue):
                yield story


async def named(desk: Desk, name: Name) -> Story:
    match name:
        case AttemptId():
            return await _by_attempt(desk, name.id)
        case Guid():
            return await _by_guid(desk, name.guid)
        case CommentId():
            return await _by_comment(desk, name.id)


def _could_match(attempt: Attempt, wanted: Filter) -> bool:
    if (wanted.repository or wanted.issue) and attempt.repository_id is None:
        return False
    return wanted.event in (None, attempt.event, f"{attempt.event}.{attempt.action}")


async def _in_repository(desk: Desk, deliveries: list[Delivery], name: str) -> list[Delivery]:
    """The list gives ids alone. A repository's newest delivery tells its latest name."""
    newest = {each.first.repository_id: each for each in reversed(deliveries)}
    ids = {
        story.exchange.repository_id
        for delivery in newest.values()
        for story in await _opened(desk, [delivery])
        if (story.repository or "").lower() == name
    }
    return [each for each in deliveries if each.first.repository_id in ids]


async def _opened(desk: Desk, deliveries: Sequence[Delivery]) -> list[Story]:
    stories = []
    for result in await asyncio.gather(*map(desk.story, deliveries), return_exceptions=True):
        if isinstance(result, Story):
            stories.append(result)
        elif not isinstance(result, NotFound):  # It has expired since the list was read.
            raise result
    return stories


async def _by_attempt(desk: Desk, attempt_id: int) -> Story:
    try:
        exchange = await desk.log.exchange(attempt_id)
    except NotFound:
        raise _unknown(desk, f"attempt {attempt_id}", None) from None
    await desk.scan()
    delivery = desk.log.delivery(exchange.guid) or Delivery(attempts=(exchange,))
    return await desk.story(delivery, exchange)


async def _by_guid(desk: Desk, guid: str) -> Story:
    await desk.scan()
    if delivery := desk.log.delivery(guid):
        return await desk.story(delivery)
    raise _unknown(desk, f"delivery {guid}", await desk.record_of(guid))


async def _by_comment(desk: Desk, comment_id: int) -> Story:
    record = await desk.record(comment_id)
    if record:
        return await _by_guid(desk, record.event.delivery)
    older = 0
    async for story in matching(desk, Filter(event="issue_comment.created")):
        seen = story.field("comment", "id") or 0
        if seen == comment_id:
            return story
        older = older + 1 if seen < comment_id else 0
        if older == OLDER_COMMENTS_IN_A_ROW:
            break
    mend = " If the comment is newer, check that the App is installed on its repository."
    raise _unknown(desk, f"delivery of comment {comment_id}", None, mend)


def _unknown(desk: Desk, what: str, record: CommandRecord | None, mend: str = "") -> Failure:
    if desk.cut_short:
        return Failure("scan-cut-short", f"No {what} was found. {desk.cut_short}")
    if record:
        stored = " ".join(decision_in(record).sentence.split())
        return Failure("delivery-expired", f"{_RETENTION}, and {what} is gone. On record: {stored}")
    return Failure("no-such-delivery", f"This App has no {what}. {_RETENTION}.{mend}")
