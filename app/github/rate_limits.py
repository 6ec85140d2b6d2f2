"""Waiting for GitHub: rate limits, the pace of writes, and bounded retries."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from app.github.errors import RateLimited, Unavailable

T = TypeVar("T")

ATTEMPTS = 6
# The primary limit resets every hour, so no honest wait is longer.
LONGEST_WAIT_SECONDS = 3700.0


@dataclass
class RateLimiter:
    """The waits of one installation, shared by all of its jobs and by no other's."""

    retry_seconds: float = 1.0
    write_interval: float = 1.0
    longest_wait: float = LONGEST_WAIT_SECONDS
    requests_left: int | None = field(default=None, init=False)
    _limited_until: float = field(default=0.0, init=False)
    _next_write: float = field(default=0.0, init=False)
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    @property
    def limited(self) -> bool:
        return self._limited_until > time.monotonic()

    async def retrying(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Call `attempt`, which must be safe to repeat, until GitHub gives a final answer."""
        for earlier_tries in range(ATTEMPTS - 1):
            await self._wait_out_limit()
            try:
                return await attempt()
            except RateLimited as limit:
                self.note_limit(limit, earlier_tries)
            except Unavailable:
                await asyncio.sleep(self.retry_seconds * 2**earlier_tries)
        await self._wait_out_limit()
        return await attempt()

    def note_limit(self, limit: RateLimited, earlier_tries: int = 0) -> None:
        seconds = limit.seconds if limit.stated else limit.seconds * 2**earlier_tries
        if seconds > self.longest_wait:
            raise limit
        self._limited_until = max(self._limited_until, time.monotonic() + seconds)

    async def turn_to_write(self) -> None:
        """One at a time, so that writes held back by a limit do not all leave when it ends."""
        async with self._turn:
            await asyncio.sleep(max(0.0, self._next_write - time.monotonic()))
            await self._wait_out_limit()
            self._next_write = time.monotonic() + self.write_interval

    async def _wait_out_limit(self) -> None:
        while self.limited:  # noqa: ASYNC110 - another job's answer may have extended it
            await asyncio.sleep(self._limited_until - time.monotonic())
