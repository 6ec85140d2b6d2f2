"""The trial's entries in the server's ledger."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from app.domain.model_calls import ModelCall
from app.jobs.context import SECONDS_BETWEEN_RESERVATION_TRIES
from app.jobs.services import Services
from app.llm.budget import Ledger
from app.store import ledger
from app.store.records import CommandRecord


class CostLedger(Ledger):
    """Shares the server's caps, and stores each call's cost but never its reply."""

    def __init__(
        self, command: CommandRecord, services: Services, before_call: Callable[[], None]
    ) -> None:
        server = services.settings.server
        self._command = command
        self._database = services.database
        self._before_call = before_call
        self._caps = ledger.Caps(server.daily_dollars, server.runs_per_hour)
        self._rows: dict[ModelCall, int] = {}
        self._reserving: asyncio.Task[ledger.Reservation | None] | None = None

    async def reserve(self, call: ModelCall, least: float, most: float) -> float:
        self._before_call()
        while True:
            row, wanted = self._rows.get(call), (least, most)
            self._reserving = asyncio.create_task(
                self._database.write(ledger.reserve, self._command, call, row, wanted, self._caps)
            )
            if reservation := await asyncio.shield(self._reserving):
                self._rows[call] = reservation.row
                return reservation.dollars
            await asyncio.sleep(SECONDS_BETWEEN_RESERVATION_TRIES)

    async def settle(self, call: ModelCall) -> None:
        await self._database.write(ledger.settle, self._rows[call], replace(call, reply=None))

    async def close(self) -> None:
        """Release what is reserved, even by a transaction that an interruption left running."""
        if self._reserving:
            await asyncio.wait([self._reserving])
            await self._database.write(ledger.close, self._command.id)
