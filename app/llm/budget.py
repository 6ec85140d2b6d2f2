"""One command's calls, dollars and time. Every model call goes through `Budget.ask`."""

import asyncio
import math
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from app.domain.model_calls import Cost, ModelCall, ModelReply, Usage
from app.errors import Failure
from app.llm.limits import Limits, PastDeadline
from app.llm.model import Model, ModelRequest
from app.llm.prices import Prices
from app.llm.retry import RetryPolicy

MIN_REPLY_TOKENS = 4_000
"""In tokens. A request is not worth sending unless a reply of this length can be paid for."""
IMAGE_LOST = "image-lost"


class Ledger:
    """Where calls are recorded, and where the caps that several commands share are held.

    This base class stores nothing and shares no cap, which suits a run from the command line.
    """

    async def earlier_calls(self) -> list[ModelCall]:
        """The calls that this command made before a restart."""
        return []

    async def reserve(self, call: ModelCall, least: float, most: float) -> float:
        """Hold between `least` and `most` dollars for one attempt, or raise a `Failure`."""
        return most

    async def settle(self, call: ModelCall) -> None:
        """Release the reservation, and record what the call has cost so far."""


@dataclass(frozen=True)
class Allowance:
    """The totals at which a task must stop making optional calls."""

    calls: int
    dollars: float


