"""The one way to the model: every call is checked against the run's caps, and counted."""

import asyncio

from app.errors import Failure
from app.llm.failures import ModelFailure
from app.llm.model import SHORTEST_USEFUL_REPLY, Model, ModelReply, ModelRequest, Usage
from app.llm.prices import Prices
from app.planning.request import Limits
from app.planning.revision import Cost

STAGES = 2
BYTES_PER_TOKEN = 3


class Budget:
    def __init__(self, model: Model, prices: Prices, limits: Limits, *, deep: bool) -> None:
        self.model = model
        self._prices = prices
        self.limits = limits
        self.tool_turns = limits.deep_tool_turns if deep else limits.tool_turns
        self._calls = limits.calls + STAGES * max(0, self.tool_turns - limits.tool_turns)
        self._deadline = asyncio.get_running_loop().time() + limits.deadline_seconds
        self.cost = Cost()

    def allows(self, calls: int, like: ModelRequest, share: float) -> bool:
        """Whether that many more such calls would stay within a share of the caps.

        The clock is not asked, so that a run replayed after a crash takes the same turns.
        """
        dollars = calls * self._dollars(like, SHORTEST_USEFUL_REPLY)
        return (
            self.cost.calls + calls <= self._calls * share
            and self.cost.dollars + dollars <= self.limits.dollars * share
        )

    async def ask(self, request: ModelRequest) -> ModelReply:
        request = self._within_caps(request)
        try:
            async with asyncio.timeout_at(self._deadline) as deadline:
                reply = await self.model.ask(request)
        except TimeoutError:
            if not deadline.expired():
                raise
            raise self._too_late() from None
        except ModelFailure as failure:
            self._count(failure.usage)
            raise
        self._count(reply.usage)
        return reply

    def _within_caps(self, request: ModelRequest) -> ModelRequest:
        """The request, with the money that is left for its reply."""
        if asyncio.get_running_loop().time() >= self._deadline:
            raise self._too_late()
        if self.cost.calls >= self._calls:
            raise Failure(
                "call-limit",
                f"The run reached its limit of {self._calls} model calls before it was complete.",
            )
        left = self.limits.dollars - self.cost.dollars - self._dollars(request, 0)
        if left < self._prices.dollars(Usage(output_tokens=SHORTEST_USEFUL_REPLY)):
            raise Failure(
                "run-cap",
                f"The next model call could take this run past its cap of "
                f"${self.limits.dollars:.2f} (${self.cost.dollars:.2f} is spent). The cap is "
                "GROUNDPLAN_RUN_DOLLARS, which a policy may lower.",
            )
        return request.model_copy(update={"reply_dollars": left})

    def _dollars(self, request: ModelRequest, output_tokens: int) -> float:
        """An estimate on the high side: nothing is assumed to be in the cache."""
        tokens = len(request.model_dump_json().encode()) // BYTES_PER_TOKEN
        return self._prices.dollars(Usage(cache_write_tokens=tokens, output_tokens=output_tokens))

    def _count(self, usage: Usage) -> None:
        total = Usage(**{kind: tokens + getattr(usage, kind) for kind, tokens in self.cost.usage})
        self.cost = Cost(
            calls=self.cost.calls + 1, usage=total, dollars=self._prices.dollars(total)
        )

    def _too_late(self) -> Failure:
        return Failure(
            "deadline",
            f"The run passed its deadline of {self.limits.deadline_seconds:g} seconds. Try again, "
            "or allow longer with GROUNDPLAN_RUN_SECONDS, which a policy may lower.",
        )
