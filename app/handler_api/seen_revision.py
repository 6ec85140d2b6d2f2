"""Checks that a person who signs off or approves has seen the latest revision, unchanged."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from app.domain.trigger import Position
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.posted_copies import shown_copies
from app.reports.posted_copy import change_to, describe_change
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
    shown, event = await shown_copies(context), context.event
    visible = [copy for copy in shown.stored if max(copy.positions) < event.trigger.position]
    of_latest = [copy for copy in visible if copy.revision == latest]
    await _require_no_forgotten_plan(context, shown.forgotten, of_latest)
    if context.command.revision is None:
        await _require_unambiguous(context, shown.stored, visible)
    if of_latest and (
        change := await change_to(
            of_latest[-1], context.github, event.repository.full_name, read_at=event.trigger.at
        )
    ):
        cause = describe_change(latest, change)
        raise await context.refusal("posted-text-changed", cause, Obstacle.POSTED_TEXT_CHANGED)


async def require_revision_before_comment(context: CommandContext) -> None:
    await context.require_plan()
    if await appeared_after_comment(context, context.state.revision):
        raise await _too_new(context)


async def appeared_after_comment(context: CommandContext, number: int) -> bool:
    record, origin = context.record, await context.history.origin(number)
    return (
        record.newer_revision == number
        or origin.appeared_at >= record.trigger.at + TIMESTAMP_RESOLUTION
    )


async def _require_no_forgotten_plan(
    context: CommandContext, forgotten: Mapping[Position, int], of_latest: Sequence[PostedCopy]
) -> None:
    """After a restore, the issue may show a plan that is not the stored one of that number."""
    named = context.command.revision
    for position, number in forgotten.items():
        is_newer = not of_latest or position > of_latest[-1].positions[0]
        if is_newer and (named is None or number >= named):
            cause = (
                f"The issue shows a revision {number} that the database does not hold, as after a "
                "restore from backup. So what is shown is not what is stored."
            )
            raise await context.refusal("posted-text-changed", cause, Obstacle.POSTED_TEXT_CHANGED)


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
