"""Finds out whether the database can be written, by writing to it."""

import sqlalchemy as sa

from app.store.records import IssueKey, PlanState
from app.store.tables import issues, on_issue, utc_now

# A full disk may still take a few bytes, so the trial is as large as a command with its job.
TRIAL_BYTES = 128 * 1024
_NO_ISSUE = IssueKey(repository_id=0, issue=0)


def try_writing(connection: sa.Connection) -> None:
    """Add a row and delete it again. Nobody sees it, but the commit has to reach the disk."""
    row = {"title": "x" * TRIAL_BYTES, "state": PlanState(), "updated_at": utc_now()}
    connection.execute(issues.insert().values(_NO_ISSUE.model_dump() | row))
    connection.execute(issues.delete().where(on_issue(issues, _NO_ISSUE)))
