"""Waits out GitHub's rate limits, shares out connections, spaces writes, and retries."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import tenacity

from app.github.errors import RateLimited, Unavailable

T = TypeVar("T")

ATTEMPTS = 6
# The primary limit resets every hour, so no real limit lasts longer.
LONGEST_LIMIT_SECONDS = 3700.0


@dataclass
class RateLimiter:
    """All the jobs of one installation share one of these."""

    retry_seconds: float = 1.0
    write_interval: float = 1.0
    longest_wait: float = LONGEST_LIMIT_SECONDS
    connections: AbstractAsyncContextManager[None] = field(default_factory=nullcontext)
    """Held during each request, to limit how many are in flight."""
    requests_left: int | None = field(default=None, init=False)
    _limited_until: float = field(default=0.0, init=False)
    _next_write: float = field(default=0.0, init=False)
    _write_lock: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    @property
    def is_limited(self) -> bool:
        return self._limited_until > time.monotonic()

    async def retry_search(self, request: Callable[[], Awaitable[T]]) -> T:
        await self._wait_out_limit()
        return await self._searches.retry(request)

    async def retry(self, request: Callable[[], Awaitable[T]]) -> T:
        """Call `request` again after an outage or a rate limit. It must be safe to repeat."""

        @tenacity.retry(
            retry=tenacity.retry_if_exception_type((RateLimited, Unavailable)),
            wait=self._seconds_to_wait,
            stop=self._should_give_up,
            before_sleep=self._share_limit,
            reraise=True,
        )
        async def attempt() -> T:
            await self._wait_out_limit()
            return await request()

        return await attempt()

    async def wait_to_write(self) -> None:
        """Writes pass one at a time, so that they are not all sent at once when a limit ends."""
        async with self._write_lock:
            await asyncio.sleep(max(0.0, self._next_write - time.monotonic()))
            await self._wait_out_limit()
            self._next_write = time.monotonic() + self.write_interval

    @cached_property
    def _searches(self) -> "RateLimiter":
        """Searches have a far lower limit of their own, which must pause no other request."""
        return RateLimiter(self.retry_seconds, longest_wait=self.longest_wait)

    async def _wait_out_limit(self) -> None:
        while self.is_limited:  # noqa: ASYNC110 - another job's answer may have extended it
            await asyncio.sleep(self._limited_until - time.monotonic())

    def _seconds_to_wait(self, state: tenacity.RetryCallState) -> float:
        limit = _limit_in(state)
        if limit and limit.stated:
            return limit.seconds
        return tenacity.wait_exponential(limit.seconds if limit else self.retry_seconds)(state)

    def _should_give_up(self, state: tenacity.RetryCallState) -> bool:
        is_too_long = _limit_in(state) is not None and state.upcoming_sleep > self.longest_wait
        return is_too_long or state.attempt_number == ATTEMPTS

    def _share_limit(self, state: tenacity.RetryCallState) -> None:
        """Make the installation's other requests wait for the rate limit too."""
        if _limit_in(state):
            self._limited_until = max(self._limited_until, time.monotonic() + state.upcoming_sleep)


def _limit_in(state: tenacity.RetryCallState) -> RateLimited | None:
    error = state.outcome and state.outcome.exception()
    return error if isinstance(error, RateLimited) else None
