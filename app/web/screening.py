"""Classifying a delivery from its payload alone, for the webhook and for `deliveries replay`."""

from dataclasses import dataclass
from typing import Any, Self

from app.commands.parser import why_no_command
from app.config.server_settings import ServerSettings
from app.domain.events import CommentEvent, InstallationEvent
from app.github import webhooks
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


def screen(
    kind: str, guid: str, payload: dict[str, Any], settings: ServerSettings
) -> InstallationEvent | CommentEvent | Ignored:
    if change := installation_event(kind, payload):
        return change
    if reason := webhooks.why_not_a_new_comment(kind, payload):
        return Ignored(reason)
    if reason := why_no_command(payload["comment"]["body"] or ""):
        return Ignored(reason)
    event = webhooks.comment_event(guid, payload)
    if not settings.serves(event.repository.full_name):
        return Ignored("The repository's owner is not among GROUNDPLAN_ORGANIZATIONS.")
    return event
