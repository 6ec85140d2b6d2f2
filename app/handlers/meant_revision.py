"""Which revision a person meant to vouch for, and whether they can have seen it as it is."""

from collections.abc import Sequence
from datetime import timedelta

from app.handlers.outcome import Refused
from app.handlers.shown_copies import damage_to, shown_copies
from app.handlers.situation import Situation
from app.store.records import PostedCopy

# GitHub stamps a comment with the second in which it was written.
STAMP_RESOLUTION = timedelta(seconds=1)


async def meant_revision(situation: Situation) -> int:
    """Always the latest revision. Refuses wherever the person may have had another in mind."""
    number, latest = situation.named_revision(), situation.state.revision
    if number < latest:
        reason = f"Revision {number} has been superseded by revision {latest}."
        raise Refused("superseded", f"{reason} Review that one, then {_again(situation)}.")
    await require_older_than_the_comment(situation)
    copies = await shown_copies(situation)
    visible = [copy for copy in copies if _was_there(copy, situation)]
    if situation.command.revision is None:
        _require_no_doubt(situation, copies, visible)
    if shown := [copy for copy in visible if copy.revision == latest]:
        await _require_unedited(situation, shown[-1])
    return number


async def require_older_than_the_comment(situation: Situation) -> None:
    record = situation.record
    origin = await situation.history.origin(situation.state.revision)
    if (
        origin.command_id > record.id
        or origin.stored_at > record.received_at
        or origin.appeared_at >= record.event.comment.created_at + STAMP_RESOLUTION
    ):
        raise _too_new(situation)


def _was_there(copy: PostedCopy, situation: Situation) -> bool:
    """Comment ids rise with time, which settles the order where clocks cannot."""
    return all((part.comment_id or 0) < situation.record.id for part in copy.parts)


def _require_no_doubt(
    situation: Situation, copies: Sequence[PostedCopy], visible: Sequence[PostedCopy]
) -> None:
    latest = situation.state.revision
    if not copies or (visible and visible[-1].revision == latest):
        return
    if not any(copy.revision == latest for copy in copies):
        raise Refused(
            "ambiguous-revision",
            f"Revision {copies[-1].revision} is the one posted here, but there is a newer draft, "
            f"revision {latest}. Post it with `/publish`, or name it: {_again(situation)}.",
        )
    if not any(copy.revision == latest for copy in visible):
        raise _too_new(situation)
    raise Refused(
        "ambiguous-revision",
        f"Revision {visible[-1].revision} was posted last, but it has been superseded by revision "
        f"{latest}. If you mean that one, name it: {_again(situation)}.",
    )


async def _require_unedited(situation: Situation, copy: PostedCopy) -> None:
    if damage := await damage_to(situation, copy):
        raise Refused(
            "posted-text-changed",
            f"The posted text of revision {copy.revision} has been {damage}, so what is shown is "
            f"not what is stored. `/publish` posts a clean copy; then {_again(situation)}.",
        )


def _too_new(situation: Situation) -> Refused:
    return Refused(
        "revision-too-new",
        f"Revision {situation.state.revision} appeared after your comment was written. "
        f"Review it, then {_again(situation)}.",
    )


def _again(situation: Situation) -> str:
    name = situation.command.name
    number = f" {situation.state.revision}" if situation.policy.names_revision(name) else ""
    return f"`/{name}{number}`"
