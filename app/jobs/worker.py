"""The steps of a job: admit, then decide and publish. Each may be cut short and run again."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

import tenacity

from app.config.policy.model import Policy
from app.errors import Failure
from app.github.discussion import ThreadLoader
from app.github.errors import Unavailable
from app.handler_api.outcome import Outcome, verdict_on
from app.jobs.admission import AdmissionControl
from app.jobs.cancellation import Cancellations
from app.jobs.context import context_of
from app.jobs.dispatch import failed_outcome, handle, refusal_reason
from app.jobs.engine import Job, Lane, Step, TakenOver
from app.jobs.log_context import about
from app.jobs.metrics import StageTimer
from app.jobs.services import Services
from app.jobs.transitions import (
    INTERNAL_ERROR,
    CommandTransitions,
    after_writes,
    cancelled,
    is_overtaken,
    overtaken,
)
from app.publishing.issue_writer import PublishingServices
from app.publishing.publisher import publish
from app.publishing.reactions import Reactions
from app.store import commands, plans
from app.store.database import Unreachable
from app.store.records import (
    UNFINISHED,
    Admission,
    CommandRecord,
    Status,
    Verdict,
)

logger = logging.getLogger(__name__)

# Each round of tries takes half a minute. Meanwhile the command keeps its place in the line.
ADMISSION_ROUNDS = 20


class Worker:
    def __init__(self, services: Services) -> None:
        self.cancellations = Cancellations(services.database)
        self._publishing = PublishingServices(
            database=services.database,
            github=services.github,
            page_url=services.settings.page_url,
            require_job_ownership=services.engine.require_job_ownership,
            count_write=services.metrics.count_write,
        )
        self.reactions = Reactions(self._publishing, enabled=services.settings.server.reactions)
        self._services = services
        self._database = services.database
        self._gate = AdmissionControl(services.github, self._last_valid_policy)
        self._discussions = ThreadLoader()
        self._progress = CommandTransitions(services.engine, services.github.clock.now)
        self._busy: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def steps(self) -> Mapping[Lane, Sequence[Step]]:
        run = (self.decide, self.publish)
        return {Lane.ADMISSIONS: (self.admit,), Lane.RUNS: run, Lane.REPLIES: run}

    async def admit(self, job: Job) -> None:
        accepted = None
        async with self._working_on(job) as record:
            if record and record.status is Status.RECEIVED:
                accepted = await self._admit(record)
        if accepted:
            self.reactions.show_status(accepted)

    async def decide(self, job: Job) -> None:
        async with self._working_on(job) as record:
            if record and record.admission and record.status in UNFINISHED:
                outcome = await self._outcome(record, record.admission)
                if outcome:
                    # After a long pause the outcome may be a time-out that no other node has met.
                    await self._services.engine.require_job_ownership()
                    await self._database.write(self._progress.conclude, record, outcome)
                    await self.cancellations.check()

    async def publish(self, job: Job) -> None:
        async with self._working_on(job) as record:
            if record and record.status in UNFINISHED:
                writes = await publish(self._publishing, record)
                await self._end(record, after_writes(record, writes))
        if ended := await self._current(job):
            self.reactions.show_status(ended)

    async def _admit(self, record: CommandRecord) -> CommandRecord | None:
        """The command, if it is going to run."""
        try:
            decision = await self._decide_admission(record)
        except Failure as failure:
            decision = verdict_on(failure)
        if isinstance(decision, Verdict):
            await self._end(record, decision)
            return None
        lanes = await self._database.write(self._progress.admit, record, decision)
        self._services.engine.wake(*lanes)
        return (
            None if refusal_reason(decision) else record.model_copy(update={"admission": decision})
        )

    async def _last_valid_policy(self, repository_id: int) -> Policy | None:
        return await self._database.read(commands.last_valid_policy, repository_id)

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(Unavailable),
        stop=tenacity.stop_after_attempt(ADMISSION_ROUNDS),
        reraise=True,
    )
    async def _decide_admission(self, record: CommandRecord) -> Admission | Verdict:
        """Waits out an outage, because no failure may be posted until the role is known."""
        return await self._gate.admit(record.event, repeated=record.attempt > 1)

    async def _outcome(self, record: CommandRecord, admission: Admission) -> Outcome | None:
        """None where the stored result stands."""
        if record.result and record.result.status is not Status.DONE:
            return None
        state = await self._database.read(plans.state, record.key)
        if is_overtaken(state, record.id, admission):
            return overtaken(record, admission)
        if record.result:
            return None
        stopped = Outcome(cancelled(record.cancelled_by or ""))
        if record.cancelled_by:
            return stopped
        timer = StageTimer(self._services.metrics)
        context = context_of(self._services, self._discussions, record, admission, state, timer)
        try:
            return await self.cancellations.unless_cancelled(record.id, handle(context)) or stopped
        except (TakenOver, *Unreachable):
            raise
        except Exception:
            logger.exception("The command's handler failed")
            return failed_outcome(admission, INTERNAL_ERROR)
        finally:
            timer.begin(None)

    async def _end(self, record: CommandRecord, verdict: Verdict) -> None:
        lanes = await self._database.write(self._progress.end, record, verdict)
        self._services.engine.wake(*lanes)
        self._services.metrics.commands.labels(verdict.status).inc()
        logger.info("Command %s (%s): %s", verdict.status, verdict.code, verdict.reason)

    async def _current(self, job: Job) -> CommandRecord | None:
        record = await self._database.read(commands.get, job.command_id)
        return record if record and record.attempt == job.attempt else None

    @asynccontextmanager
    async def _working_on(self, job: Job) -> AsyncIterator[CommandRecord | None]:
        """A command that hits a fault of ours must still end, or its issue would wait for ever."""
        # A node that was paused may be handed its own job again while it still runs it.
        async with self._busy.setdefault(job.command_id, asyncio.Lock()):
            record = await self._current(job)
            with about(record.event) if record else nullcontext():
                try:
                    yield record
                except (TakenOver, *Unreachable):
                    raise
                except Exception:
                    logger.exception("The job failed")
                    if record:
                        await self._end(record, verdict_on(INTERNAL_ERROR))
