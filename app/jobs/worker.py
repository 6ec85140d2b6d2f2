"""The steps of a job: admit, then decide and publish. Each is safe to interrupt and run again.

DBOS stores the names of these three methods, so they must not change.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from weakref import WeakValueDictionary

import tenacity

from app.config.policy.model import Policy
from app.domain.events import LabelEvent
from app.errors import Failure
from app.github.errors import Unavailable
from app.github.threads import ThreadLoader
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, verdict_on
from app.jobs.admission import AdmissionControl
from app.jobs.cancellations import Cancellations
from app.jobs.context import build_context, limits_of
from app.jobs.deadline import Deadline
from app.jobs.dispatch import failed_outcome, handle, handle_again, refusal_reason
from app.jobs.engine import Job, JobQueue, JobStep, TakenOver
from app.jobs.label_triggers import why_no_draft
from app.jobs.log_context import log_delivery
from app.jobs.metrics import StageTimer
from app.jobs.services import Services
from app.jobs.transitions import (
    INTERNAL_ERROR,
    NOT_SERVED,
    CommandTransitions,
    cancelled_verdict,
    final_verdict,
    is_overtaken,
    is_queued,
    overtaken_outcome,
)
from app.jobs.uptime import Uptime
from app.publishing.earlier_run import find_earlier_run
from app.publishing.issue_writer import PublishingServices
from app.publishing.publisher import publish
from app.publishing.reactions import Reactions
from app.store import commands, plans
from app.store.database import Unreachable
from app.store.records import (
    ALREADY_RAN_CODE,
    UNFINISHED,
    Admission,
    CommandRecord,
    Status,
    Verdict,
)
from app.store.tables import utc_now

logger = logging.getLogger(__name__)


# One round of retries takes half a minute. Meanwhile the command keeps its place in the queue.
ADMISSION_ROUNDS = 20
_NO_REACTION = (ALREADY_RAN_CODE, NOT_SERVED.code)
# A short deadline must not silence `/plan-status`, which is how people learn of it.
SHORTEST_REPLY_DEADLINE_SECONDS = 60
LONGEST_WAIT_FOR_ADMISSIONS_SECONDS = 3


class Worker:
    def __init__(self, services: Services) -> None:
        self.cancellations = Cancellations(services.database)
        self._uptime = Uptime(services.github.clock)
        self._started_at = utc_now()
        self._publishing = PublishingServices(
            database=services.database,
            github=services.github,
            notify_settings=services.settings.notify,
            page_url=services.settings.page_url,
            require_job_ownership=services.engine.require_job_ownership,
            count_write=services.metrics.count_write,
            started_after=self._uptime.began_after,
        )
        self.reactions = Reactions(self._publishing, enabled=services.settings.server.reactions)
        self._services = services
        self._database = services.database
        self._admission = AdmissionControl(
            services.github, self._last_valid_policy, services.settings.notify
        )
        self._threads = ThreadLoader()
        self._transitions = CommandTransitions(services.engine, services.github.clock.now)
        self._command_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._just_decided: set[Job] = set()
        """Jobs between their two steps. Any other job that comes to publish has been resumed."""

    @property
    def steps(self) -> Mapping[JobQueue, Sequence[JobStep]]:
        run = (self.decide, self.publish)
        return {JobQueue.ADMISSIONS: (self.admit,), JobQueue.RUNS: run, JobQueue.REPLIES: run}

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
                outcome = await self._run_handler(record, record.admission)
                if outcome:
                    # After a long pause the outcome may be a false time-out, and the job may have
                    # been taken over.
                    await self._services.engine.require_job_ownership()
                    await self._database.write(self._transitions.store_outcome, record, outcome)
                    self._just_decided.add(job)
                    await self.cancellations.check()

    async def publish(self, job: Job) -> None:
        is_resumed = job not in self._just_decided
        self._just_decided.discard(job)
        async with self._working_on(job) as record:
            if record and record.status in UNFINISHED:
                writes = await publish(self._publishing, record, is_resumed=is_resumed)
                await self._end(record, final_verdict(record, writes))
        ended = await self._read_command(job)
        if ended and not (ended.verdict and ended.verdict.code in _NO_REACTION):
            self.reactions.show_status(ended)

    async def _admit(self, record: CommandRecord) -> CommandRecord | None:
        """Returns the admitted command, or None if it will not run."""
        try:
            decision = await self._decide_admission(record)
        except Failure as failure:
            decision = verdict_on(failure)
        if isinstance(decision, Verdict):
            await self._end(record, decision)
            return None
        admitted = await self._database.write(self._transitions.admit, record, decision)
        if isinstance(admitted, Verdict):
            await self._end(record, admitted)
            return None
        self._services.engine.wake(*admitted)
        if refusal_reason(decision):
            return None
        return record.model_copy(update={"admission": decision})

    async def _last_valid_policy(self, repository_id: int) -> Policy | None:
        return await self._database.read(commands.last_valid_policy, repository_id)

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(Unavailable),
        stop=tenacity.stop_after_attempt(ADMISSION_ROUNDS),
        reraise=True,
    )
    async def _decide_admission(self, record: CommandRecord) -> Admission | Verdict:
        """Waits out an outage, because no failure may be posted until the role is known."""
        return await self._admission.admit(record.event, repeated=record.attempt > 1)

    async def _run_handler(self, record: CommandRecord, admission: Admission) -> Outcome | None:
        """None if a result is already stored and still applies."""
        if record.result and record.result.status is not Status.DONE:
            return None
        if not is_queued(admission):
            await self._wait_for_earlier_admissions(record)
        state = await self._database.read(plans.state, record.key)
        if record.result:
            overtaken = is_overtaken(state, record.trigger, admission)
            return overtaken_outcome(record, admission) if overtaken else None
        stopped = Outcome(cancelled_verdict(record.cancelled_by or ""))
        if record.cancelled_by:
            return stopped
        if verdict := await self._why_draft_is_needless(record):
            return Outcome(verdict)
        services = self._services
        timer, deadline = StageTimer(services.metrics), self._deadline(admission)
        context = build_context(services, self._threads, record, admission, state, timer, deadline)
        try:
            work = self._handle_once(context, deadline)
            return await self.cancellations.run_unless_cancelled(record.id, work) or stopped
        except (TakenOver, *Unreachable):
            raise
        except Exception:
            logger.exception("The command's handler failed")
            return failed_outcome(admission, INTERNAL_ERROR)
        finally:
            timer.begin(None)

    async def _why_draft_is_needless(self, record: CommandRecord) -> Verdict | None:
        """Checked again when a label's turn comes. A run that has begun is finished."""
        if record.stage or not isinstance(record.event, LabelEvent):
            return None
        return await self._database.read(why_no_draft, record.event)

    @tenacity.retry(
        retry=tenacity.retry_if_result(bool),
        wait=tenacity.wait_fixed(0.05),
        stop=tenacity.stop_after_delay(LONGEST_WAIT_FOR_ADMISSIONS_SECONDS),
        retry_error_callback=lambda _: True,
    )
    async def _wait_for_earlier_admissions(self, record: CommandRecord) -> bool:
        """A status or a cancel should name a command from just before it, but not hang with it."""
        return await self._database.read(commands.has_unadmitted, record.key, before=record.trigger)

    def _deadline(self, admission: Admission) -> Deadline:
        least = 0 if is_queued(admission) else SHORTEST_REPLY_DEADLINE_SECONDS
        return Deadline(max(least, limits_of(self._services, admission).deadline_seconds))

    async def _handle_once(self, context: CommandContext, deadline: Deadline) -> Outcome:
        record, admission = context.record, context.admission
        may_have_run = admission.grant.permitted and (
            record.received_at < self._started_at or self._uptime.is_late(record.trigger)
        )
        try:
            async with deadline.enforced():
                run = may_have_run and await find_earlier_run(
                    context.thread, self._database, record
                )
                if is_overtaken(context.state, record.trigger, admission):
                    outcome = overtaken_outcome(record, admission)
                    return replace(outcome, writes=()) if run else outcome
                return await (handle_again(context, run) if run else handle(context))
        except Failure as failure:
            return failed_outcome(admission, failure)

    async def _end(self, record: CommandRecord, verdict: Verdict) -> None:
        queues = await self._database.write(self._transitions.end, record, verdict)
        self._services.engine.wake(*queues)
        self._services.metrics.commands.labels(verdict.status).inc()
        logger.info("Command %s (%s): %s", verdict.status, verdict.code, verdict.reason)

    async def _unless_unserved(self, record: CommandRecord | None) -> CommandRecord | None:
        """Ends a command whose owner the operator has stopped serving since it was stored."""
        if record is None or record.status not in UNFINISHED:
            return record
        if self._services.settings.server.serves(record.event.repository.full_name):
            return record
        await self._end(record, NOT_SERVED)
        return None

    async def _read_command(self, job: Job) -> CommandRecord | None:
        record = await self._database.read(commands.get, job.command_id)
        return record if record and record.attempt == job.attempt else None

    @asynccontextmanager
    async def _working_on(self, job: Job) -> AsyncIterator[CommandRecord | None]:
        """Ends the command after an unexpected error, or its issue's queue would never move."""
        # A node that was paused may be given a job that it is still running.
        async with self._command_locks.setdefault(job.command_id, asyncio.Lock()):
            record = await self._read_command(job)
            with log_delivery(record.event) if record else nullcontext():
                record = await self._unless_unserved(record)
                try:
                    yield record
                except (TakenOver, *Unreachable):
                    raise
                except Exception:
                    logger.exception("The job failed")
                    if record:
                        await self._end(record, verdict_on(INTERNAL_ERROR))
