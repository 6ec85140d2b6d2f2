"""The time limit on all of a handler's work: fetching, indexing, reading and asking the model."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.llm.limits import PastDeadline

WRAP_UP_SECONDS = 5


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = asyncio.get_running_loop().time() + seconds
        self._timeout = asyncio.timeout_at(self._end)

    @asynccontextmanager
    async def enforced(self) -> AsyncIterator[None]:
        try:
            async with self._timeout:
                yield
        except TimeoutError:
            if not self._timeout.expired():
                raise
            raise PastDeadline(self._seconds) from None

    def allow_wrap_up(self) -> None:
        """`Budget` ends a model call on time, and the run may then keep what it has paid for."""
        if not self._timeout.expired():
            self._timeout.reschedule(self._end + WRAP_UP_SECONDS)
