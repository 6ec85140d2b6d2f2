"""The queries behind an issue's pages: its overview, its history and its revisions."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.domain.issue_state import IssueState
from app.store import outbox
from app.store.commands import NEWEST_FIRST, OLDEST_FIRST, RECORDS, select_records
from app.store.records import (
    UNFINISHED,
    CommandRecord,
    IssueKey,
    PlanState,
    Status,
    WriteRecord,
)
from app.store.tables import answers, commands, issues, model_calls, on_issue, pr_checks, revisions

_ADMITTED = commands.c.admission.is_not(None)
# A comment is stored before its author's role is known. Those that were ignored or still await
# admission are never shown.
_SHOWN = sa.or_(_ADMITTED, commands.c.status.in_((Status.REFUSED, Status.FAILED)))


@dataclass(frozen=True)
class Overview:
    title: str
    issue_state: IssueState
    state: PlanState
    has_triage: bool
    check_count: int
    answer_count: int
    command_count: int
    unfinished: list[CommandRecord]
    """The oldest first."""
    last_ended: CommandRecord | None


@dataclass(frozen=True)
class HistoryEntry:
    record: CommandRecord
    writes: list[tuple[WriteRecord, list[str]]]
    """Each write, with the URLs of the comments that it posted."""
    revision: int | None
    """The number of the revision that the command made."""
    dollars: float


@dataclass(frozen=True)
class RevisionStub:
    number: int
    stored_at: datetime


def overview(connection: sa.Connection, key: IssueKey) -> Overview | None:
    """None if the issue has nothing to show."""
    has_triage = issues.c.triage.is_not(None).label("has_triage")
    columns = sa.select(*issues.c["title", "issue_state", "state"], has_triage)
    row = connection.execute(columns.where(on_issue(issues, key))).first()
    count = _count(connection, on_issue(commands, key), _SHOWN)
    answered = _count(connection, on_issue(answers, key))
    if row is None or not (count or answered or row.state.revision or row.has_triage):
        return None
    admitted = RECORDS.where(on_issue(commands, key), _ADMITTED)
    is_unfinished = commands.c.status.in_(UNFINISHED)
    unfinished = select_records(connection, admitted.where(is_unfinished).order_by(*OLDEST_FIRST))
    ended = select_records(
        connection, admitted.where(~is_unfinished).order_by(commands.c.finished_at.desc()).limit(1)
    )
    checks = _count(connection, on_issue(pr_checks, key))
    return Overview(
        title=row.title,
        issue_state=IssueState(row.issue_state),
        state=row.state,
        has_triage=row.has_triage,
        check_count=checks,
        answer_count=answered,
        command_count=count,
        unfinished=unfinished,
        last_ended=next(iter(ended), None),
    )


def entries(
    connection: sa.Connection, key: IssueKey, *, skip: int, most: int
) -> list[HistoryEntry]:
    """The newest first."""
    query = RECORDS.where(on_issue(commands, key), _SHOWN).order_by(*NEWEST_FIRST)
    found = select_records(connection, query.offset(skip).limit(most))
    return [_entry(connection, record) for record in found]


def revision_stubs(connection: sa.Connection, key: IssueKey) -> list[RevisionStub]:
    """The newest first."""
    query = sa.select(revisions.c.number, revisions.c.stored_at).where(on_issue(revisions, key))
    rows = connection.execute(query.order_by(revisions.c.number.desc()))
    return [RevisionStub(*row) for row in rows]


def _entry(connection: sa.Connection, record: CommandRecord) -> HistoryEntry:
    writes = [
        (write, [part.url for part in outbox.parts_of(connection, write.id) if part.url])
        for write in outbox.of_command(connection, record.id)
    ]
    made = sa.select(revisions.c.number).where(
        on_issue(revisions, record.key), revisions.c.command_id == record.id
    )
    cost = sa.select(sa.func.sum(model_calls.c.dollars)).where(
        model_calls.c.command_id == record.id
    )
    return HistoryEntry(record, writes, connection.scalar(made), connection.scalar(cost) or 0.0)


def _count(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(*conditions)) or 0
