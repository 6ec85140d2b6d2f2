"""Queries on commands, from their delivery until they end."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from app.config.policy.model import Policy
from app.domain.events import CommandEvent
from app.domain.trigger import Trigger
from app.store import outbox
from app.store.database import insert
from app.store.records import STOPPED, UNFINISHED, CommandRecord, IssueKey, Status, Verdict
from app.store.tables import commands, on_issue, utc_now

_ADMISSIONS_SEARCHED = 200
RECORDS = sa.select(*(commands.c[field] for field in CommandRecord.model_fields))
OLDEST_FIRST = commands.c.triggered_at, commands.c.id
NEWEST_FIRST = tuple(map(sa.desc, OLDEST_FIRST))
# These two run often, and building them costs more than running them.
_BY_ID = RECORDS.where(commands.c.id == sa.bindparam("command_id"))
_UPDATE = commands.update().where(commands.c.id == sa.bindparam("command_id"))


def receive(connection: sa.Connection, events: Sequence[CommandEvent]) -> dict[int, int]:
    """Store new commands and reopen failed ones. Returns the new attempt numbers, by command id.

    Duplicates are recognized by the trigger's id. The delivery's GUID would not do, because a
    redelivery keeps the GUID of the delivery that failed.
    """
    # Insert in id order, so that two nodes with the same deliveries cannot deadlock.
    by_id = {row["id"]: row for row in sorted(map(_row, events), key=lambda row: row["id"])}
    if not by_id:
        return {}
    new = insert(connection, commands).on_conflict_do_nothing().returning(commands.c.id)
    attempts = dict.fromkeys(connection.scalars(new, list(by_id.values())), 1)
    for command_id in by_id:
        if command_id not in attempts and (attempt := _reopen(connection, command_id)):
            attempts[command_id] = attempt
    return attempts


def _row(event: CommandEvent) -> dict[str, Any]:
    trigger = event.trigger
    return {
        "id": trigger.id,
        "triggered_at": trigger.at,
        "attempt": 1,
        "installation_id": event.installation_id,
        "repository_id": event.repository.id,
        "issue": event.issue.number,
        "sender": event.sender,
        "delivery": event.delivery,
        "event": event,
        "received_at": utc_now(),
        "status": Status.RECEIVED,
    }


def _reopen(connection: sa.Connection, command_id: int) -> int | None:
    failed = sa.and_(commands.c.id == command_id, commands.c.status == Status.FAILED)
    query = sa.select(*commands.c["result", "attempt"]).where(failed).with_for_update()
    row = connection.execute(query).first()
    if row is None:
        return None
    # If only a write failed, keep the result, so that the model is not paid again.
    keeps_result = row.result is not None and row.result.status is Status.DONE
    attempt: int = row.attempt + 1
    cleared = dict.fromkeys(("verdict", "cancelled_by", "finished_at"))
    result = row.result if keeps_result else None
    update(
        connection, command_id, attempt=attempt, status=Status.RECEIVED, result=result, **cleared
    )
    if keeps_result:
        outbox.carry_over(connection, command_id, attempt)
    return attempt


def get(connection: sa.Connection, command_id: int) -> CommandRecord | None:
    row = connection.execute(_BY_ID, {"command_id": command_id}).mappings().first()
    return CommandRecord(**row) if row else None


def recent(connection: sa.Connection, key: IssueKey, most: int) -> list[CommandRecord]:
    """The newest first, leaving out comments that were never admitted as commands."""
    admitted = RECORDS.where(on_issue(commands, key), commands.c.admission.is_not(None))
    return select_records(connection, admitted.order_by(*NEWEST_FIRST).limit(most))


def failed_before_admission(connection: sa.Connection, key: IssueKey) -> list[CommandRecord]:
    """Comments that failed before it was known whether they were commands, the oldest first."""
    failed = RECORDS.where(
        on_issue(commands, key), commands.c.status == Status.FAILED, commands.c.admission.is_(None)
    )
    found = select_records(connection, failed.order_by(*OLDEST_FIRST))
    return [record for record in found if record.event.comment_id]


def under_way(connection: sa.Connection, key: IssueKey) -> list[CommandRecord]:
    """The commands that have been admitted, and have not ended."""
    is_admitted = commands.c.status.in_((Status.WAITING, Status.RUNNING))
    return select_records(connection, RECORDS.where(on_issue(commands, key), is_admitted))


def last_valid_policy(connection: sa.Connection, repository_id: int) -> Policy | None:
    admitted = sa.select(commands.c.admission).where(
        commands.c.repository_id == repository_id, commands.c.admission.is_not(None)
    )
    latest = connection.scalars(admitted.order_by(*NEWEST_FIRST).limit(_ADMISSIONS_SEARCHED)).all()
    return next((each.policy for each in latest if not each.policy_problem), None)


def update(connection: sa.Connection, command_id: int, /, **values: Any) -> None:
    connection.execute(_UPDATE, {"command_id": command_id, **values})


def end(connection: sa.Connection, command_id: int, verdict: Verdict) -> None:
    ended = {"status": verdict.status, "verdict": verdict, "finished_at": utc_now()}
    update(connection, command_id, stage=None, thread=None, reads=None, **ended)


def note_newer_revision(connection: sa.Connection, key: IssueKey, number: int) -> None:
    """Mark the commands that may yet run as older than this revision. This needs no clock."""
    may_run = commands.c.status.in_((*UNFINISHED, Status.FAILED))
    waiting = commands.update().where(on_issue(commands, key), may_run)
    connection.execute(waiting.values(newer_revision=number))


def start_next(connection: sa.Connection, key: IssueKey) -> list[sa.Row[Any]]:
    """Mark the issue's next commands as running, and return them.

    The caller holds the issue's lock. Commands start in the order of their triggers, so none passes
    one that still awaits admission, unless it skips the queue.
    """
    columns = commands.c["id", "attempt", "installation_id", "status", "skips_queue"]
    unfinished = sa.select(*columns).where(
        on_issue(commands, key), commands.c.status.in_(UNFINISHED)
    )
    rows = connection.execute(unfinished.order_by(*OLDEST_FIRST)).all()
    busy = any(row.status == Status.RUNNING and not row.skips_queue for row in rows)
    due = []
    for row in rows:
        if row.status == Status.RECEIVED:
            busy = True
        elif row.status == Status.WAITING and (row.skips_queue or not busy):
            busy = busy or not row.skips_queue
            due.append(row)
            update(connection, row.id, status=Status.RUNNING)
    return due


def has_unadmitted(connection: sa.Connection, key: IssueKey, *, before: Trigger) -> bool:
    unadmitted = sa.exists().where(
        on_issue(commands, key),
        commands.c.status == Status.RECEIVED,
        sa.tuple_(*OLDEST_FIRST) < before.position,
    )
    return bool(connection.scalar(sa.select(unadmitted)))


def cancellable(
    connection: sa.Connection, key: IssueKey, *, before: Trigger
) -> list[CommandRecord]:
    return select_records(
        connection, RECORDS.where(_queued_before(key, before)).order_by(*OLDEST_FIRST)
    )


def cancel(connection: sa.Connection, key: IssueKey, *, before: Trigger, by: str) -> None:
    connection.execute(commands.update().where(_queued_before(key, before)).values(cancelled_by=by))


def cancel_unfinished(connection: sa.Connection, key: IssueKey, *, by: str) -> None:
    unfinished = sa.and_(on_issue(commands, key), commands.c.status.in_(UNFINISHED))
    connection.execute(commands.update().where(unfinished).values(cancelled_by=by))


def later_cancel_author(connection: sa.Connection, key: IssueKey, *, after: Trigger) -> str | None:
    """The author of a later `/plan-cancel` that took effect on this issue, if there is one."""
    later = sa.select(*commands.c["sender", "result"]).where(
        on_issue(commands, key),
        sa.tuple_(*OLDEST_FIRST) > after.position,
        commands.c.result.is_not(None),
    )
    return next(
        (r.sender for r in connection.execute(later).all() if r.result.code == STOPPED), None
    )


def _queued_before(key: IssueKey, before: Trigger) -> sa.ColumnElement[bool]:
    return sa.and_(
        on_issue(commands, key),
        commands.c.status.in_((Status.WAITING, Status.RUNNING)),
        commands.c.skips_queue.is_(False),
        sa.tuple_(*OLDEST_FIRST) < before.position,
    )


def cancelled_among(connection: sa.Connection, command_ids: Collection[int]) -> list[int]:
    cancelled = sa.and_(commands.c.id.in_(command_ids), commands.c.cancelled_by.is_not(None))
    return list(connection.scalars(sa.select(commands.c.id).where(cancelled)))


def count_unfinished(connection: sa.Connection, installation_id: int | None = None) -> int:
    count = sa.select(sa.func.count()).where(commands.c.status.in_(UNFINISHED))
    if installation_id:
        count = count.where(commands.c.installation_id == installation_id)
    return connection.scalar(count) or 0


def queue_depths(connection: sa.Connection) -> tuple[dict[str, int], datetime | None]:
    """How many commands are unfinished, by status, and when the oldest was received."""
    query = sa.select(commands.c.status, sa.func.count(), sa.func.min(commands.c.received_at))
    by_status = query.where(commands.c.status.in_(UNFINISHED)).group_by(commands.c.status)
    rows = connection.execute(by_status).all()
    return {row[0]: row[1] for row in rows}, min((row[2] for row in rows), default=None)


def count_unadmitted(connection: sa.Connection, sender: str) -> int:
    """How many of this sender's comments and labels still wait for their role to be checked."""
    unadmitted = sa.and_(commands.c.status == Status.RECEIVED, commands.c.sender == sender)
    return connection.scalar(sa.select(sa.func.count()).where(unadmitted)) or 0


def was_ever_admitted(connection: sa.Connection, sender: str, repository_id: int) -> bool:
    admitted = sa.exists().where(
        commands.c.status.in_((Status.WAITING, Status.RUNNING, Status.DONE)),
        commands.c.sender == sender,
        commands.c.repository_id == repository_id,
    )
    return bool(connection.scalar(sa.select(admitted)))


def select_records(connection: sa.Connection, query: sa.Select[Any]) -> list[CommandRecord]:
    return [CommandRecord(**row) for row in connection.execute(query).mappings()]


def failed_deliveries(connection: sa.Connection, since: datetime) -> set[str]:
    """The GUIDs of commands that were acknowledged, and then failed."""
    failed = sa.and_(commands.c.status == Status.FAILED, commands.c.finished_at >= since)
    return set(connection.scalars(sa.select(commands.c.delivery).where(failed)))


def id_of_delivery(connection: sa.Connection, guid: str) -> int | None:
    found: int | None = connection.scalar(
        sa.select(commands.c.id).where(commands.c.delivery == guid)
    )
    return found
