"""Whether a change to an installation, delivered late, would undo one that came after it."""

from contextlib import suppress

from app.errors import Failure
from app.github.deliveries import Attempt, Delivery, DeliveryLog
from app.github.installation_events import installation_event

_OPPOSITES: dict[str | None, set[str]] = {
    "created": {"removed", "deleted"},
    "added": {"removed", "deleted"},
    "removed": {"added"},
    "suspend": {"unsuspend"},
}


async def could_undo_one(log: DeliveryLog, delivery: Delivery) -> bool:
    if not delivery.changes_installation:
        return False
    opposites = [each.first for each in log.deliveries() if _reverses(each, delivery.first)]
    if not opposites:
        return False
    named = await _repositories(log, delivery.first)
    for opposite in opposites:
        also_named = await _repositories(log, opposite)
        if not (named and also_named) or named & also_named:
            return True
    return False


def _reverses(other: Delivery, change: Attempt) -> bool:
    first = other.first
    return (
        other.changes_installation
        and first.installation_id == change.installation_id
        and first.action in _OPPOSITES.get(change.action, ())
        and (first.delivered_at, first.id) > (change.delivered_at, change.id)
        # Where even the first attempt in view is a redelivery, the change itself is an old one.
        and not first.redelivery
    )


async def _repositories(log: DeliveryLog, change: Attempt) -> set[int]:
    """Empty where the change may concern any of them, or its payload cannot be read."""
    with suppress(Failure):
        payload = (await log.exchange(change.id)).request.payload
        if event := installation_event(change.event, payload or {}):
            return set(event.repository_ids or ())
    return set()
