"""The latest comparison of each pull request with an issue's plan."""

from datetime import datetime

import sqlalchemy as sa

from app.domain.pr_check import PullRequestCheck
from app.store.records import IssueKey
from app.store.tables import comparisons, on_issue, utc_now


def keep(connection: sa.Connection, key: IssueKey, comparison: PullRequestCheck) -> None:
    """The caller holds the issue's lock."""
    number = comparison.pull_request
    earlier = sa.and_(on_issue(comparisons, key), comparisons.c.pull_request == number)
    connection.execute(comparisons.delete().where(earlier))
    row = {"pull_request": number, "content": comparison, "made_at": utc_now()}
    connection.execute(comparisons.insert(), dict(key) | row)


def of_issue(connection: sa.Connection, key: IssueKey) -> list[tuple[datetime, PullRequestCheck]]:
    """Each with the time that it was made, the newest first."""
    query = sa.select(*comparisons.c["made_at", "content"]).where(on_issue(comparisons, key))
    rows = connection.execute(query.order_by(comparisons.c.made_at.desc()))
    return [(row.made_at, row.content) for row in rows]