class Budget:
    """The deadline runs from the moment that the budget is made."""

    def __init__(
        self,
        limits: Limits,
        prices: Prices,
        ledger: Ledger | None = None,
        retry_policy: RetryPolicy | None = None,
    ) -> None:
        self.limits = limits
        self._prices = prices
        self._ledger = ledger or Ledger()
        self._retry_policy = retry_policy or RetryPolicy()
        self._deadline = asyncio.get_running_loop().time() + limits.deadline_seconds
        self._max_calls = sys.maxsize if limits.calls is None else limits.calls
        self._calls: list[ModelCall] = []
        self._unreplayed: list[ModelCall] = []
        """Calls that count only as spent: refused ones, and those from before a restart that this
        run has not asked for again."""
        self._has_read_ledger = False

    def cost(self, *tasks: str) -> Cost:
        calls = [call for call in (*self._calls, *self._unreplayed) if call.task in tasks]
        paid = [call for call in calls if call.reply or call.usage != Usage()]
        usage = sum((call.usage for call in paid), Usage())
        return Cost(calls=len(paid), usage=usage, dollars=sum(call.dollars for call in paid))

    def model_name(self, *tasks: str) -> str:
        """The model that answered: more than one, if the setting changed at a restart."""
        names = (call.model for call in self._calls if call.task in tasks and call.reply)
        return ", ".join(dict.fromkeys(names))

    def allowance(self, share: float) -> Allowance:
        """An allowance for this share of the remaining calls and dollars."""
        calls, dollars = len(self._calls), _dollars_of(self._calls)
        return Allowance(
            calls + math.ceil((self._max_calls - calls) * share),
            dollars + (self.limits.dollars - dollars) * share,
        )

    def allows(self, calls: int, like: ModelRequest, allowance: Allowance) -> bool:
        """Whether that many more such calls fit in the allowance.

        This ignores the clock and calls not yet replayed, so that a run which begins again after
        a crash decides as it did before, and finds its recorded replies.
        """
        dollars = calls * self._possible_cost(like, MIN_REPLY_TOKENS)
        return (
            len(self._calls) + calls <= allowance.calls
            and _dollars_of(self._calls) + dollars <= allowance.dollars
        )

    async def ask(self, model: Model, request: ModelRequest, task: str) -> ModelReply:
        """The reply, or a `Failure`. A reply recorded before a restart is not paid for again."""
        await self._read_ledger()
        digest = request.digest
        for earlier in self._unreplayed:
            if earlier.request_digest == digest and earlier.reply:
                self._unreplayed.remove(earlier)
                self._calls.append(earlier)
                return earlier.reply
        if not all(image.content for image in request.images):
            raise Failure(IMAGE_LOST, "An image could not be downloaded again after a restart.")
        if self._seconds_left() <= 0:
            raise PastDeadline(self.limits.deadline_seconds)
        if len(self._calls) >= self._max_calls:
            raise Failure(
                "call-limit",
                f"The run reached its limit of {self._max_calls} model calls before it was "
                "complete. The limit is the policy's `limits.calls`.",
            )
        self._calls.append(call := ModelCall(task, model.name, digest))
        async with self.until_deadline():
            return await self._retry_policy.run(
                partial(self._attempt, model, call),
                request,
                seconds_left=self._seconds_left,
                was_reached=any(each.reply for each in self._calls),
            )

    async def was_sent_before_restart(self, request: ModelRequest) -> bool:
        await self._read_ledger()
        digest = request.digest
        return any(call.request_digest == digest for call in self._unreplayed)

    def discount_refused(self, request: ModelRequest) -> None:
        """The call no longer counts towards the limit of calls. What it cost is still spent."""
        if self._calls and self._calls[-1].request_digest == request.digest:
            self._unreplayed.append(self._calls.pop())

    @asynccontextmanager
    async def until_deadline(self) -> AsyncIterator[None]:
        """Cancels the work inside it when the run's deadline passes, and raises a `Failure`."""
        try:
            async with asyncio.timeout_at(self._deadline) as deadline:
                yield
        except TimeoutError:
            if not deadline.expired():
                raise
            raise PastDeadline(self.limits.deadline_seconds) from None

    async def _read_ledger(self) -> None:
        if not self._has_read_ledger:
            self._unreplayed = await self._ledger.earlier_calls()
            self._has_read_ledger = True

    async def _attempt(self, model: Model, call: ModelCall, request: ModelRequest) -> ModelReply:
        def count(usage: Usage) -> None:
            call.usage += usage
            call.dollars += self._prices.dollars(usage)

        max_tokens = await self._reserve(call, request)
        try:
            call.reply = await model.ask(
                request.model_copy(update={"max_tokens": max_tokens}), count
            )
            return call.reply
        finally:
            await self._settle(call)

    async def _reserve(self, call: ModelCall, request: ModelRequest) -> int:
        """Reserve the attempt's possible cost. Returns the longest reply that this pays for."""
        longest = min(request.max_tokens or self.limits.output_tokens, self.limits.output_tokens)
        least = self._possible_cost(request, min(longest, MIN_REPLY_TOKENS))
        most = self._possible_cost(request, longest)
        spent = _dollars_of([*self._calls, *self._unreplayed])
        if spent + least > self.limits.dollars:
            raise Failure(
                "run-cap",
                f"The next model call could take this run past its cap of "
                f"${self.limits.dollars:.2f} (${spent:.2f} is spent). The cap is "
                "GROUNDPLAN_RUN_DOLLARS, which a policy may lower.",
            )
        held = await self._ledger.reserve(call, least, min(most, self.limits.dollars - spent))
        if held >= most:
            return longest
        return longest - math.ceil((most - held) / self._prices.dollars(Usage(output_tokens=1)))

    async def _settle(self, call: ModelCall) -> None:
        """What was used must reach the ledger, even if the run is being cancelled."""
        settling = asyncio.create_task(self._ledger.settle(call))
        try:
            await asyncio.shield(settling)
        except asyncio.CancelledError:
            await settling
            raise

    def _possible_cost(self, request: ModelRequest, output_tokens: int) -> float:
        """An estimate on the high side: the whole prompt is taken to be written to the cache."""
        tokens = request.estimated_tokens
        return self._prices.dollars(Usage(cache_write_tokens=tokens, output_tokens=output_tokens))

    def _seconds_left(self) -> float:
        return self._deadline - asyncio.get_running_loop().time()


def _dollars_of(calls: list[ModelCall]) -> float:
    return sum(call.dollars for call in calls)
