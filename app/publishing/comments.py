"""Posting each comment exactly once, although GitHub takes no idempotency key."""

from datetime import timedelta
from functools import partial

from app.domain.github import Comment
from app.github.errors import RateLimited, Unavailable
from app.markdown.split import split_comment
from app.publishing.issue_writer import IssueWriter
from app.store import outbox
from app.store.records import CommentPart, WriteRecord

# GitHub's limit is 65,536. The rest is room for the marker and the part's number.
LONGEST_PART = 65_000
CLOCK_SLACK = timedelta(minutes=1)


async def post(channel: IssueWriter, write: WriteRecord, markdown: str) -> str:
    """Returns the receipt. The parts are fixed the first time, so a later try sends the same."""
    database = channel.services.database
    pieces = split_comment(markdown, LONGEST_PART)
    bodies = [
        _marker(channel, write.id, number) + _caption(number, len(pieces)) + piece
        for number, piece in enumerate(pieces, 1)
    ]
    for part in await database.write(outbox.fix_parts, write.id, bodies):
        if part.comment_id is None:
            await _post_part(channel, part)
    parts = await database.read(outbox.parts_of, write.id)
    return f"Posted {', '.join(part.url or '' for part in parts)}"


async def _post_part(channel: IssueWriter, part: CommentPart) -> None:
    try:
        await channel.rate_limiter.retrying(partial(_try, channel, part))
    except (Unavailable, RateLimited):
        if not await _confirm_if_there(channel, part):
            raise


async def _try(channel: IssueWriter, part: CommentPart) -> None:
    database = channel.services.database
    await channel.rate_limiter.turn_to_write()
    # Whatever an earlier try was answered, and even if it never was, it may have taken effect.
    if await database.write(outbox.begin_try, part) and await _confirm_if_there(channel, part):
        return
    await channel.require_wanted()
    posted = await channel.writer.comment(part.body)
    await database.write(outbox.confirm_part, part, posted, posted.body)


async def _confirm_if_there(channel: IssueWriter, part: CommentPart) -> bool:
    found = await _find(channel, part)
    if found:
        await channel.services.database.write(outbox.confirm_part, part, found, part.body)
    return found is not None


async def _find(channel: IssueWriter, part: CommentPart) -> Comment | None:
    event, ours = channel.command.event, await channel.services.github.login()
    since = event.comment.created_at - CLOCK_SLACK
    marker = _marker(channel, part.write_id, part.number).strip()
    comments = await channel.reader.comments(channel.repository, event.issue.number, since)
    # Anyone can copy a marker, so the author decides.
    return next((c for c in comments if c.author == ours and c.body.startswith(marker)), None)


def _marker(channel: IssueWriter, write_id: int, part: int) -> str:
    return f"<!-- groundplan {channel.command.id}.{write_id}.{part} -->\n"


def _caption(number: int, count: int) -> str:
    return f"*Continued: part {number} of {count}.*\n\n" if number > 1 else ""
