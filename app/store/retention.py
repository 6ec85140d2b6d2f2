"""Marks repositories as removed, and deletes their data and old history when these expire."""

from datetime import datetime

import sqlalchemy as sa

from app.domain.events import AccessChange, InstallationEvent
from app.store.records import UNFINISHED
from app.store.tables import (
    answers,
    commands,
    issues,
    metadata,
    model_calls,
    repositories,
    revisions,
    utc_now,
    writes,
)


def apply_access_change(connection: sa.Connection, event: InstallationEvent) -> None:
    ids = event.repository_ids
    if event.access is AccessChange.GIVEN:
        back = repositories.update().where(repositories.c.id.in_(ids or ()))
        connection.execute(back.values(removed_at=None, installation_id=event.installation_id))
        return
    connection.execute(
        commands.update()
        .where(commands.c.installation_id == event.installation_id)
        .where(commands.c.status.in_(UNFINISHED), _among(commands.c.repository_id, ids))
        .values(cancelled_by=event.sender)
    )
    if event.access is AccessChange.TAKEN:
        connection.execute(
            repositories.update()
            .where(repositories.c.installation_id == event.installation_id)
            .where(repositories.c.removed_at.is_(None), _among(repositories.c.id, ids))
            .values(removed_at=utc_now())
        )


def removed_repositories(connection: sa.Connection) -> set[tuple[int, datetime, bool]]:
    """Each removed repository's id, its time of removal, and whether it has unfinished commands."""
    busy = sa.exists().where(
        commands.c.repository_id == repositories.c.id, commands.c.status.in_(UNFINISHED)
    )
    query = sa.select(repositories.c.id, repositories.c.removed_at, busy)
    rows = connection.execute(query.where(repositories.c.removed_at.is_not(None)))
    return {(key, moment, bool(is_busy)) for key, moment, is_busy in rows}


def purge_removed(connection: sa.Connection, before: datetime) -> None:
    due = repositories.c.removed_at <= before
    for table in reversed(metadata.sorted_tables):
        if "repository_id" in table.c:
            of_due = table.c.repository_id.in_(sa.select(repositories.c.id).where(due))
            connection.execute(table.delete().where(of_due))
    connection.execute(repositories.delete().where(due))


def prune_history(connection: sa.Connection, before: datetime) -> None:
    """Keeps plans, answers and approvals, and the record of each posted plan or answer."""
    old = commands.c.finished_at < before
    of_old = writes.c.command_id.in_(sa.select(commands.c.id).where(old))
    is_other = sa.and_(writes.c.revision.is_(None), writes.c.answer.is_(None))
    connection.execute(writes.delete().where(of_old, is_other))
    connection.execute(commands.delete().where(old))
    connection.execute(model_calls.delete().where(model_calls.c.made_at < before))
    is_bare = sa.and_(
        issues.c.readiness.is_(None),
        issues.c.triage.is_(None),
        *(~_has_rows_in(table) for table in (commands, answers, revisions)),
    )
    connection.execute(issues.delete().where(issues.c.updated_at < before, is_bare))


def _has_rows_in(table: sa.Table) -> sa.Exists:
    return sa.exists().where(
        table.c.repository_id == issues.c.repository_id, table.c.issue == issues.c.issue
    )


def _among(column: sa.Column[int], ids: tuple[int, ...] | None) -> sa.ColumnElement[bool]:
    return sa.true() if ids is None else column.in_(ids)
