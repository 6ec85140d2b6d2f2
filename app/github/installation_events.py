"""Deliveries that say where the App is installed. GitHub sends them without being asked."""

from enum import Enum, auto
from typing import Annotated, Any

from pydantic import Field

from app.github.events import MalformedDelivery
from app.values import Value

Id = Annotated[int, Field(gt=0, lt=2**63)]


class Access(Enum):
    GIVEN = auto()
    SUSPENDED = auto()
    TAKEN = auto()


class InstallationEvent(Value):
    access: Access
    installation_id: Id
    repository_ids: tuple[Id, ...] | None
    """None stands for all of the installation's."""
    sender: str


_KINDS = {
    ("installation", "created"): (Access.GIVEN, "repositories"),
    ("installation", "deleted"): (Access.TAKEN, None),
    ("installation", "suspend"): (Access.SUSPENDED, None),
    ("installation_repositories", "added"): (Access.GIVEN, "repositories_added"),
    ("installation_repositories", "removed"): (Access.TAKEN, "repositories_removed"),
}


def installation_event(kind: str, payload: dict[str, Any]) -> InstallationEvent | None:
    known = _KINDS.get((kind, str(payload.get("action"))))
    if known is None:
        return None
    access, listing = known
    try:
        listed = tuple(each["id"] for each in payload.get(listing) or ()) if listing else None
        return InstallationEvent(
            access=access,
            installation_id=payload["installation"]["id"],
            repository_ids=listed,
            sender=payload["sender"]["login"],
        )
    except (KeyError, TypeError, ValueError):
        raise MalformedDelivery("it names no installation, sender or repositories") from None
