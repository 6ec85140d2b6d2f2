"""Parses deliveries of the `issues` event: an added label, or a change to the issue."""

from datetime import MAXYEAR, MINYEAR, datetime

from pydantic import AwareDatetime, TypeAdapter

from app.domain.events import IssueChange, LabelEvent
from app.domain.issue_state import IssueState
from app.domain.trigger import Trigger
from app.github.payloads import Json
from app.github.webhooks import NO_INSTALLATION, checked, issue_fields, reading_fields

LABELED = "labeled"
CHANGES = ("edited", "closed", "reopened", "transferred", "deleted")
_GONE = {"transferred": IssueState.TRANSFERRED, "deleted": IssueState.DELETED}
_TIME: TypeAdapter[datetime] = TypeAdapter(AwareDatetime)


def why_ignored(payload: Json) -> str | None:
    action = payload.get("action")
    if action not in (LABELED, *CHANGES):
        return "Only an added label counts, or a change to the issue's title or state."
    with reading_fields():
        if payload["issue"].get("pull_request") is not None:
            return "The event is about a pull request, not an issue."
        if action == "edited" and "title" not in (payload.get("changes") or {}):
            return "The edit did not change the issue's title."
        if action == LABELED and (reason := _why_label_is_ignored(payload)):
            return reason
    return None if payload.get("installation") else NO_INSTALLATION


def _why_label_is_ignored(payload: Json) -> str | None:
    if not payload.get("label"):
        return "The delivery names no label."
    if not payload.get("sender") or payload["sender"].get("type") == "Bot":
        return "The label was not added by a person."
    if payload["issue"].get("state") == IssueState.CLOSED:
        return "A label starts no draft on a closed issue."
    return None


def issue_event(delivery: str, payload: Json) -> LabelEvent | IssueChange:
    with reading_fields():
        sender = (payload.get("sender") or {"login": "ghost"})["login"]
        fields = issue_fields(delivery, payload) | {"sender": sender}
        action = payload["action"]
        if action == LABELED:
            label = payload["label"]["name"]
            return checked(LabelEvent(**fields, label=label, trigger=label_trigger(payload)))
        state = _GONE.get(action) or IssueState.of(fields["issue"])
        at, moved_to = _time_of(payload), _new_name(payload)
        return checked(IssueChange(**fields, at=at, issue_state=state, moved_to=moved_to))


def label_trigger(payload: Json) -> Trigger:
    return Trigger.of_label(
        payload["repository"]["id"],
        payload["issue"]["number"],
        payload["label"]["name"],
        payload["sender"]["login"],
        _time_of(payload),
    )


def _time_of(payload: Json) -> datetime:
    """The event has no time of its own, but it is the issue's latest update."""
    at = _TIME.validate_python(payload["issue"]["updated_at"])
    if not MINYEAR < at.year < MAXYEAR:  # In those two years, converting it to UTC may overflow.
        raise ValueError
    return at


def _new_name(payload: Json) -> str | None:
    changes = payload.get("changes") or {}
    repository, issue = changes.get("new_repository"), changes.get("new_issue")
    return f"{repository['full_name']}#{issue['number']}" if repository and issue else None
