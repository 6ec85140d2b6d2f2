"""Whether a revision's copy on the issue is still as it was posted."""

from dataclasses import dataclass
from datetime import datetime

from app.errors import Failure
from app.github.reader import GitHubReader
from app.store.history import History
from app.store.outbox import text_digest
from app.store.records import PostedCopy


@dataclass(frozen=True)
class CopyNotice:
    sentence: str = ""
    """Empty if the copy is intact, or if there is none."""
    is_changed: bool = False


async def change_to(
    copy: PostedCopy, github: GitHubReader, repository: str, *, read_at: datetime | None = None
) -> str | None:
    """How the copy has changed, in a word or two. None if it is as it was posted.

    Any edit after `read_at` counts, because it may have restored a text that was false until then.
    """
    for part in copy.parts:
        if part.comment_id is None:
            return "cut short"
        shown = await github.comment(repository, part.comment_id)
        if shown is None:
            return "deleted"
        if text_digest(shown.body) != part.shown_digest or (read_at and shown.updated_at > read_at):
            return "edited"
    return None


def describe_change(revision: int, change: str) -> str:
    return (
        f"The posted text of revision {revision} has been {change}, so what is shown is not "
        "what is stored."
    )


async def check_last_copy(
    history: History, revision: int, github: GitHubReader, repository: str
) -> CopyNotice:
    copies = [copy for copy in await history.posted_copies() if copy.revision == revision]
    try:
        change = await change_to(copies[-1], github, repository) if copies else None
    except Failure as failure:
        return CopyNotice(f"The posted text could not be checked for edits. {failure}")
    return CopyNotice(describe_change(revision, change), True) if change else CopyNotice()
