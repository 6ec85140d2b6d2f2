"""What GitHub answered a run, so that the run can be told the same if it has to begin again."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from app.domain.github import NotFound, RecordedRead
from app.errors import Failure

Fetch = Callable[[], Awaitable[Any]]


class ReadLog:
    """Within a run, too, the first answer stands."""

    def __init__(self, earlier: Mapping[str, RecordedRead]) -> None:
        self.reads = dict(earlier)

    async def read(self, what: str, fetch: Fetch) -> Any:
        read = self.reads.get(what) or self.reads.setdefault(what, await _attempt(fetch))
        if read.missing:
            raise NotFound(what)
        if read.failure:
            raise Failure(*read.failure)
        return read.answer


async def _attempt(fetch: Fetch) -> RecordedRead:
    try:
        return RecordedRead(answer=await fetch())
    except NotFound:
        return RecordedRead(missing=True)
    except Failure as failure:
        return RecordedRead(failure=(failure.code, failure.message))
