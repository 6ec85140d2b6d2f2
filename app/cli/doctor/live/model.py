"""Reports each request to the model as a step of its own."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from app.cli.doctor.live.fixes import explain
from app.cli.doctor.live.privacy import PrivateText
from app.cli.doctor.live.report import Report, Step
from app.cli.doctor.result import Level, ok
from app.domain.model_calls import ModelReply, Usage
from app.errors import Failure
from app.llm.model import Model, ModelRequest
from app.llm.prices import Prices
from app.llm.retry import RetryPolicy

OUTAGE_SECONDS = 30
"""Shorter than the server's wait, because a person is watching."""


@dataclass
class ReportingModel:
    model: Model
    prices: Prices
    report: Report
    private: PrivateText
    _failure: Failure | None = None

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def retry_policy(self) -> RetryPolicy:
        async def sleep(seconds: float) -> None:
            self.report_survived_failure()
            await asyncio.sleep(seconds)

        return RetryPolicy(outage_seconds=OUTAGE_SECONDS, sleep=sleep)

    async def ask(self, request: ModelRequest, on_usage: Callable[[Usage], None]) -> ModelReply:
        used = Usage()

        def count(usage: Usage) -> None:
            nonlocal used
            used += usage
            self.report.spend(self.prices.dollars(usage))
            on_usage(usage)

        self.private.add_json([message.content for message in request.messages])
        try:
            reply = await self.model.ask(request, count)
        except Failure as failure:
            self._failure = failure
            self.private.has_unread_text |= used.output_tokens > 0
            raise
        self.private.add_json(reply.message.content)
        sent = used.input_tokens + used.cache_write_tokens + used.cache_read_tokens
        answer = "called tools" if reply.tool_calls else "answered"
        tokens = f"{sent:,} in ({used.cache_read_tokens:,} cached), {used.output_tokens:,} out"
        self.report.end(ok(f"{self.name} {answer}. Tokens: {tokens}."), then=Step.CHECKS)
        return reply

    def report_survived_failure(self) -> None:
        """A failed request is only a warning if the run goes on."""
        if self._failure:
            result, self._failure = explain(self._failure), None
            self.report.end(result.model_copy(update={"level": Level.WARNING}))
