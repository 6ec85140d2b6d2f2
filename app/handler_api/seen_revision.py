"""Checks that a person who signs off or approves has seen the latest revision, unchanged."""

from collections.abc import Sequence
from datetime import timedelta

from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.posted_copies import change_to, shown_copies
from app.reports.status import Obstacle
from app.store.records import PostedCopy

# GitHub gives the time of a comment in whole seconds.
TIMESTAMP_RESOLUTION = timedelta(seconds=1)


async def require_seen_revision(context: CommandContext) -> None:
    """Refuse the command if its author may have meant anything but the latest revision."""
    number, latest = await context.named_revision(), context.state.revision
    if number < latest:
        cause = f"Revision {number} has been superseded by revision {latest}. Review that one."
        raise await context.refusal("superseded", cause)
    await require_revision_before_comment(context)
    copies = await shown_copies(context)
    visible = [copy for copy in copies if _precedes_comment(copy, context)]
    if context.command.revision is None:
        await _require_unambiguous(context, copies, visible)
    of_latest = [copy for copy in visible if copy.revision == latest]
    if of_latest and (change := await change_to(context, of_latest[-1])):
        cause = (
            f"The posted text of revision {latest} has been {change}, so what is shown is not "
            "what is stored."
        )
        raise await context.refusal("posted-text-changed", cause, Obstacle.POSTED_TEXT_CHANGED)


async def require_revision_before_comment(context: CommandContext) -> None:
    await context.require_plan()
    record = context.record
    origin = await context.history.origin(context.state.revision)
    if (
        record.newer_revision == context.state.revision
        or origin.appeared_at >= record.trigger.at + TIMESTAMP_RESOLUTION
    ):
        raise await _too_new(context)


def _precedes_comment(copy: PostedCopy, context: CommandContext) -> bool:
    return max(copy.positions) < context.record.trigger.position


async def _require_unambiguous(
    context: CommandContext, copies: Sequence[PostedCopy], visible: Sequence[PostedCopy]
) -> None:
    """A command without a number means the last revision that was posted above it."""
    latest = context.state.revision
    if not copies or (visible and visible[-1].revision == latest):
        return
    if not any(copy.revision == latest for copy in copies):
        cause = (
            f"Revision {copies[-1].revision} is the one posted here, but there is a newer draft, "
            f"revision {latest}."
        )
    elif not any(copy.revision == latest for copy in visible):
        raise await _too_new(context)
    else:
        cause = (
            f"Revision {visible[-1].revision} was posted last, but it has been superseded by "
            f"revision {latest}."
        )
    raise await context.refusal("ambiguous-revision", f"{cause} If you mean that one, name it.")


async def _too_new(context: CommandContext) -> Failure:
    number = context.state.revision
    cause = f"Revision {number} appeared after your comment was written. Review it first."
    return await context.refusal("revision-too-new", cause)
