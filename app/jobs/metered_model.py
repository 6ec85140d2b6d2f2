"""The model as one command sees it: capped, recorded, and never paid twice for one reply."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from datetime import timedelta

from app.errors import Failure
from app.jobs.services import Services
from app.llm.failures import ModelFailure
from app.llm.model import Model, ModelReply, ModelRequest, Usage
from app.llm.prices import Prices
from app.store import ledger
from app.store.columns import utc_now
from app.store.database import Unreachable
from app.store.records import CommandRecord

SECONDS_TO_HOLD_A_REPLY = 120


class MeteredModel:
    """After a crash the run begins again, and gets the recorded replies to the same requests."""

    def __init__(
        self,
        model: Model,
        prices: Prices,
        command: CommandRecord,
        services: Services,
        keep_inputs: Callable[[], Awaitable[None]],
    ) -> None:
        """`keep_inputs` stores whatever a request was made from, before it is paid for."""
        self._keep_inputs = keep_inputs
        self._model = model
        self._prices = prices
        self._command = command
        self._database = services.database
        self._settings = services.settings.server
        self._metrics = services.metrics
        self._engine = services.engine
        self._recorded: dict[str, list[ModelReply]] | None = None

    @property
    def name(self) -> str:
        return self._model.name

    async def ask(self, request: ModelRequest) -> ModelReply:
        if self._recorded is None:
            self._recorded = await self._database.read(ledger.replies, self._command)
        digest = hashlib.sha256(request.model_dump_json().encode()).hexdigest()
        if replies := self._recorded.get(digest):
            return replies.pop(0)
        await self._check_caps()
        await self._engine.require_still_mine()
        await self._keep_inputs()
        try:
            reply = await self._model.ask(request)
        except ModelFailure as failure:
            if failure.usage != Usage():
                await self._record(digest, None, failure.usage)
            raise
        await self._record(digest, reply, reply.usage)
        return reply

    async def _check_caps(self) -> None:
        event, now = self._command.event, utc_now()
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        spent = await self._database.read(ledger.dollars_spent, event.installation_id, midnight)
        if spent >= self._settings.daily_dollars:
            raise Failure(
                "daily-cap",
                f"This installation has reached its cap of ${self._settings.daily_dollars:.2f} for "
                "the day. Try again after midnight UTC, or ask the operator to raise "
                "`GROUNDPLAN_DAILY_DOLLARS`.",
            )
        runs = await self._database.read(ledger.runs_by, event.sender, now - timedelta(hours=1))
        if self._command.id not in runs and len(runs) >= self._settings.runs_per_hour:
            raise Failure(
                "rate-limit",
                f"One person may start {self._settings.runs_per_hour} runs in an hour. Try again "
                "later, or ask the operator to raise `GROUNDPLAN_RUNS_PER_HOUR`.",
            )

    async def _record(self, digest: str, reply: ModelReply | None, usage: Usage) -> None:
        """A reply that is paid for is worth waiting for the database to come back."""
        dollars = self._prices.dollars(usage)
        self._metrics.count_call(usage, dollars)
        for seconds_left in reversed(range(SECONDS_TO_HOLD_A_REPLY)):
            try:
                await self._database.write(
                    ledger.record, self._command, digest, reply, usage, dollars
                )
                break
            except Unreachable:
                if not seconds_left:
                    raise
                await asyncio.sleep(1)
