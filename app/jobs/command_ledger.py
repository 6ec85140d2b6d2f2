"""One command's side of the stored ledger: the server's caps, and replies that survive a crash."""

import asyncio
from collections.abc import Awaitable, Callable

from app.domain.model_calls import Cost, ModelCall, Usage
from app.jobs.services import Services
from app.llm.budget import Ledger
from app.store import ledger
from app.store.database import Unreachable
from app.store.records import CommandRecord

SECONDS_TO_HOLD_A_REPLY = 120
SECONDS_BETWEEN_RESERVATION_TRIES = 0.25


class CommandLedger(Ledger):
    def __init__(
        self, command: CommandRecord, services: Services, keep_inputs: Callable[[], Awaitable[None]]
    ) -> None:
        """`keep_inputs` stores whatever a request was made from, before it is paid for."""
        self._command = command
        self._services = services
        self._database = services.database
        self._keep_inputs = keep_inputs
        self._rows: dict[ModelCall, int] = {}
        self._counted: dict[ModelCall, Cost] = {}
        """What the metrics already hold of each call."""

    async def earlier_calls(self) -> list[ModelCall]:
        return await self._database.write(ledger.resume, self._command)

    async def reserve(self, call: ModelCall, least: float, most: float) -> float:
        await self._keep_inputs()
        server = self._services.settings.server
        caps = ledger.Caps(server.daily_dollars, server.runs_per_hour)
        while True:
            await self._services.engine.require_still_mine()
            held = await self._database.write(
                ledger.reserve, self._command, call, self._rows.get(call), (least, most), caps
            )
            if held:
                self._rows[call] = held.row
                return held.dollars
            await asyncio.sleep(SECONDS_BETWEEN_RESERVATION_TRIES)

    async def settle(self, call: ModelCall) -> None:
        """A reply that is paid for is worth waiting for the database to come back."""
        self._count(call)
        for seconds_left in reversed(range(SECONDS_TO_HOLD_A_REPLY)):
            try:
                await self._database.write(ledger.settle, self._rows[call], call)
                break
            except Unreachable:
                if not seconds_left:
                    raise
                await asyncio.sleep(1)

    def _count(self, call: ModelCall) -> None:
        before = self._counted.get(call, Cost())
        added = Usage(**{kind: total - getattr(before.usage, kind) for kind, total in call.usage})
        self._services.metrics.count_call(added, call.dollars - before.dollars)
        self._counted[call] = Cost(usage=call.usage, dollars=call.dollars)
