"""The sub-issue of each step. Its row is stored before it is opened, so that none is lost.

Steps that share an issue each have a row, with the same `made`.
"""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from app.domain.github import IssueHandle
from app.domain.plan import Step
from app.store.records import CommandRecord, IssueKey
from app.store.tables import on_issue, sub_issues
from app.values import Value


class SubIssue(Value):
    id: int
    line: int
    """The first revision of the `/plan` that `step` comes from. Each `/plan` has its own step ids.
    """
    step: Step
    """The issue's step, as of the last split."""
    first_asked_by: int
    first_asked_at: datetime
    sent_by: int
    """The command that last sent it."""
    sent_step: Step
    """The step as it was when the issue's text was written."""
    tries: int
    made: IssueHandle | None
    """None until GitHub has confirmed it."""


def of_issue(connection: sa.Connection, key: IssueKey) -> list[SubIssue]:
    query = sa.select(*(sub_issues.c[field] for field in SubIssue.model_fields))
    rows = connection.execute(query.where(on_issue(sub_issues, key)).order_by(sub_issues.c.id))
    return [SubIssue(**row) for row in rows.mappings()]


def reserve(connection: sa.Connection, command: CommandRecord, line: int, step: Step) -> None:
    asked = {"first_asked_by": command.id, "first_asked_at": command.trigger.at}
    unsent = {"sent_by": command.id, "sent_step": step, "tries": 0}
    row = {**dict(command.key), "line": line, "step": step, **asked, **unsent}
    connection.execute(sub_issues.insert(), row)


def set_step(connection: sa.Connection, row: SubIssue, line: int, step: Step) -> None:
    connection.execute(_update(row).values(line=line, step=step))


def record_try(connection: sa.Connection, rows: Sequence[SubIssue], command_id: int) -> int:
    """Record that the rows' issue is about to be opened. Returns the most earlier tries of any."""
    tries: list[int] = []
    for row in rows:
        counted = _update(row).values(
            tries=sub_issues.c.tries + 1, sent_by=command_id, sent_step=row.step
        )
        tries.append(connection.execute(counted.returning(sub_issues.c.tries)).scalar_one())
    return max(tries) - 1


def confirm(connection: sa.Connection, rows: Sequence[SubIssue], made: IssueHandle) -> None:
    for row in rows:
        connection.execute(_update(row).values(made=made))


def adopt(connection: sa.Connection, found: Sequence[tuple[SubIssue, IssueHandle, int]]) -> None:
    """Give each row its issue, and the id of the command that sent it."""
    for row, made, sent_by in found:
        connection.execute(_update(row).values(made=made, sent_by=sent_by))


def _update(row: SubIssue) -> sa.Update:
    return sub_issues.update().where(sub_issues.c.id == row.id)
