"""Which revision a person meant to vouch for, and whether they can have seen it as it is."""

from collections.abc import Sequence
from datetime import timedelta

from app.handler_api.context import CommandContext
from app.handler_api.outcome import Refused
from app.handlers.shown_copies import damage_to, shown_copies
from app.store.records import PostedCopy

# GitHub stamps a comment with the second in which it was written.
STAMP_RESOLUTION = timedelta(seconds=1)


async def meant_revision(context: CommandContext) -> int:
    """Always the latest revision. Refuses wherever the person may have had another in mind."""
    number, latest = context.named_revision(), context.state.revision
    if number < latest:
        reason = f"Revision {number} has been superseded by revision {latest}."
        raise Refused("superseded", f"{reason} Review that one, then {_again(context)}.")
    await require_older_than_the_comment(context)
    copies = await shown_copies(context)
    visible = [copy for copy in copies if _was_there(copy, context)]
    if context.command.revision is None:
        _require_no_doubt(context, copies, visible)
    if shown := [copy for copy in visible if copy.revision == latest]:
        await _require_unedited(context, shown[-1])
    return number


async def require_older_than_the_comment(context: CommandContext) -> None:
    record = context.record
    origin = await context.history.origin(context.state.revision)
    if (
        origin.command_id > record.id
        or origin.stored_at > record.received_at
        or origin.appeared_at >= record.event.comment.created_at + STAMP_RESOLUTION
    ):
        raise _too_new(context)


def _was_there(copy: PostedCopy, context: CommandContext) -> bool:
    """Comment ids rise with time, which settles the order where clocks cannot."""
    return all((part.comment_id or 0) < context.record.id for part in copy.parts)


def _require_no_doubt(
    context: CommandContext, copies: Sequence[PostedCopy], visible: Sequence[PostedCopy]
) -> None:
    latest = context.state.revision
    if not copies or (visible and visible[-1].revision == latest):
        return
    if not any(copy.revision == latest for copy in copies):
        raise Refused(
            "ambiguous-revision",
            f"Revision {copies[-1].revision} is the one posted here, but there is a newer draft, "
            f"revision {latest}. Post it with `/publish`, or name it: {_again(context)}.",
        )
    if not any(copy.revision == latest for copy in visible):
        raise _too_new(context)
    raise Refused(
        "ambiguous-revision",
        f"Revision {visible[-1].revision} was posted last, but it has been superseded by revision "
        f"{latest}. If you mean that one, name it: {_again(context)}.",
    )


async def _require_unedited(context: CommandContext, copy: PostedCopy) -> None:
    if damage := await damage_to(context, copy):
        raise Refused(
            "posted-text-changed",
            f"The posted text of revision {copy.revision} has been {damage}, so what is shown is "
            f"not what is stored. `/publish` posts a clean copy; then {_again(context)}.",
        )


def _too_new(context: CommandContext) -> Refused:
    return Refused(
        "revision-too-new",
        f"Revision {context.state.revision} appeared after your comment was written. "
        f"Review it, then {_again(context)}.",
    )


def _again(context: CommandContext) -> str:
    name = context.command.name
    number = f" {context.state.revision}" if context.policy.names_revision(name) else ""
    return f"`/{name}{number}`"
