"""The copies of revisions that readers may have seen on the issue, and whether they still stand."""

from app.domain.github import Comment
from app.handler_api.context import CommandContext
from app.store.outbox import text_digest
from app.store.records import CommentPart, PostedCopy


async def shown_copies(context: CommandContext) -> list[PostedCopy]:
    """The oldest first. A post that ended as failed counts too, if any of it reached the issue."""
    tried = await context.history.tried_copies()
    if not all(copy.is_whole for copy in tried):
        event = context.event
        comments = await context.github.comments(event.repository.full_name, event.issue.number)
        by_marker = {_marker(each.body): each for each in comments if each.author_is_bot}
        tried = [
            copy.model_copy(update={"parts": tuple(_found(part, by_marker) for part in copy.parts)})
            for copy in tried
        ]
    shown = (copy for copy in tried if copy.first_comment_id)
    return sorted(shown, key=lambda copy: copy.first_comment_id)


async def damage_to(context: CommandContext, copy: PostedCopy) -> str | None:
    """What has made the copy differ from the stored revision, in a word or two."""
    event = context.event
    for part in copy.parts:
        if part.comment_id is None:
            return "cut short"
        shown = await context.github.comment(event.repository.full_name, part.comment_id)
        if shown is None:
            return "deleted"
        # A change since the command may have put back the true text, after the person read another.
        changed_since = shown.updated_at > event.comment.created_at
        if text_digest(shown.body) != part.shown_digest or changed_since:
            return "edited"
    return None


def _found(part: CommentPart, by_marker: dict[str, Comment]) -> CommentPart:
    comment = by_marker.get(_marker(part.body))
    if part.comment_id or comment is None:
        return part
    return part.model_copy(
        update={"comment_id": comment.id, "shown_digest": text_digest(part.body)}
    )


def _marker(body: str) -> str:
    return body.partition("\n")[0].strip()
