"""When a failed model request is sent again, and after how long."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import tenacity

from app.domain.model_calls import ModelReply
from app.errors import Failure
from app.llm.model import ModelRequest

logger = logging.getLogger(__name__)

UNREACHABLE = "model-unreachable"
_OUTAGES = frozenset({"model-overloaded", "model-rate-limited", "model-unavailable"})
_BACK_OFF = tenacity.wait_exponential(max=30) + tenacity.wait_random(0, 0.5)


class RetryableModelError(Failure):
    """Another attempt may succeed."""

    def __init__(
        self,
        code: str,
        message: str,
        wait: float | None = None,
        retry_with: ModelRequest | None = None,
    ) -> None:
        super().__init__(code, message)
        self.wait = wait
        """Seconds until the next attempt. None backs off exponentially."""
        self.retry_with = retry_with
        """The request to send next, where the same one would not help."""


@dataclass(frozen=True)
class RetryPolicy:
    attempts: int = 3
    """The attempts allowed for a faulty reply. They are few, since each one is paid for."""
    outage_seconds: float = 600
    """How long to wait in all for a service that is overloaded or down."""
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep

    async def run(
        self,
        send: Callable[[ModelRequest], Awaitable[ModelReply]],
        request: ModelRequest,
        *,
        seconds_left: Callable[[], float],
        was_reached: bool,
    ) -> ModelReply:
        """If `was_reached`, a failed connection counts as an outage and not as a wrong address."""
        outages = _OUTAGES | {UNREACHABLE} if was_reached else _OUTAGES
        faults = 0

        async def attempt() -> ModelReply:
            nonlocal request, faults
            try:
                return await send(request)
            except RetryableModelError as error:
                request = error.retry_with or request
                faults += error.code not in outages
                raise

        def should_stop(state: tenacity.RetryCallState) -> bool:
            longest_wait = min(seconds_left(), self.outage_seconds - state.idle_for)
            return faults >= self.attempts or state.upcoming_sleep > longest_wait

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(RetryableModelError),
            wait=_wait,
            stop=should_stop,
            sleep=self.sleep,
            before_sleep=_log,
            reraise=True,
        )
        return await retrying(attempt)


def _error_of(state: tenacity.RetryCallState) -> RetryableModelError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, RetryableModelError)
    return error


def _wait(state: tenacity.RetryCallState) -> float:
    error = _error_of(state)
    if error.retry_with:
        return 0
    if error.wait is None:
        return _BACK_OFF(state)
    # Back off even if the service keeps asking for a short wait.
    return max(error.wait, min(state.idle_for + 0.1, 30))


def _log(state: tenacity.RetryCallState) -> None:
    logger.warning("%s Trying again in %.0f s.", _error_of(state), state.upcoming_sleep)
