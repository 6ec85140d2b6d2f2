"""Looks on GitHub for a run of a command that the database has forgotten, as after a restore.

A run leaves two signs: its posts, whose markers name its trigger, and its last reaction.
"""

from dataclasses import dataclass

from app.domain.github import Comment
from app.domain.markers import is_post_of, marker_in
from app.github.threads import ThreadReader
from app.github.writer import Reaction
from app.publishing.issue_writer import CLOCK_SKEW
from app.store import outbox
from app.store.database import Database
from app.store.records import CommandRecord

ALREADY_RAN = (
    "GitHub shows that this command has run before. The database has no record of that, as after "
    "a restore from backup."
)


@dataclass(frozen=True)
class EarlierRun:
    posts: dict[str, Comment]
    """By marker."""
    was_unsuccessful: bool
    """It is known to have been refused or cancelled, or to have failed."""


async def find_earlier_run(
    thread: ThreadReader, database: Database, command: CommandRecord
) -> EarlierRun | None:
    if (comment_id := command.event.comment_id) is None:  # A label's run leaves neither sign.
        return None
    posts = await thread.own_comments(since=command.trigger.at - CLOCK_SKEW)
    reactions = await thread.own_reactions(comment_id)
    known = set(map(marker_in, await database.read(outbox.tried_bodies, command.id)))
    own = {marker_in(post.body): post for post in posts if is_post_of(command.trigger, post.body)}
    forgotten = {marker: post for marker, post in own.items() if marker not in known}
    succeeded = Reaction.DONE in reactions
    # A later attempt follows a failure that is on record, and that explains the reaction.
    was_unsuccessful = Reaction.NOT_DONE in reactions and command.attempt == 1 and not succeeded
    if forgotten or succeeded or was_unsuccessful:
        return EarlierRun(forgotten, was_unsuccessful)
    return None
