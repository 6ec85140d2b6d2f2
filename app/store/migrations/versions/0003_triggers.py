"""Commands and posts are ordered by GitHub's time, where they were ordered by comment id."""

import json
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

LONG_AGO = "1970-01-01 00:00:00.000000"
ROWS_AT_ONCE = 500

commands = sa.table(
    "commands",
    sa.column("id", sa.BigInteger),
    sa.column("event", sa.Text),
    sa.column("triggered_at", sa.DateTime),
)
issues = sa.table(
    "issues",
    sa.column("repository_id", sa.BigInteger),
    sa.column("issue", sa.Integer),
    sa.column("state", sa.Text),
    sa.column("updated_at", sa.DateTime),
)


def upgrade() -> None:
    for table, name in (("commands", "triggered_at"), ("repositories", "seen_at")):
        op.add_column(table, sa.Column(name, sa.DateTime, nullable=False, server_default=LONG_AGO))
    op.add_column("commands", sa.Column("newer_revision", sa.Integer))
    op.add_column("parts", sa.Column("posted_at", sa.DateTime))
    _date_commands(op.get_bind())
    _date_plan_changes(op.get_bind())
    op.execute("""
        UPDATE repositories SET seen_at = coalesce(
            (SELECT triggered_at FROM commands WHERE id = repositories.seen_in), seen_at
        )""")
    op.execute("""
        UPDATE commands SET newer_revision = (
            SELECT max(number) FROM revisions
            WHERE repository_id = commands.repository_id AND issue = commands.issue
                AND stored_at > commands.received_at
        ) WHERE status IN ('received', 'waiting', 'running', 'failed')""")
    # The time of a post was not stored. That of the last command above it keeps the same order.
    op.execute(f"""
        UPDATE parts SET posted_at = coalesce((
            SELECT max(triggered_at) FROM writes JOIN commands USING (repository_id, issue)
            WHERE writes.id = parts.write_id AND commands.id < parts.comment_id
        ), '{LONG_AGO}') WHERE comment_id IS NOT NULL""")


def _date_commands(connection: sa.Connection) -> None:
    """The JSON is read here, because PostgreSQL's own parser refuses an escaped NUL."""
    batch = sa.select(commands.c.id, commands.c.event).order_by(commands.c.id).limit(ROWS_AT_ONCE)
    update = commands.update().where(commands.c.id == sa.bindparam("key"))
    last = 0
    while rows := connection.execute(batch.where(commands.c.id > last)).all():
        times = [{"key": row.id, "triggered_at": _written_at(row.event)} for row in rows]
        connection.execute(update, times)
        last = rows[-1].id


def _written_at(event: str) -> datetime:
    written = datetime.fromisoformat(json.loads(event)["comment"]["created_at"])
    return written.astimezone(UTC).replace(tzinfo=None)


def _date_plan_changes(connection: sa.Connection) -> None:
    for repository_id, issue in connection.execute(
        sa.select(issues.c.repository_id, issues.c.issue)
    ).all():
        this = sa.and_(issues.c.repository_id == repository_id, issues.c.issue == issue)
        row = connection.execute(sa.select(issues.c.state, issues.c.updated_at).where(this)).one()
        state = json.loads(row.state)
        if changed_by := state.get("changed_by"):
            written = sa.select(commands.c.triggered_at).where(commands.c.id == changed_by)
            # An old command has been pruned. The time of its change is then close enough.
            at = connection.scalar(written) or row.updated_at
            state["changed_at"] = at.replace(tzinfo=UTC).isoformat()
            connection.execute(issues.update().where(this).values(state=json.dumps(state)))
