"""Each issue's title and state on GitHub, as its deliveries have described them."""

import sqlalchemy as sa

from app.domain.issue_state import IssueFacts, IssueState
from app.store.records import IssueKey
from app.store.tables import issues, on_issue

IS_OPEN = issues.c.issue_state == IssueState.OPEN


def get(connection: sa.Connection, key: IssueKey) -> IssueFacts | None:
    query = sa.select(*(issues.c[field] for field in IssueFacts.model_fields))
    row = connection.execute(query.where(on_issue(issues, key))).mappings().first()
    return IssueFacts(**row) if row else None


def update(connection: sa.Connection, key: IssueKey, facts: IssueFacts) -> None:
    """The caller holds the issue's lock."""
    connection.execute(issues.update().where(on_issue(issues, key)).values(dict(facts)))
