"""The delivery that the current task works on, which is added to each of its log lines."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from app.domain.events import CommandEvent, LabelEvent

current: ContextVar[Mapping[str, str | int] | None] = ContextVar("delivery", default=None)


@contextmanager
def log_delivery(event: CommandEvent) -> Iterator[None]:
    cause: dict[str, str | int] = (
        {"label": event.label} if isinstance(event, LabelEvent) else {"comment": event.comment.id}
    )
    token = current.set(
        {
            "delivery": event.delivery,
            "repository": event.repository.full_name,
            "issue": event.issue.number,
            **cause,
        }
    )
    try:
        yield
    finally:
        current.reset(token)
