"""Whether a missed or failed command is still wanted, judging by its issue as it is now."""

from app.cli.deliveries.details import DeliveryDetails
from app.cli.deliveries.lookup import DeliveryLookup
from app.commands.parser import Command, parse
from app.commands.table import CommandName
from app.domain.events import CommentEvent, LabelEvent
from app.domain.github import Comment
from app.domain.trigger import Position
from app.errors import Failure
from app.jobs.label_triggers import why_label_is_outdated
from app.web.screening import screen


async def why_outdated(lookup: DeliveryLookup, details: DeliveryDetails) -> str | None:
    """Also gives a reason if it cannot tell, because running a command may cost money and post."""
    sent = details.exchange
    try:
        event = screen(sent.event, sent.guid, sent.request.payload or {}, lookup.settings)
        if isinstance(event, LabelEvent):
            return await _check_label(lookup, event)
        return await _check_issue(lookup, event) if isinstance(event, CommentEvent) else None
    except Failure as failure:
        return f"It could not be checked whether the command is still wanted. {failure}"


async def _check_label(lookup: DeliveryLookup, event: LabelEvent) -> str | None:
    reader = lookup.github.reader(event.installation_id, event.repository.id)
    verdict = await why_label_is_outdated(reader, event)
    return verdict.reason if verdict else None


async def _check_issue(lookup: DeliveryLookup, event: CommentEvent) -> str | None:
    reader = lookup.github.reader(event.installation_id, event.repository.id)
    name, number = event.repository.full_name, event.issue.number
    if (await reader.issue(name, number)).state != "open":
        return "The issue is closed."
    for later in await reader.comments(name, number, since=event.comment.created_at):
        is_follow_up = Position.of(later) > event.trigger.position and later.author == event.sender
        if is_follow_up and await _is_retyped(lookup, event, later):
            return f"{event.sender} has typed the command again since, at {later.url}."
    return None


async def _is_retyped(lookup: DeliveryLookup, event: CommentEvent, later: Comment) -> bool:
    table = (await lookup.likely_policy(event.repository.id)).command_table
    old, new = parse(event.comment.body, table), parse(later.body, table)
    if old is None or new is None:  # The word may be from a policy that the server has not seen.
        return event.comment.body.split() == later.body.split()
    if new.refusal or not _has_same_target(old, new):
        return False
    is_reworded = old.guidance.split() != new.guidance.split()
    if old.name == CommandName.PLAN_ASK:
        return not is_reworded
    # Different feedback does not replace the old, unless the server has already received it.
    adds_up = old.name == CommandName.REVISE and is_reworded
    return not adds_up or await lookup.record(later.id) is not None


def _has_same_target(old: Command, new: Command) -> bool:
    old_pull, new_pull = (each.pull_request and each.pull_request.number for each in (old, new))
    same_revision = old.revision == new.revision or None in (old.revision, new.revision)
    return old.name == new.name and old_pull == new_pull and same_revision
