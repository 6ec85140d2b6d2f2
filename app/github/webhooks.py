"""Verifies webhook deliveries, and parses them into comment and installation events."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from gidgethub import BadRequest, ValidationFailure, sansio
from pydantic_core import from_json

from app.domain.events import AccessChange, CommentEvent, InstallationEvent, IssueEvent
from app.errors import Failure
from app.github import payloads
from app.github.large_json import LARGEST_ON_EVENT_LOOP, parse_large_json

E = TypeVar("E", bound=IssueEvent)

NO_INSTALLATION = "The delivery does not come from an installation of the App."
_LARGEST_ID = 2**63 - 1
_LARGEST_NUMBER = 2**31 - 1
_ACCESS_CHANGES = {
    ("installation", "created"): (AccessChange.GIVEN, "repositories"),
    ("installation", "deleted"): (AccessChange.TAKEN, None),
    ("installation", "suspend"): (AccessChange.SUSPENDED, None),
    ("installation_repositories", "added"): (AccessChange.GIVEN, "repositories_added"),
    ("installation_repositories", "removed"): (AccessChange.TAKEN, "repositories_removed"),
}


class BadSignature(Failure):
    def __init__(self) -> None:
        super().__init__("bad-signature", "X-Hub-Signature-256 is missing or wrong.")


class MalformedDelivery(Failure):
    def __init__(self, cause: str) -> None:
        super().__init__("malformed-delivery", f"Malformed delivery: {cause}.")


def verified_event(headers: Mapping[str, str], body: bytes, secret: str) -> sansio.Event:
    """`headers` must accept lower-case names."""
    # gidgethub would accept the SHA-1 signature, and crashes on a signature that is not ASCII.
    signature = headers.get("x-hub-signature-256", "")
    if not (signature.isascii() and signature.startswith("sha256=")):
        raise BadSignature
    try:
        event = _event_from(headers, body, secret)
    except ValidationFailure:
        raise BadSignature from None
    except KeyError as missing:
        raise MalformedDelivery(f"no {missing} header") from None
    except (BadRequest, LookupError, RecursionError):
        raise MalformedDelivery("the body is not JSON, or its Content-Type is wrong") from None
    if not isinstance(event.data, dict):
        raise MalformedDelivery("the body is not a JSON object")
    return event


def _event_from(headers: Mapping[str, str], body: bytes, secret: str) -> sansio.Event:
    """Parses plain JSON with the parser that suits its size, and leaves the rest to gidgethub."""
    if headers.get("content-type") == "application/json":
        sansio.validate_event(body, signature=headers["x-hub-signature-256"], secret=secret)
        is_large = len(body) > LARGEST_ON_EVENT_LOOP
        with suppress(ValueError):
            return sansio.Event(
                parse_large_json(body) if is_large else from_json(body, cache_strings="keys"),
                event=headers["x-github-event"],
                delivery_id=headers["x-github-delivery"],
            )
    return sansio.Event.from_http(headers, body, secret=secret)


def why_not_a_new_comment(kind: str, payload: dict[str, Any]) -> str | None:
    """Why this delivery cannot carry a command, whatever its text. None if it can."""
    if kind != "issue_comment":
        return "The event is not a comment on an issue."
    if payload.get("action") != "created":
        return "Only a newly created comment counts, not an edited or deleted one."
    try:
        author = payload["comment"].get("user")
        if not author or "Bot" in (author.get("type"), payload["sender"].get("type")):
            return "The comment was not written by a person."
        if payload["issue"].get("pull_request") is not None:
            return "The comment is on a pull request, not an issue."
        if not isinstance(payload["comment"]["body"], str | None):
            raise MalformedDelivery("the comment's body is not text")
    except (KeyError, AttributeError):
        raise MalformedDelivery("it lacks a comment, an issue or a sender") from None
    if not payload.get("installation"):
        return NO_INSTALLATION
    return None


def comment_event(delivery: str, payload: dict[str, Any]) -> CommentEvent:
    with reading_fields():
        event = CommentEvent(
            **issue_fields(delivery, payload),
            comment=payloads.comment_from(payload["comment"]),
            sender=payload["comment"]["user"]["login"],
        )
        checked(event, event.comment.id)
    if event.comment.created_at.tzinfo is None:
        raise MalformedDelivery("the comment's time has no zone")
    return event


def issue_fields(delivery: str, payload: dict[str, Any]) -> dict[str, Any]:
    """Those of an `IssueEvent`, except its sender."""
    return {
        "delivery": delivery,
        "installation_id": payload["installation"]["id"],
        "repository": payloads.repository_from(payload["repository"]),
        "issue": payloads.issue_from(payload["issue"]),
    }


@contextmanager
def reading_fields() -> Iterator[None]:
    try:
        yield
    except KeyError as missing:
        raise MalformedDelivery(f"it lacks the field {missing}") from None
    except (TypeError, AttributeError, ValueError):
        raise MalformedDelivery("a field has the wrong type") from None


def checked(event: E, *other_ids: int) -> E:
    """The event, if the database can hold it. Call this while `reading_fields`."""
    event.model_dump_json()  # Only this check catches an unpaired surrogate.
    ids = (event.installation_id, event.repository.id, *other_ids)
    if min(ids) < 1 or max(ids) > _LARGEST_ID or not 0 < event.issue.number <= _LARGEST_NUMBER:
        raise MalformedDelivery("an id is out of range")
    return event


def installation_event(kind: str, payload: dict[str, Any]) -> InstallationEvent | None:
    known = _ACCESS_CHANGES.get((kind, str(payload.get("action"))))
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
