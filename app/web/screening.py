"""Classifying a delivery from its payload alone, for the webhook and for `deliveries replay`."""

from dataclasses import dataclass
from typing import Any, Self

from app.commands.parser import why_no_command
from app.config.server_settings import ServerSettings
from app.domain.events import CommandEvent, CommentEvent, InstallationEvent, IssueChange, LabelEvent
from app.github import issue_webhooks, webhooks
from app.github.webhooks import installation_event

_PREFIX = "Ignored. "


@dataclass(frozen=True)
class Ignored:
    """An ignored delivery.

    It is not stored, so its only record is the response that GitHub keeps.
    """

    reason: str

    @property
    def answer(self) -> str:
        return _PREFIX + self.reason

    @classmethod
    def parse(cls, answer: str) -> Self | None:
        return cls(answer.removeprefix(_PREFIX)) if answer.startswith(_PREFIX) else None


Screened = CommandEvent | IssueChange | InstallationEvent | Ignored


def screen(kind: str, guid: str, payload: dict[str, Any], settings: ServerSettings) -> Screened:
    if change := installation_event(kind, payload):
        return change
    event = (
        _screen_issue(guid, payload) if kind == "issues" else _screen_comment(kind, guid, payload)
    )
    if not (isinstance(event, Ignored) or settings.serves(event.repository.full_name)):
        return Ignored("The repository's owner is not among GROUNDPLAN_ORGANIZATIONS.")
    return event


def _screen_comment(kind: str, guid: str, payload: dict[str, Any]) -> CommentEvent | Ignored:
    if reason := webhooks.why_not_a_new_comment(kind, payload):
        return Ignored(reason)
    if reason := why_no_command(payload["comment"]["body"] or ""):
        return Ignored(reason)
    return webhooks.comment_event(guid, payload)


def _screen_issue(guid: str, payload: dict[str, Any]) -> LabelEvent | IssueChange | Ignored:
    reason = issue_webhooks.why_ignored(payload)
    return Ignored(reason) if reason else issue_webhooks.issue_event(guid, payload)
