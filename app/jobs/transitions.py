"""The transactions that advance a command. Each does nothing if it has already been done."""

from collections.abc import Callable, Sequence
from datetime import datetime

import sqlalchemy as sa

from app.domain.events import LabelEvent
from app.domain.review import ReviewAction
from app.domain.trigger import Trigger
from app.domain.writes import SplitRevision, WriteScope
from app.errors import Failure
from app.handler_api.outcome import Outcome, Refused, verdict_on
from app.jobs.dispatch import failed_outcome, refusal_reason
from app.jobs.engine import Engine, Job, JobQueue
from app.jobs.label_triggers import why_no_draft
from app.markdown import code_span
from app.store import answers, commands, issue_states, ledger, outbox, plans, repositories
from app.store.records import (
    ALREADY_RAN_CODE,
    STOPPED,
    UNFINISHED,
    Admission,
    CommandRecord,
    PlanState,
    Status,
    Verdict,
    WriteRecord,
    WriteStatus,
)

INTERNAL_ERROR = Failure(
    "internal-error", "Groundplan met an error of its own. The operator's log has the details."
)


NOT_SERVED = Verdict(
    status=Status.REFUSED,
    code="owner-not-served",
    reason="The repository's owner is no longer among GROUNDPLAN_ORGANIZATIONS.",
)


def cancelled_verdict(by: str) -> Verdict:
    reason = f"Cancelled by {code_span(by)}."
    return Verdict(status=Status.CANCELLED, code="cancelled", reason=reason)


def is_queued(admission: Admission) -> bool:
    """Whether it waits for the issue's earlier commands, and so can be cancelled or overtaken."""
    row = admission.policy.command_table.named(admission.command.name)
    return not (row and row.skips_queue)


def is_overtaken(state: PlanState, trigger: Trigger, admission: Admission) -> bool:
    # If the command is refused anyway, report that reason. For a broken policy report "overtaken",
    # so that no outdated label is set.
    has_own_cause = refusal_reason(admission) not in (None, admission.policy_problem)
    return state.was_changed_after(trigger) and is_queued(admission) and not has_own_cause


def overtaken_outcome(record: CommandRecord, admission: Admission) -> Outcome:
    changed = "a newer command has changed the plan since"
    if record.result:  # The handler has already run, so only its failed writes are given up.
        given_up = f"Its failed writes were not tried again: {changed}."
        reason = " ".join([*_work_done(record), given_up])
        return Outcome(verdict_on(Refused("overtaken", reason)))
    reason = f"This command arrived late, and {changed}. If you still want it, give it again."
    return failed_outcome(admission, Refused("overtaken", reason))


def final_verdict(record: CommandRecord, writes: Sequence[WriteRecord]) -> Verdict:
    result = record.result or verdict_on(INTERNAL_ERROR)
    if result.status is not Status.DONE:
        return result
    # Without `--comment` the verdict is the only place that tells of a message in doubt.
    doubts = [each.receipt or "" for each in writes if each.status is WriteStatus.UNCONFIRMED]
    for ending, status, code in (
        (WriteStatus.FAILED, Status.FAILED, "write-failed"),
        (WriteStatus.DROPPED, Status.CANCELLED, "cancelled"),
        (WriteStatus.SKIPPED, Status.DONE, ALREADY_RAN_CODE),
    ):
        if receipts := [write.receipt or "" for write in writes if write.status is ending]:
            reason = " ".join([*_work_done(record, writes), *receipts, *doubts])
            return Verdict(status=status, code=code, reason=reason)
    # A split's result is known only now, and without `--comment` the verdict is its only record.
    splits = [each.receipt or "" for each in writes if isinstance(each.write, SplitRevision)]
    return result.model_copy(update={"reason": " ".join([result.reason, *splits, *doubts])})


def _work_done(record: CommandRecord, writes: Sequence[WriteRecord] = ()) -> list[str]:
    """The handler's summary, unless the command's job was a post that has no receipt."""
    assert record.result
    assert record.admission
    row = record.admission.policy.command_table.named(record.admission.command.name)
    confirmed = {each.write.needs for each in writes if each.status is WriteStatus.CONFIRMED}
    is_unposted = row and WriteScope.COMMENT in row.own_writes - confirmed
    return [] if is_unposted else [record.result.reason]


