"""The copies of revisions on the issue, and whether they have changed since they were posted."""

from app.domain.github import Comment
from app.handler_api.context import CommandContext
from app.store.outbox import part_receipt, text_digest
from app.store.records import CommentPart, PostedCopy


async def shown_copies(context: CommandContext) -> list[PostedCopy]:
    """The copies that readers may have seen, oldest first. Part of a failed post counts too."""
    tried = await context.history.tried_copies()
    if not all(copy.is_whole for copy in tried):
        event = context.event
        comments = await context.github.comments(event.repository.full_name, event.issue.number)
        by_marker = {_marker(each.body): each for each in comments if each.author_is_bot}
        tried = [
            copy.model_copy(
                update={"parts": tuple(_with_comment_id(part, by_marker) for part in copy.parts)}
            )
            for copy in tried
        ]
    shown = (copy for copy in tried if copy.parts[0].position)
    return sorted(shown, key=lambda copy: copy.positions)


async def change_to(context: CommandContext, copy: PostedCopy) -> str | None:
    """How the copy has changed, in a word or two. None if it is as it was posted."""
    event = context.event
    for part in copy.parts:
        if part.comment_id is None:
            return "cut short"
        shown = await context.github.comment(event.repository.full_name, part.comment_id)
        if shown is None:
            return "deleted"
        # An edit after the command may have restored the text, after its author read a false one.
        changed_since = shown.updated_at > event.trigger.at
        if text_digest(shown.body) != part.shown_digest or changed_since:
            return "edited"
    return None


def _with_comment_id(part: CommentPart, by_marker: dict[str, Comment]) -> CommentPart:
    comment = by_marker.get(_marker(part.body))
    if part.comment_id or comment is None:
        return part
    return part.model_copy(update=part_receipt(comment, part.body))


def _marker(body: str) -> str:
    return body.partition("\n")[0].strip()
