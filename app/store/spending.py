"""Runs and their cost, by UTC day and repository."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from app.store.ledger import COUNTS_AS_RUN
from app.store.tables import model_calls, revisions


@dataclass(frozen=True)
class DailySpend:
    day: date
    repository_id: int
    runs: int
    dollars: float


def by_day(
    connection: sa.Connection, repository_ids: Collection[int], since: datetime
) -> list[DailySpend]:
    """Runs and dollars by UTC day. A run is a command that called the model or made a revision."""
    work = sa.union_all(
        _work(model_calls.c.made_at, model_calls.c.dollars, repository_ids, since).where(
            COUNTS_AS_RUN
        ),
        _work(revisions.c.stored_at, sa.literal(0.0), repository_ids, since),
    ).subquery()
    totals = sa.func.count(work.c.command_id.distinct()), sa.func.sum(work.c.dollars)
    groups = work.c.day, work.c.repository_id
    return [
        DailySpend(*row)
        for row in connection.execute(sa.select(*groups, *totals).group_by(*groups))
    ]


def _work(
    moment: sa.Column[datetime],
    dollars: sa.ColumnElement[float],
    repository_ids: Collection[int],
    since: datetime,
) -> sa.Select[date, int, int, float]:
    columns = moment.table.c
    day = sa.func.date(moment, type_=sa.Date).label("day")
    query = sa.select(day, columns.repository_id, columns.command_id, dollars.label("dollars"))
    return query.where(columns.repository_id.in_(repository_ids), moment >= since)
