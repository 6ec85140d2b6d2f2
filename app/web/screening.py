"""What a delivery amounts to, as far as its payload tells. The webhook and `replay` both ask."""

from dataclasses import dataclass
from typing import Any, Self

from app.commands.parser import may_hold_command
from app.config.server_settings import ServerSettings
from app.domain.events import CommentEvent, InstallationEvent
from app.github import webhooks
from app.github.webhooks import installation_event

_OPENING = "Ignored. "


@dataclass(frozen=True)
class Ignored:
    """Nothing is stored of it, so the answer that GitHub keeps is its only record."""

    reason: str

    @property
    def answer(self) -> str:
        return _OPENING + self.reason

    @classmethod
    def told_by(cls, answer: str) -> Self | None:
        return cls(answer.removeprefix(_OPENING)) if answer.startswith(_OPENING) else None


def screen(
    kind: str, guid: str, payload: dict[str, Any], settings: ServerSettings
) -> InstallationEvent | CommentEvent | Ignored:
    if change := installation_event(kind, payload):
        return change
    if reason := webhooks.why_not_a_new_comment(kind, payload):
        return Ignored(reason)
    if not may_hold_command(payload["comment"]["body"] or ""):
        return Ignored("The comment holds no command.")
    event = webhooks.comment_event(guid, payload)
    if not settings.serves(event.repository.full_name):
        return Ignored("The repository's owner is not among GROUNDPLAN_ORGANIZATIONS.")
    return event