class CommandTransitions:
    def __init__(self, engine: Engine, github_now: Callable[[], datetime]) -> None:
        self._engine = engine
        self._github_now = github_now

    def admit(
        self, connection: sa.Connection, seen: CommandRecord, admission: Admission
    ) -> set[JobQueue] | Verdict:
        """Returns the queues that have a new job, or the verdict with which the caller ends it."""
        record = _lock_and_reload(connection, seen)
        if record is None or record.status is not Status.RECEIVED:
            return set()
        issue_states.note_command(connection, record.event)
        # Under the issue's lock, so that of two labels added together only one starts a draft.
        if verdict := why_no_draft(connection, record.event):
            return verdict
        # A command that will be refused anyway skips the queue.
        at_once = bool(refusal_reason(admission)) or not is_queued(admission)
        if not record.cancelled_by:  # The App may have been removed since the role was checked.
            repositories.upsert(connection, record.event)
        commands.update(
            connection, record.id, status=Status.WAITING, admission=admission, skips_queue=at_once
        )
        if not at_once and (
            by := commands.later_cancel_author(connection, record.key, after=record.trigger)
        ):
            commands.update(connection, record.id, cancelled_by=by)
        return self._start_next_commands(connection, record)

    def store_outcome(
        self, connection: sa.Connection, seen: CommandRecord, outcome: Outcome
    ) -> None:
        """Store the result and its writes in one transaction, so that neither can be lost."""
        record = _lock_and_reload(connection, seen)
        if record is None or record.result != seen.result:
            return
        if record.cancelled_by:
            outcome = Outcome(cancelled_verdict(record.cancelled_by))
        event = record.event
        if outcome.revision:
            plans.add_revision(connection, event, outcome.revision, self._github_now())
            commands.note_newer_revision(connection, record.key, outcome.revision.number)
        if outcome.state and record.admission:
            _change_state(connection, record, record.admission, outcome.state)
        if outcome.triage:
            plans.set_triage(connection, event, outcome.triage)
        if outcome.check:
            plans.set_pr_check(connection, record.key, outcome.check)
        if outcome.answer:
            answers.add(connection, record, outcome.answer)
        if outcome.verdict.code == STOPPED:
            commands.cancel(connection, record.key, before=record.trigger, by=event.sender)
        outbox.drop_pending(connection, record.id, outcome.verdict.reason)
        outbox.add(connection, record, outcome.writes)
        ledger.close(connection, record.id)
        result = _with_stage(outcome.verdict, record.stage)
        commands.update(connection, record.id, result=result, stage="publish")

    def end(
        self, connection: sa.Connection, seen: CommandRecord, verdict: Verdict
    ) -> set[JobQueue]:
        record = _lock_and_reload(connection, seen)
        if record is None:
            return set()
        if verdict.status is Status.REFUSED:
            outbox.drop_pending(connection, record.id, verdict.reason)
        if verdict.status is Status.IGNORED and isinstance(record.event, LabelEvent):
            commands.update(connection, record.id, event=_without_issue_text(record.event))
        ledger.close(connection, record.id)
        commands.end(connection, record.id, _with_stage(verdict, record.stage or "admit"))
        return self._start_next_commands(connection, record)

    def _start_next_commands(
        self, connection: sa.Connection, record: CommandRecord
    ) -> set[JobQueue]:
        """Returns the queues that have a new job."""
        queues = set()
        for due in commands.start_next(connection, record.key):
            queues.add(queue := JobQueue.REPLIES if due.skips_queue else JobQueue.RUNS)
            self._engine.enqueue(connection, queue, Job(due.id, due.attempt), due.installation_id)
        return queues


def _change_state(
    connection: sa.Connection, record: CommandRecord, admission: Admission, new: PlanState
) -> None:
    trigger = record.trigger
    action = ReviewAction(command=admission.command.name, by=record.event.sender, at=trigger.at)
    cause = {
        "changed_by": trigger.id,
        "changed_at": trigger.at,
        "policy": admission.policy,
        "voided": plans.state(connection, record.key).voided_after(new, action),
    }
    plans.set_state(connection, record.event, new.model_copy(update=cause))


def _lock_and_reload(connection: sa.Connection, seen: CommandRecord) -> CommandRecord | None:
    """Lock the command's issue and read the command again. None if this attempt has ended."""
    plans.lock(connection, seen.event)
    record = commands.get(connection, seen.id)
    is_current = record and record.attempt == seen.attempt and record.status in UNFINISHED
    return record if is_current else None


def _without_issue_text(event: LabelEvent) -> LabelEvent:
    """Every added label is stored, even where nobody has ever asked Groundplan to read an issue."""
    return event.model_copy(update={"issue": event.issue.model_copy(update={"body": ""})})


def _with_stage(verdict: Verdict, stage: str | None) -> Verdict:
    needs_stage = verdict.status is Status.FAILED and verdict.stage is None
    return verdict.model_copy(update={"stage": stage or "start"}) if needs_stage else verdict
