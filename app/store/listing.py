"""The queries behind the list of plans."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from enum import IntEnum

import sqlalchemy as sa

from app.domain.issue_state import IssueState
from app.domain.revision import Readiness
from app.store.commands import NEWEST_FIRST
from app.store.issue_states import IS_OPEN
from app.store.records import IssueKey, PlanState, Status, Verdict
from app.store.tables import answers, commands, issues, parts, repositories, writes
from app.values import Value

ALL = ""
NO_PLAN = "no-plan"
"""Stands in for a readiness if the issue has had commands, but none of them made a plan."""
CLOSED = "closed"
"""Stands in for a readiness if the issue was closed, transferred or deleted."""


class Group(IntEnum):
    """The parts of the list, in their order."""

    YOURS = 0
    LEFT_OUT = 1
    RUNNING = 2
    IN_REVIEW = 3
    BLOCKED = 4
    APPROVED = 5
    NO_PLAN = 6
    CLOSED = 7


class ListedPlan(Value):
    repository_id: int
    issue: int
    title: str
    issue_state: IssueState
    seen_at: datetime | None
    state: PlanState
    updated_at: datetime
    group: Group
    posted_revision: int | None
    """The latest that was posted whole."""
    verdict: Verdict | None
    """That of the command which best explains why there is no plan."""

    @property
    def key(self) -> IssueKey:
        return IssueKey(repository_id=self.repository_id, issue=self.issue)

    @property
    def is_posted(self) -> bool:
        return self.posted_revision == self.state.revision


def _of_issue(table: sa.Table) -> sa.ColumnElement[bool]:
    return sa.and_(table.c.repository_id == issues.c.repository_id, table.c.issue == issues.c.issue)


_KEY = issues.c.repository_id, issues.c.issue
_ADMITTED = commands.c.admission.is_not(None)
_HAS_PLAN = issues.c.readiness.is_not(None)
_HAS_PAGE = sa.or_(
    _HAS_PLAN,
    sa.exists().where(_of_issue(commands), _ADMITTED),
    sa.exists().where(_of_issue(answers)),
)
_IS_RUNNING = sa.tuple_(*_KEY).in_(
    sa.select(commands.c.repository_id, commands.c.issue).where(
        commands.c.status.in_((Status.WAITING, Status.RUNNING))
    )
)
# Only a label's command has a negative id.
_IS_FAILED_LABEL = sa.and_(
    commands.c.id < 0, commands.c.status.in_((Status.REFUSED, Status.FAILED))
)
_LABEL_FAILED = sa.exists().where(_of_issue(commands), _ADMITTED, _IS_FAILED_LABEL)
_GROUP = sa.case(
    (~IS_OPEN, Group.CLOSED.value),
    (_IS_RUNNING, Group.RUNNING.value),
    (issues.c.readiness == Readiness.BLOCKED, Group.BLOCKED.value),
    (issues.c.readiness == Readiness.APPROVED, Group.APPROVED.value),
    (_HAS_PLAN, Group.IN_REVIEW.value),
    (_LABEL_FAILED, Group.LEFT_OUT.value),
    else_=Group.NO_PLAN.value,
)
_FILTER = sa.case((IS_OPEN, sa.func.coalesce(issues.c.readiness, NO_PLAN)), else_=CLOSED)
_IS_IN_ALL = sa.or_(_HAS_PLAN, _GROUP.in_((Group.RUNNING.value, Group.LEFT_OUT.value)))

_HAS_PART = sa.exists().where(parts.c.write_id == writes.c.id)
_POSTED_REVISION = sa.select(sa.func.max(writes.c.revision)).where(
    _of_issue(writes), _HAS_PART, ~_HAS_PART.where(parts.c.comment_id.is_(None))
)
# After a run has failed, people try `/plan-status` or `/publish`. Their results must not hide it.
_RUNS_FIRST = sa.case(
    (sa.or_(_IS_FAILED_LABEL, commands.c.status.in_((Status.FAILED, Status.CANCELLED))), 0),
    (commands.c.status == Status.REFUSED, 1),
    else_=2,
)
_VERDICT = (
    sa.select(commands.c.verdict)
    .where(_of_issue(commands), _ADMITTED)
    .order_by(_RUNS_FIRST, *NEWEST_FIRST)
)


def installations(connection: sa.Connection, repository_ids: Collection[int]) -> dict[int, int]:
    """The installation of each of these repositories that is known, and has not been removed."""
    query = sa.select(repositories.c.id, repositories.c.installation_id).where(
        repositories.c.id.in_(repository_ids), repositories.c.removed_at.is_(None)
    )
    return {row.id: row.installation_id for row in connection.execute(query)}


def counts(connection: sa.Connection, repository_ids: Collection[int]) -> Counter[str]:
    """The number of issues under each filter."""
    query = sa.select(_FILTER.label("name"), _IS_IN_ALL.label("is_in_all"), sa.func.count()).where(
        issues.c.repository_id.in_(repository_ids), _HAS_PAGE
    )
    found: Counter[str] = Counter()
    for name, is_in_all, count in connection.execute(query.group_by("name", "is_in_all")):
        found.update({name: count, ALL: count if is_in_all else 0})
    return found


def in_review(
    connection: sa.Connection, repository_ids: Collection[int], readiness: str, *, most: int
) -> list[ListedPlan]:
    """The plans that wait for some person, the newest first."""
    wanted = [each.value for each in Readiness if each.is_open and readiness in (ALL, each)]
    among = issues.c.repository_id.in_(repository_ids), issues.c.readiness.in_(wanted)
    chosen = sa.and_(*among, IS_OPEN, ~_IS_RUNNING)
    return _rows(connection, chosen, sa.literal(Group.IN_REVIEW.value), 0, most)


def page(
    connection: sa.Connection,
    repository_ids: Collection[int],
    readiness: str,
    yours: Collection[IssueKey],
    *,
    skip: int,
    most: int,
) -> list[ListedPlan]:
    """One page, by group and then the newest first. `yours` are those that wait for the viewer."""
    is_yours = sa.tuple_(*_KEY).in_([(key.repository_id, key.issue) for key in yours])
    group = sa.case((is_yours, Group.YOURS.value), else_=_GROUP)
    return _rows(connection, _matches(repository_ids, readiness), group, skip, most)


def _matches(repository_ids: Collection[int], readiness: str) -> sa.ColumnElement[bool]:
    chosen = _IS_IN_ALL if readiness == ALL else sa.and_(_FILTER.in_([readiness]), _HAS_PAGE)
    return sa.and_(issues.c.repository_id.in_(repository_ids), chosen)


def _rows(
    connection: sa.Connection,
    chosen: sa.ColumnElement[bool],
    group: sa.ColumnElement[int],
    skip: int,
    most: int,
) -> list[ListedPlan]:
    # Sort only the keys. Whole rows are large, because each holds a policy.
    order = issues.c.updated_at.desc(), *_KEY
    keys = sa.select(*_KEY, group.label("group")).where(chosen).order_by("group", *order)
    shown = keys.offset(skip).limit(most).subquery()
    query = sa.select(
        *_KEY,
        *issues.c["title", "issue_state", "seen_at", "state", "updated_at"],
        shown.c.group,
        _POSTED_REVISION.label("posted_revision"),
        _VERDICT.limit(1).label("verdict"),
    ).where(issues.c.repository_id == shown.c.repository_id, issues.c.issue == shown.c.issue)
    rows = connection.execute(query.order_by(shown.c.group, *order)).mappings()
    return [ListedPlan(**row) for row in rows]
