"""The queries behind the list of plans."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.domain.revision import Readiness
from app.store.records import PlanState, Status
from app.store.tables import answers, commands, issues, repositories

NO_PLAN = "no-plan"
"""Stands in for a readiness if the issue has had commands, but none of them made a plan."""

_READINESS_RANK = sa.case(
    {Readiness.BLOCKED.value: 1, Readiness.APPROVED.value: 2}, value=issues.c.readiness, else_=0
)
_ORDER = _READINESS_RANK, issues.c.updated_at.desc(), issues.c.repository_id, issues.c.issue
_HAS_COMMANDS = sa.exists().where(
    commands.c.repository_id == issues.c.repository_id,
    commands.c.issue == issues.c.issue,
    commands.c.admission.is_not(None),
)
_HAS_ANSWERS = sa.exists().where(
    answers.c.repository_id == issues.c.repository_id, answers.c.issue == issues.c.issue
)


@dataclass(frozen=True)
class ListedPlan:
    repository_id: int
    issue: int
    title: str
    state: PlanState
    updated_at: datetime
    is_running: bool


def installations(connection: sa.Connection, repository_ids: Collection[int]) -> dict[int, int]:
    """The installation of each of these repositories that is known, and has not been removed."""
    query = sa.select(repositories.c.id, repositories.c.installation_id).where(
        repositories.c.id.in_(repository_ids), repositories.c.removed_at.is_(None)
    )
    return {row.id: row.installation_id for row in connection.execute(query)}


def counts(connection: sa.Connection, repository_ids: Collection[int]) -> dict[str, int]:
    """The number of issues of each readiness."""
    among = issues.c.repository_id.in_(repository_ids)
    planned = sa.select(issues.c.readiness, sa.func.count()).where(among, _has_readiness(None))
    found = {row[0]: row[1] for row in connection.execute(planned.group_by(issues.c.readiness))}
    unplanned = connection.scalar(sa.select(sa.func.count()).where(among, _has_readiness(NO_PLAN)))
    return found | {NO_PLAN: unplanned or 0}


def page(
    connection: sa.Connection,
    repository_ids: Collection[int],
    readiness: str | None,
    *,
    skip: int,
    most: int,
) -> list[ListedPlan]:
    """One page: plans that wait for a person, then blocked, then approved, each newest first."""
    # Sort only the keys, which are indexed. Whole rows are large, because each holds a policy.
    keys = sa.select(issues.c.repository_id, issues.c.issue)
    chosen = keys.where(issues.c.repository_id.in_(repository_ids), _has_readiness(readiness))
    ordered = chosen.order_by(*_ORDER)
    shown = ordered.offset(skip).limit(most).subquery()
    is_running = _HAS_COMMANDS.where(commands.c.status.in_((Status.WAITING, Status.RUNNING)))
    columns = issues.c["repository_id", "issue", "title", "state", "updated_at"]
    query = sa.select(*columns, is_running.label("is_running")).where(
        issues.c.repository_id == shown.c.repository_id, issues.c.issue == shown.c.issue
    )
    return [ListedPlan(**row) for row in connection.execute(query.order_by(*_ORDER)).mappings()]


def _has_readiness(readiness: str | None) -> sa.ColumnElement[bool]:
    if readiness == NO_PLAN:
        return sa.and_(issues.c.readiness.is_(None), sa.or_(_HAS_COMMANDS, _HAS_ANSWERS))
    return issues.c.readiness == readiness if readiness else issues.c.readiness.is_not(None)
