"""Fitting out one command with read-only access, a budget and its place in the store."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.codesearch.workspace import Workspace
from app.domain.github import Thread
from app.github.discussion import ThreadLoader
from app.github.read_log import ReadLog
from app.handler_api.context import CommandContext, PlanningServices
from app.jobs.command_ledger import CommandLedger
from app.jobs.metrics import StageTimer
from app.jobs.services import Services
from app.llm.budget import Budget
from app.llm.connect import prices_for
from app.llm.limits import Limits
from app.store import commands
from app.store.history import History
from app.store.records import Admission, CommandRecord, PlanState


def context_of(
    services: Services,
    discussions: ThreadLoader,
    record: CommandRecord,
    admission: Admission,
    state: PlanState,
    timer: StageTimer,
) -> CommandContext:
    settings, database, event = services.settings, services.database, record.event
    repository = event.repository
    # A public repository is given no token for a private one, whatever the operator lists.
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
            yield workspace

    thread = record.thread

    async def read_thread() -> Thread:
        nonlocal thread
        if thread is None:
            thread = await discussions.read(reader, event, leave_out=await services.github.login())
            await database.write(commands.update, record.id, thread=thread)
        return thread

    log = ReadLog(record.reads or {})
    kept = len(log.reads)

    async def keep_reads() -> None:
        nonlocal kept
        if len(reads := dict(log.reads)) > kept:
            await database.write(commands.update, record.id, reads=reads)
            kept = len(reads)

    async def report_stage(stage: str) -> None:
        timer.begin(stage)
        await database.write(commands.update, record.id, stage=stage)

    limits = admission.policy.limits.lower(Limits.of(settings.model))
    ledger = CommandLedger(record, services, keep_reads)
    workbench = PlanningServices(
        model=services.model,
        budget=Budget(limits, prices_for(settings.model), ledger),
        open_workspace=open_workspace,
        read_thread=read_thread,
        report_stage=report_stage,
    )
    return CommandContext(
        record, admission, state, History(database, record.key), reader.keeping(log), workbench
    )
