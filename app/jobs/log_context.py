"""The delivery that the current task works on, which is added to each of its log lines."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from app.domain.events import CommentEvent

current: ContextVar[Mapping[str, str | int] | None] = ContextVar("delivery", default=None)


@contextmanager
def log_delivery(event: CommentEvent) -> Iterator[None]:
    token = current.set(
        {
            "delivery": event.delivery,
            "repository": event.repository.full_name,
            "issue": event.issue.number,
            "comment": event.comment.id,
        }
    )
    try:
        yield
    finally:
        current.reset(token)
