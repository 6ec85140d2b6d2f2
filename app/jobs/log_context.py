"""Which delivery the current task works on, for every log line that it causes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from app.domain.events import CommentEvent

current: ContextVar[Mapping[str, str | int] | None] = ContextVar("delivery", default=None)


@contextmanager
def about(event: CommentEvent) -> Iterator[None]:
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
