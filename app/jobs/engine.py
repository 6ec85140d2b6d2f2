"""Durable job queues. This is the only module that imports DBOS.

A job holds only a command's id and attempt. Each step reads what it needs from the store and is
safe to run twice, so DBOS stores no text and no token. Stored jobs outlive upgrades: never rename a
queue, workflow or step, and add a step only behind `DBOS.patch_async`.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, StepOptions

from app.config.server_settings import ServerSettings
from app.store.database import Database, Unreachable

APPLICATION = "groundplan"
# By default DBOS would take a hash of the code, and strand every stored job at each upgrade.
VERSION = "1"
# A job that waits for GitHub keeps its slot but costs only memory, so there is room for many.
QUICK_JOBS_AT_ONCE = 512
QUICK_JOBS_PER_INSTALLATION = 4
PRUNED_AT_ONCE = 200
BURST_SECONDS = 0.2
LONGEST_ADMISSION_DELAY_SECONDS = 2

_RETRY_DURING_DATABASE_OUTAGE: StepOptions = {
    "retries_allowed": True,
    "should_retry": lambda error: isinstance(error, Unreachable),
    "max_attempts": 20_000,
    "max_interval_seconds": 5,
}


class JobQueue(StrEnum):
    """Each queue is partitioned by installation, so a busy or throttled one delays no other."""

    ADMISSIONS = "admissions"
    RUNS = "runs"
    REPLIES = "replies"
    """For commands that never wait behind a run."""


@dataclass(frozen=True)
class Job:
    command_id: int
    attempt: int

    def workflow_id(self, queue: JobQueue) -> str:
        return f"{queue}-{self.command_id:020}-{self.attempt}"

    @classmethod
    def from_workflow_id(cls, workflow_id: str) -> "Job":
        command_id, _, attempt = workflow_id.partition("-")[2].rpartition("-")
        return cls(int(command_id), int(attempt))


class TakenOver(Exception):
    """Another node has taken over this job."""


JobStep = Callable[[Job], Awaitable[None]]


def _runs_per_installation(settings: ServerSettings) -> int:
    """Whatever the settings, a quarter of a node's slots stays free for other installations."""
    return min(settings.installation_runs_at_once, max(1, settings.runs_at_once * 3 // 4))


class Engine:
    def __init__(self, database: Database, settings: ServerSettings, node_id: str) -> None:
        self.node_id = node_id
        self._database = database
        self._settings = settings
        self._url = database.url.render_as_string(hide_password=False)
        self._client = DBOSClient(
            system_database_engine=database.engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            lazy=True,
        )
        self._working: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self._burst_until = 0.0
        self._workflows: set[asyncio.Task[Any]] = set()

    def enqueue(
        self, connection: sa.Connection, queue: JobQueue, job: Job, installation: int
    ) -> None:
        """Add the job in the caller's transaction. Call `wake` after the commit."""
        self._client.enqueue_in_transaction(
            connection,
            {
                "workflow_name": queue.value,
                "queue_name": queue.value,
                "workflow_id": job.workflow_id(queue),
                "queue_partition_key": str(installation),
                "app_version": VERSION,
            },
            job.command_id,
            job.attempt,
        )

    def wake(self, *queues: JobQueue) -> None:
        """Start new jobs now, without waiting for the next poll."""
        for queue in () if self._stopping else queues:
            DBOS.wake_queue(queue.value)

    def delay_admissions(self) -> None:
        """Pause admissions briefly during a burst, because deliveries have a deadline."""
        self._burst_until = time.monotonic() + BURST_SECONDS

    async def require_job_ownership(self) -> None:
        """Raise if another node has taken over the current job, as it may after any pause."""
        status = await DBOS.get_workflow_status_async(DBOS.workflow_id or "")
        if not (status and status.status == "PENDING" and status.executor_id == self.node_id):
            raise TakenOver

    async def take_over(self, node_ids: list[str]) -> list[Job]:
        recovered = await DBOS.recover_workflows_async(node_ids)
        self.wake(*JobQueue)
        return [Job.from_workflow_id(handle.get_workflow_id()) for handle in recovered]

    async def prune(self, before: datetime) -> None:
        while finished := await DBOS.list_workflows_async(
            status=["SUCCESS", "ERROR"],
            end_time=before.isoformat(),
            limit=PRUNED_AT_ONCE,
            load_input=False,
            load_output=False,
        ):
            await DBOS.delete_workflows_async([job.workflow_id for job in finished])

    @asynccontextmanager
    async def run_workers(self, steps: Mapping[JobQueue, Sequence[JobStep]]) -> AsyncIterator[None]:
        try:
            self._launch(steps)
            yield
        finally:
            await self._stop()

    def _launch(self, steps: Mapping[JobQueue, Sequence[JobStep]]) -> None:
        DBOS(
            config={
                "name": APPLICATION,
                "application_version": VERSION,
                "executor_id": self.node_id,
                "system_database_url": self._url,
                "serializer": DBOSPortableJSONSerializer(),
                "enable_otlp": False,
                "use_listen_notify": False,
                # Stopping waits for the next poll. With nothing to listen for, a poll is no query.
                "notification_listener_polling_interval_sec": 0.05,
                "sys_db_pool_size": 8,
                # A node that is paused in mid-transaction must not keep its locks.
                "sys_db_idle_transaction_timeout_sec": 15,
                "log_level": "WARNING",
            }
        )
        DBOS.logger.handlers.clear()
        DBOS.logger.propagate = True
        for queue in JobQueue:
            DBOS.workflow(name=queue.value, max_recovery_attempts=None)(
                self._workflow(queue, steps[queue])
            )
        # Called on the event loop, so that DBOS runs the workflows on it too.
        DBOS.launch()
        self.wake(*JobQueue)

    async def prepare(self) -> None:
        """Create DBOS's tables and the queues. Call this before launch, so that they are polled."""
        logging.getLogger("dbos").setLevel(logging.WARNING)
        await asyncio.to_thread(DBOS.migrate, self._url)
        for queue in JobQueue:
            runs = queue is JobQueue.RUNS
            await self._client.register_queue_async(
                queue.value,
                worker_concurrency=self._settings.runs_at_once if runs else QUICK_JOBS_AT_ONCE,
                partition_worker_concurrency=(
                    _runs_per_installation(self._settings) if runs else QUICK_JOBS_PER_INSTALLATION
                ),
                on_conflict="always_update",
            )

    def _workflow(
        self, queue: JobQueue, steps: Sequence[JobStep]
    ) -> Callable[[int, int], Awaitable[None]]:
        async def workflow(command_id: int, attempt: int) -> None:
            task = asyncio.current_task()
            assert task
            self._workflows.add(task)
            task.add_done_callback(self._workflows.discard)
            # DBOS frees the job's slot only after this function has returned.
            task.add_done_callback(lambda _: self.wake(queue))
            if queue is JobQueue.ADMISSIONS:
                await self._wait_out_burst()
            if self._stopping:
                await asyncio.Future()  # Leave the job for the next start or another node.
            self._working.add(task)
            task.add_done_callback(self._working.discard)
            for step in steps:
                options: StepOptions = {"name": step.__name__, **_RETRY_DURING_DATABASE_OUTAGE}
                await DBOS.run_step_async(options, step, Job(command_id, attempt))

        return workflow

    async def _wait_out_burst(self) -> None:
        latest = time.monotonic() + LONGEST_ADMISSION_DELAY_SECONDS
        while (left := min(self._burst_until, latest) - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)

    async def _stop(self) -> None:
        """Give running jobs time to finish. Those that do not are resumed at the next start."""
        self._stopping = True
        if self._working:
            await asyncio.wait(self._working, timeout=self._settings.drain_seconds)
        await self._cancel_workflows()
        with ThreadPoolExecutor(1) as thread:
            await asyncio.wrap_future(thread.submit(DBOS.destroy, destroy_registry=True))
        await self._cancel_workflows()
        # DBOS made its thread pool the loop's default executor, and has now closed it.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())

    async def _cancel_workflows(self) -> None:
        for task in self._workflows:
            task.cancel()
        await asyncio.gather(*self._workflows, return_exceptions=True)
