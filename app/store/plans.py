"""Each issue's revisions, review state, triage and pull request checks."""

from datetime import datetime

import sqlalchemy as sa

from app.domain.events import CommandEvent, IssueEvent
from app.domain.pr_check import PullRequestCheck
from app.domain.revision import Revision
from app.domain.triage import Triage
from app.store.database import insert
from app.store.records import IssueKey, PlanState, RevisionOrigin
from app.store.tables import issues, on_issue, pr_checks, revisions, utc_now


def lock(connection: sa.Connection, event: IssueEvent) -> None:
    """Lock the issue for this transaction. Do this before changing the status of its commands."""
    key = IssueKey.of(event)
    row = {"title": event.issue.title, "state": PlanState(), "updated_at": utc_now()}
    connection.execute(insert(connection, issues).on_conflict_do_nothing(), dict(key) | row)
    connection.execute(sa.select(issues.c.issue).where(on_issue(issues, key)).with_for_update())


def state(connection: sa.Connection, key: IssueKey) -> PlanState:
    return connection.scalar(sa.select(issues.c.state).where(on_issue(issues, key))) or PlanState()


def set_state(connection: sa.Connection, event: CommandEvent, new: PlanState) -> None:
    connection.execute(
        issues.update()
        .where(on_issue(issues, IssueKey.of(event)))
        .values(state=new, readiness=new.review and new.review.meaning, updated_at=utc_now())
    )


def add_revision(
    connection: sa.Connection, event: CommandEvent, new: Revision, appeared_at: datetime
) -> None:
    made = RevisionOrigin(command_id=event.trigger.id, stored_at=utc_now(), appeared_at=appeared_at)
    row = {**dict(IssueKey.of(event)), **dict(made), "number": new.number, "content": new}
    connection.execute(revisions.insert(), row)


def revision(connection: sa.Connection, key: IssueKey, number: int) -> Revision:
    found: Revision = connection.execute(
        sa.select(revisions.c.content).where(on_issue(revisions, key), revisions.c.number == number)
    ).scalar_one()
    return found


def lineage(connection: sa.Connection, key: IssueKey, number: int) -> list[Revision]:
    """A revision and those that it was revised from, starting with their `/plan`."""
    found = [revision(connection, key, number)]
    while earlier := found[0].revised_from:
        found.insert(0, revision(connection, key, earlier))
    return found


def origin(connection: sa.Connection, key: IssueKey, number: int) -> RevisionOrigin:
    query = sa.select(*(revisions.c[field] for field in RevisionOrigin.model_fields)).where(
        on_issue(revisions, key), revisions.c.number == number
    )
    return RevisionOrigin(**connection.execute(query).mappings().one())


def triage(connection: sa.Connection, key: IssueKey) -> Triage | None:
    latest: Triage | None = connection.scalar(
        sa.select(issues.c.triage).where(on_issue(issues, key))
    )
    return latest


def set_triage(connection: sa.Connection, event: CommandEvent, new: Triage) -> None:
    dated = new.model_copy(update={"stored_at": utc_now(), "requested_by": event.sender})
    row = issues.update().where(on_issue(issues, IssueKey.of(event)))
    connection.execute(row.values(triage=dated))


def set_pr_check(connection: sa.Connection, key: IssueKey, check: PullRequestCheck) -> None:
    """Replace the pull request's earlier check. The caller holds the issue's lock."""
    number = check.pull_request
    earlier = sa.and_(on_issue(pr_checks, key), pr_checks.c.pull_request == number)
    connection.execute(pr_checks.delete().where(earlier))
    row = {"pull_request": number, "content": check, "made_at": utc_now()}
    connection.execute(pr_checks.insert(), dict(key) | row)


def latest_pr_checks(
    connection: sa.Connection, key: IssueKey
) -> list[tuple[datetime, PullRequestCheck]]:
    """Each pull request's latest check, with its time, the newest first."""
    query = sa.select(*pr_checks.c["made_at", "content"]).where(on_issue(pr_checks, key))
    rows = connection.execute(query.order_by(pr_checks.c.made_at.desc()))
    return [(row.made_at, row.content) for row in rows]
