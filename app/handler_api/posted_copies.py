"""The copies of revisions that readers of the issue may have seen."""

from dataclasses import dataclass
from datetime import datetime

from app.domain.github import Comment
from app.domain.markers import marker_in
from app.domain.trigger import Position
from app.github.threads import ThreadTooLong
from app.handler_api.context import CommandContext
from app.rendering.comment import revision_posted_in
from app.reports.status import Obstacle
from app.store.outbox import part_receipt
from app.store.records import CommentPart, PostedCopy


@dataclass(frozen=True)
class ShownCopies:
    stored: list[PostedCopy]
    """The oldest first. Part of a failed post counts too."""
    forgotten: dict[Position, int]
    """The revision numbers of plans that the App has posted, and that the database lacks."""


async def shown_copies(context: CommandContext) -> ShownCopies:
    tried = await context.history.tried_copies()
    try:
        posts = await context.thread.own_comments(since=_last_copy_time(context, tried))
    except ThreadTooLong as limit:
        cause = f"{limit} So it is unknown which plan it shows."
        raise await context.refusal(limit.code, cause, Obstacle.POSTED_TEXT_CHANGED) from None
    by_marker = {marker_in(post.body): post for post in posts}
    found = [
        copy.model_copy(update={"parts": tuple(_as_found(part, by_marker) for part in copy.parts)})
        for copy in tried
    ]
    known = {part.comment_id for copy in found for part in copy.parts}
    return ShownCopies(
        sorted((copy for copy in found if copy.parts[0].position), key=lambda copy: copy.positions),
        {
            Position.of(post): number
            for post in posts
            if post.id not in known and (number := revision_posted_in(post.body))
        },
    )


def _last_copy_time(context: CommandContext, tried: list[PostedCopy]) -> datetime | None:
    """The time of the latest revision's last complete post before the command, if any."""
    latest, end = context.state.revision, context.event.trigger.position
    whole = (copy.positions for copy in tried if copy.is_whole and copy.revision == latest)
    return max((positions[0].at for positions in whole if positions[-1] < end), default=None)


def _as_found(part: CommentPart, by_marker: dict[str, Comment]) -> CommentPart:
    comment = by_marker.get(marker_in(part.body))
    if part.comment_id or comment is None:
        return part
    return part.model_copy(update=part_receipt(comment, part.body))
