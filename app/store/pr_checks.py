"""The latest check of each pull request against an issue's plan."""

from datetime import datetime

import sqlalchemy as sa

from app.domain.pr_check import PullRequestCheck
from app.store.records import IssueKey
from app.store.tables import on_issue, pr_checks, utc_now


def set_pr_check(connection: sa.Connection, key: IssueKey, check: PullRequestCheck) -> None:
    """Replace the pull request's earlier check. The caller holds the issue's lock."""
    number = check.pull_request
    earlier = sa.and_(on_issue(pr_checks, key), pr_checks.c.pull_request == number)
    connection.execute(pr_checks.delete().where(earlier))
    row = {"pull_request": number, "content": check, "made_at": utc_now()}
    connection.execute(pr_checks.insert(), dict(key) | row)


def of_issue(connection: sa.Connection, key: IssueKey) -> list[tuple[datetime, PullRequestCheck]]:
    """Each pull request's latest check, with its time, the newest first."""
    query = sa.select(*pr_checks.c["made_at", "content"]).where(on_issue(pr_checks, key))
    rows = connection.execute(query.order_by(pr_checks.c.made_at.desc()))
    return [(row.made_at, row.content) for row in rows]
