"""What GitHub answered a run, so that the run can be told the same if it has to begin again."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from app.errors import Failure
from app.github.facts import NotFound
from app.values import Value

Fetch = Callable[[], Awaitable[Any]]


class Read(Value):
    answer: Any = None
    missing: bool = False
    failure: tuple[str, str] | None = None
    """Its code and message. A run goes on without what it could not read, and asks accordingly."""


class ReadLog:
    """Within a run, too, the first answer stands."""

    def __init__(self, earlier: Mapping[str, Read]) -> None:
        self.reads = dict(earlier)

    async def read(self, what: str, fetch: Fetch) -> Any:
        read = self.reads.get(what) or self.reads.setdefault(what, await _attempt(fetch))
        if read.missing:
            raise NotFound(what)
        if read.failure:
            raise Failure(*read.failure)
        return read.answer


async def _attempt(fetch: Fetch) -> Read:
    try:
        return Read(answer=await fetch())
    except NotFound:
        return Read(missing=True)
    except Failure as failure:
        return Read(failure=(failure.code, failure.message))
