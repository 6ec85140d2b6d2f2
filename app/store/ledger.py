"""The ledger of model calls: reservations, costs, and the replies that a resumed run replays."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import sqlalchemy as sa

from app.domain.model_calls import ModelCall, Usage
from app.errors import Failure
from app.store.records import CommandRecord
from app.store.tables import model_calls as calls
from app.store.tables import revisions, utc_now

# Any number, as long as every node uses the same one.
_RESERVATION_LOCK = 0x67706C72

_IS_OPEN = calls.c.reserved.is_not(None)
COUNTS_AS_RUN = sa.or_(_IS_OPEN, calls.c.tokens_in + calls.c.tokens_out > 0)
"""A command that has ended without using a token does not count."""


@dataclass(frozen=True)
class Caps:
    daily_dollars: float
    runs_per_hour: int


@dataclass(frozen=True)
class Reservation:
    row: int
    dollars: float


def reserve(
    connection: sa.Connection,
    command: CommandRecord,
    call: ModelCall,
    row: int | None,
    wanted: tuple[float, float],
    caps: Caps,
) -> Reservation | None:
    """Reserve dollars within the range `wanted`, reusing the call's row if it has one.

    Returns None if the dollars would fit under the cap but for other calls' reservations.
    """
    if connection.dialect.name == "postgresql":  # SQLite has one writer at a time anyway.
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_RESERVATION_LOCK)))
    event, now, (least, most) = command.event, utc_now(), wanted
    spent, reserved = _spent_and_reserved(connection, event.installation_id, now)
    dollars = min(most, caps.daily_dollars - spent)
    if dollars < least:
        raise Failure(
            "daily-cap",
            f"The next model call could take this installation past its cap of "
            f"${caps.daily_dollars:.2f} for the day (${spent:.2f} is spent). Try again after "
            "midnight UTC, or ask the operator to raise `GROUNDPLAN_DAILY_DOLLARS`.",
        )
    runs = runs_by(connection, event.sender, now - timedelta(hours=1))
    if command.id not in runs and len(runs) >= caps.runs_per_hour:
        raise Failure(
            "rate-limit",
            f"One person may start {caps.runs_per_hour} runs in an hour. Try again "
            "later, or ask the operator to raise `GROUNDPLAN_RUNS_PER_HOUR`.",
        )
    if reserved > caps.daily_dollars - spent - dollars:
        return None
    if row is None:
        row = connection.execute(
            calls.insert().returning(calls.c.id), _new_row(command, call)
        ).scalar_one()
    connection.execute(calls.update().where(calls.c.id == row).values(reserved=dollars))
    return Reservation(row, dollars)


def settle(connection: sa.Connection, row: int, call: ModelCall) -> None:
    own = calls.update().where(calls.c.id == row)
    connection.execute(own.values(**_cost_columns(call), made_at=utc_now()))
    # While this node was paused, another may have finished the command and closed its rows.
    connection.execute(own.where(_IS_OPEN).values(reply=call.reply, reserved=0.0))


def release(connection: sa.Connection, command_ids: Collection[int]) -> None:
    """Release the reservations that a crash left behind."""
    own = calls.c.command_id.in_(command_ids)
    connection.execute(calls.update().where(own, _IS_OPEN).values(reserved=0.0))


def resume(connection: sa.Connection, command: CommandRecord) -> list[ModelCall]:
    """This attempt's calls so far, in order. Also releases reservations left by a crash."""
    own = sa.and_(calls.c.command_id == command.id, calls.c.attempt == command.attempt)
    rows = connection.execute(sa.select(calls).where(own).order_by(calls.c.id)).all()
    release(connection, [command.id])
    return [
        ModelCall(
            task=row.task,
            model=row.model,
            request_digest=row.request_digest,
            usage=Usage(
                input_tokens=row.tokens_in - row.cache_read_tokens - row.cache_write_tokens,
                cache_write_tokens=row.cache_write_tokens,
                cache_read_tokens=row.cache_read_tokens,
                output_tokens=row.tokens_out,
            ),
            dollars=row.dollars,
            reply=row.reply,
        )
        for row in rows
    ]


def close(connection: sa.Connection, command_id: int) -> None:
    """Release a command's reservations and delete its replies, once it has a result."""
    own = calls.c.command_id == command_id
    connection.execute(calls.update().where(own).values(reply=None, reserved=None))


def runs_by(connection: sa.Connection, sender: str, since: datetime) -> set[int]:
    """The commands of this person that have called the model, or are calling it."""
    query = sa.select(calls.c.command_id).where(
        calls.c.sender == sender, calls.c.made_at >= since, COUNTS_AS_RUN
    )
    return set(connection.scalars(query.distinct()))


def _spent_and_reserved(
    connection: sa.Connection, installation_id: int, now: datetime
) -> tuple[float, float]:
    """Dollars spent today, and dollars reserved, even by calls that began before midnight."""
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    query = sa.select(
        sa.func.sum(calls.c.dollars).filter(calls.c.made_at >= midnight),
        sa.func.sum(calls.c.reserved),
    ).where(calls.c.installation_id == installation_id, calls.c.made_at >= now - timedelta(days=1))
    spent, reserved = connection.execute(query).one()
    return spent or 0.0, reserved or 0.0


def _new_row(command: CommandRecord, call: ModelCall) -> dict[str, object]:
    return {
        "command_id": command.id,
        "attempt": command.attempt,
        "installation_id": command.event.installation_id,
        "repository_id": command.event.repository.id,
        "sender": command.event.sender,
        "task": call.task,
        "model": call.model,
        "request_digest": call.request_digest,
        "made_at": utc_now(),
        **_cost_columns(call),
    }


def _cost_columns(call: ModelCall) -> dict[str, object]:
    usage = call.usage
    return {
        "tokens_in": usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens,
        "cache_read_tokens": usage.cache_read_tokens,
        "cache_write_tokens": usage.cache_write_tokens,
        "tokens_out": usage.output_tokens,
        "dollars": call.dollars,
    }


@dataclass(frozen=True)
class DailySpend:
    day: date
    repository_id: int
    runs: int
    dollars: float


def spend_by_day(
    connection: sa.Connection, repository_ids: Collection[int], since: datetime
) -> list[DailySpend]:
    """Runs and dollars by UTC day. A run is a command that called the model or made a revision."""
    work = sa.union_all(
        _runs_in(calls.c.made_at, calls.c.dollars, repository_ids, since).where(COUNTS_AS_RUN),
        _runs_in(revisions.c.stored_at, sa.literal(0.0), repository_ids, since),
    ).subquery()
    totals = sa.func.count(work.c.command_id.distinct()), sa.func.sum(work.c.dollars)
    groups = work.c.day, work.c.repository_id
    return [
        DailySpend(*row)
        for row in connection.execute(sa.select(*groups, *totals).group_by(*groups))
    ]


def _runs_in(
    moment: sa.Column[datetime],
    dollars: sa.ColumnElement[float],
    repository_ids: Collection[int],
    since: datetime,
) -> sa.Select[date, int, int, float]:
    columns = moment.table.c
    day = sa.func.date(moment, type_=sa.Date).label("day")
    query = sa.select(day, columns.repository_id, columns.command_id, dollars.label("dollars"))
    return query.where(columns.repository_id.in_(repository_ids), moment >= since)
