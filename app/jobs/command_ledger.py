"""One command's side of the stored ledger: the server's caps, and replies that survive a crash."""

from collections.abc import Awaitable, Callable

import tenacity

from app.domain.model_calls import Cost, ModelCall, Usage
from app.jobs.services import Services
from app.llm.budget import Ledger
from app.store import ledger
from app.store.database import Unreachable
from app.store.records import CommandRecord

TRIES_TO_STORE_A_REPLY = 120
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
        reservation = await self._wait_for_reservation(call, least, most)
        assert reservation
        self._rows[call] = reservation.row
        return reservation.dollars

    async def settle(self, call: ModelCall) -> None:
        self._count(call)
        await self._store_reply(call)

    @tenacity.retry(
        retry=tenacity.retry_if_result(lambda reservation: reservation is None),
        wait=tenacity.wait_fixed(SECONDS_BETWEEN_RESERVATION_TRIES),
    )
    async def _wait_for_reservation(
        self, call: ModelCall, least: float, most: float
    ) -> ledger.Reservation | None:
        await self._services.engine.require_job_ownership()
        server = self._services.settings.server
        caps = ledger.Caps(server.daily_dollars, server.runs_per_hour)
        return await self._database.write(
            ledger.reserve, self._command, call, self._rows.get(call), (least, most), caps
        )

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(Unreachable),
        wait=tenacity.wait_fixed(1),
        stop=tenacity.stop_after_attempt(TRIES_TO_STORE_A_REPLY),
        reraise=True,
    )
    async def _store_reply(self, call: ModelCall) -> None:
        """Waits out a database outage, because the reply has already been paid for."""
        await self._database.write(ledger.settle, self._rows[call], call)

    def _count(self, call: ModelCall) -> None:
        before = self._counted.get(call, Cost())
        added = Usage(**{kind: total - getattr(before.usage, kind) for kind, total in call.usage})
        self._services.metrics.count_call(added, call.dollars - before.dollars)
        self._counted[call] = Cost(usage=call.usage, dollars=call.dollars)
