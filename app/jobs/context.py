"""Builds what a handler is given: read-only access, the issue's history, and a model budget."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import tenacity

from app.codesearch.workspace import Workspace
from app.domain.github import Thread
from app.domain.model_calls import Cost, ModelCall, Usage
from app.github.reader import ReadLog
from app.github.threads import ThreadLoader, ThreadReader
from app.handler_api.context import CommandContext, PlanningServices
from app.jobs.deadline import Deadline
from app.jobs.images import image_source_for
from app.jobs.metrics import StageTimer
from app.jobs.services import Services
from app.llm.budget import Budget, Ledger
from app.llm.connect import prices_for
from app.llm.limits import Limits
from app.store import commands, ledger
from app.store.database import Unreachable
from app.store.history import History
from app.store.records import Admission, CommandRecord, PlanState

TRIES_TO_STORE_A_REPLY = 120
SECONDS_BETWEEN_RESERVATION_TRIES = 0.25


def limits_of(services: Services, admission: Admission) -> Limits:
    return admission.policy.limits.lower(Limits.of(services.settings.model))


def build_context(
    services: Services,
    threads: ThreadLoader,
    record: CommandRecord,
    admission: Admission,
    state: PlanState,
    timer: StageTimer,
    deadline: Deadline,
) -> CommandContext:
    settings, database, event = services.settings, services.database, record.event
    repository = event.repository
    # A command in a public repository never gets a token for a private one, whatever the settings.
    also = settings.model.readable_repositories if repository.private else ()
    reader = services.github.reader(event.installation_id, repository.id, also=also)

    @asynccontextmanager
    async def open_workspace(commit: str) -> AsyncIterator[Workspace]:
        await report_stage("fetch")
        async with services.workspaces.remote(
            repository.id,
            settings.github.git_url(repository.full_name),
            await services.github.git_token(event.installation_id, repository.id),
            branch=repository.default_branch,
            commit=commit,
            hidden=admission.policy.hidden_paths,
        ) as workspace:
            workspace.recorder = log
            yield workspace

    thread, thread_reader = record.thread, ThreadReader(services.github, event)

    async def read_thread() -> Thread:
        nonlocal thread
        if thread is None:
            thread = await threads.read(reader, thread_reader, event)
            await database.write(commands.update, record.id, thread=thread)
        return thread

    log = ReadLog(record.reads or {})
    kept = len(log.reads)

    async def before_model_call() -> None:
        nonlocal kept
        deadline.allow_wrap_up()
        if len(reads := dict(log.reads)) > kept:
            await database.write(commands.update, record.id, reads=reads)
            kept = len(reads)

    async def report_stage(stage: str) -> None:
        timer.begin(stage)
        await database.write(commands.update, record.id, stage=stage)

    ledger = CommandLedger(record, services, before_model_call)
    planning = PlanningServices(
        model=services.model,
        budget=Budget(limits_of(services, admission), prices_for(settings.model), ledger),
        image_source=image_source_for(services, event, log),
        open_workspace=open_workspace,
        read_thread=read_thread,
        report_stage=report_stage,
    )
    return CommandContext(
        record,
        admission,
        state,
        History(database, record.key),
        reader.with_read_log(log),
        thread_reader,
        planning,
    )


class CommandLedger(Ledger):
    """Applies the server's caps to one command's model calls, and stores their replies."""

    def __init__(
        self,
        command: CommandRecord,
        services: Services,
        before_call: Callable[[], Awaitable[None]],
    ) -> None:
        """`before_call` must store a request's inputs, so that a resumed run can rebuild it."""
        self._command = command
        self._services = services
        self._database = services.database
        self._before_call = before_call
        self._rows: dict[ModelCall, int] = {}
        self._counted: dict[ModelCall, Cost] = {}
        """The cost of each call that has been added to the metrics so far."""

    async def earlier_calls(self) -> list[ModelCall]:
        return await self._database.write(ledger.resume, self._command)

    async def reserve(self, call: ModelCall, least: float, most: float) -> float:
        await self._before_call()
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
