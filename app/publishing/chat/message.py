"""The text of a notification. Outside text in it can ping nobody and disguise no link."""

import re
from dataclasses import dataclass

from app.domain.events import CommandEvent
from app.domain.writes import Notify
from app.markdown import ZERO_WIDTH_SPACE, without_invisible
from app.redaction import redact

# Together they keep a message within Discord's 2,000 characters, the least of the usual services.
LONGEST_TITLE = 256
LONGEST_LINE = 400

# Apprise escapes too little: Discord, Matrix and Mattermost find mentions in plain text, and
# several services render Markdown in it. So a mention, a URL and an entity each get a break.
_BREAK_AFTER = re.compile(r"@|:(?=//)|&(?=#?\w+;)")
_LINK_TEXT_END = re.compile(r"\](?=\\*[(\[])")
_LOOK_ALIKES = str.maketrans("<>", "‹›")


@dataclass(frozen=True)
class ChatMessage:
    subject: str
    body: str

    def as_markdown(self) -> "ChatMessage":
        """Markdown joins lines that no blank line parts."""
        return ChatMessage(self.subject, self.body.replace("\n", "\n\n"))

    def without_angle_brackets(self) -> "ChatMessage":
        """They mark mentions and links in many services, and most have no way to escape them."""
        return ChatMessage(self.subject, self.body.translate(_LOOK_ALIKES))


def compose(write: Notify, event: CommandEvent, page_url: str | None) -> ChatMessage:
    """The subject may become a mail header, so the issue's title stands in the body."""
    lines = (
        f"Issue: {_as_text(event.issue.title, LONGEST_TITLE)}",
        _as_text(f"{event.sender} gave `{write.command}`. {write.summary}", LONGEST_LINE),
        f"Next: {_as_text(write.advice, LONGEST_LINE)}",
        f"On GitHub: {event.url}",
        page_url and f"In Groundplan: {page_url}",
    )
    subject = f"Groundplan: {event.repository.full_name}#{event.issue.number}"
    return ChatMessage(subject, "\n".join(line for line in lines if line))


def _as_text(text: str, longest: int) -> str:
    line = redact(" ".join(without_invisible(text).split()))
    line = _LINK_TEXT_END.sub("] ", _BREAK_AFTER.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", line))
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
