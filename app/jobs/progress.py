"""The transactions that move a command on. Each does nothing if it has been done before."""

from collections.abc import Callable
from datetime import datetime

import sqlalchemy as sa

from app.handlers.dispatch import obstacle
from app.handlers.outcome import Outcome
from app.jobs.endings import cancelled, waits_its_turn
from app.jobs.engine import Engine, Job, Lane
from app.store import commands, comparisons, ledger, outbox, plans, repositories
from app.store.records import STOPPED, UNFINISHED, Admission, CommandRecord, Status, Verdict


class Progress:
    def __init__(self, engine: Engine, github_now: Callable[[], datetime]) -> None:
        self._engine = engine
        self._github_now = github_now

    def admit(
        self, connection: sa.Connection, seen: CommandRecord, admission: Admission
    ) -> set[Lane]:
        record = _locked(connection, seen)
        if record is None or record.status is not Status.RECEIVED:
            return set()
        # What is bound to be refused need not wait to hear it.
        at_once = bool(obstacle(admission)) or not waits_its_turn(admission)
        if not record.cancelled_by:  # The App may have been removed since the role was checked.
            repositories.remember(connection, record.event)
        commands.update(
            connection, record.id, status=Status.WAITING, admission=admission, skips_queue=at_once
        )
        if not at_once and (by := commands.canceller(connection, record.key, after=record.id)):
            commands.update(connection, record.id, cancelled_by=by)
        return self._start_what_is_due(connection, record)

    def conclude(self, connection: sa.Connection, seen: CommandRecord, outcome: Outcome) -> None:
        """Store the result together with the writes that it calls for, so neither can be lost."""
        record = _locked(connection, seen)
        if record is None or record.result != seen.result:
            return
        if record.cancelled_by:
            outcome = Outcome(cancelled(record.cancelled_by))
        event = record.event
        if outcome.revision:
            plans.add_revision(connection, event, outcome.revision, self._github_now())
        if outcome.state and record.admission:
            cause = {"changed_by": record.id, "policy": record.admission.policy}
            plans.set_state(connection, event, outcome.state.model_copy(update=cause))
        if outcome.triage:
            plans.set_triage(connection, record.key, outcome.triage)
        if outcome.comparison:
            comparisons.keep(connection, record.key, outcome.comparison)
        if outcome.verdict.code == STOPPED:
            commands.cancel(connection, record.key, before=record.id, by=event.sender)
        outbox.drop_pending(connection, record.id, outcome.verdict.reason)
        outbox.add(connection, record, outcome.effects)
        ledger.close(connection, record.id)
        result = _placed(outcome.verdict, record.stage)
        commands.update(connection, record.id, result=result, stage="publish")

    def end(self, connection: sa.Connection, seen: CommandRecord, verdict: Verdict) -> set[Lane]:
        record = _locked(connection, seen)
        if record is None:
            return set()
        ledger.close(connection, record.id)
        commands.end(connection, record.id, _placed(verdict, record.stage or "admit"))
        return self._start_what_is_due(connection, record)

    def _start_what_is_due(self, connection: sa.Connection, record: CommandRecord) -> set[Lane]:
        """Returns the lanes that have a new job."""
        lanes = set()
        for due in commands.take_turns(connection, record.key):
            lanes.add(lane := Lane.REPLIES if due.skips_queue else Lane.RUNS)
            self._engine.enqueue(connection, lane, Job(due.id, due.attempt), due.installation_id)
        return lanes


def _locked(connection: sa.Connection, seen: CommandRecord) -> CommandRecord | None:
    """The command as it is now, under its issue's lock; None if that attempt is over."""
    plans.lock(connection, seen.event)
    record = commands.get(connection, seen.id)
    is_current = record and record.attempt == seen.attempt and record.status in UNFINISHED
    return record if is_current else None


def _placed(verdict: Verdict, stage: str | None) -> Verdict:
    is_unplaced_failure = verdict.status is Status.FAILED and verdict.stage is None
    return (
        verdict.model_copy(update={"stage": stage or "start"}) if is_unplaced_failure else verdict
    )
