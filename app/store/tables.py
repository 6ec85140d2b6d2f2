"""Groundplan's own tables. A change here needs a migration; a test compares the two."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from app.domain.answer import Answer
from app.domain.events import CommandEvent
from app.domain.github import IssueHandle, RecordedRead, Repository, Thread
from app.domain.model_calls import ModelReply
from app.domain.plan import Step
from app.domain.pr_check import PullRequestCheck
from app.domain.revision import Revision
from app.domain.triage import Triage
from app.domain.writes import Write
from app.store.records import Admission, IssueKey, PlanState, Verdict


class UtcDateTime(sa.TypeDecorator[datetime]):
    """A time that is stored in UTC without a zone, and read back with one."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class SafeText(sa.TypeDecorator[str]):
    """Text from a person or a model. NUL is replaced, because PostgreSQL refuses it."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd")


class JsonValue(sa.TypeDecorator[Any]):
    """A `Value`, kept as JSON text."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else _adapter(self.kind).dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else _adapter(self.kind).validate_json(value)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def utc_now() -> datetime:
    return datetime.now(UTC)


metadata = sa.MetaData()

# SQLite generates ids only for a column of type INTEGER.
Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def required(name: str, kind: Any, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False, **options)


def on_issue(table: sa.Table, key: IssueKey) -> sa.ColumnElement[bool]:
    return sa.and_(table.c.repository_id == key.repository_id, table.c.issue == key.issue)


repositories = sa.Table(
    "repositories",
    metadata,
    required("id", sa.BigInteger, primary_key=True, autoincrement=False),
    required("installation_id", sa.BigInteger),
    required("name_key", SafeText, index=True),  # The full name in lower case.
    required("facts", JsonValue(Repository)),
    # The position of the newest trigger whose delivery described it.
    required("seen_at", UtcDateTime),
    required("seen_in", sa.BigInteger),
    sa.Column("removed_at", UtcDateTime),
)

issues = sa.Table(
    "issues",
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("title", SafeText),
    required("issue_state", sa.Text, server_default="open"),
    sa.Column("moved_to", SafeText),
    sa.Column("seen_at", UtcDateTime),  # By GitHub's clock, of the three columns above.
    required("state", JsonValue(PlanState)),
    sa.Column("readiness", sa.Text),  # Copied from `state`, for filtering.
    sa.Column("triage", JsonValue(Triage)),
    required("updated_at", UtcDateTime),
    sa.Index("issues_by_state", "repository_id", "issue_state", "readiness", "updated_at", "issue"),
)

revisions = sa.Table(
    "revisions",
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("number", sa.Integer, primary_key=True),
    required("content", JsonValue(Revision)),
    required("command_id", sa.BigInteger),
    required("stored_at", UtcDateTime),
    required("appeared_at", UtcDateTime),
    sa.Index("revisions_by_day", "repository_id", "stored_at", "command_id"),
)

answers = sa.Table(
    "answers",
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("number", sa.Integer, primary_key=True),
    required("content", JsonValue(Answer)),
    # The position of its question's trigger.
    required("command_id", sa.BigInteger),
    required("asked_at", UtcDateTime),
)

commands = sa.Table(
    "commands",
    metadata,
    required("id", sa.BigInteger, primary_key=True, autoincrement=False),  # Its trigger's.
    required("triggered_at", UtcDateTime),
    required("attempt", sa.Integer),
    required("installation_id", sa.BigInteger),
    required("repository_id", sa.BigInteger),
    required("issue", sa.Integer),
    required("sender", SafeText),
    required("delivery", SafeText, index=True),
    required("event", JsonValue(CommandEvent)),
    required("received_at", UtcDateTime),
    required("status", sa.Text),
    sa.Column("stage", sa.Text),
    sa.Column("admission", JsonValue(Admission)),
    sa.Column("skips_queue", sa.Boolean),  # NULL until it is admitted.
    sa.Column("thread", JsonValue(Thread)),
    sa.Column("reads", JsonValue(dict[str, RecordedRead])),
    sa.Column("result", JsonValue(Verdict)),
    sa.Column("verdict", JsonValue(Verdict)),
    sa.Column("cancelled_by", SafeText),
    sa.Column("newer_revision", sa.Integer),
    sa.Column("finished_at", UtcDateTime),
    sa.Index("commands_by_issue", "repository_id", "issue", "status"),
    sa.Index("commands_by_status", "status", "sender"),
)

writes = sa.Table(
    "writes",
    metadata,
    required("id", Serial, primary_key=True),
    required("command_id", sa.BigInteger, index=True),
    required("attempt", sa.Integer),
    required("repository_id", sa.BigInteger),
    required("issue", sa.Integer),
    sa.Column("revision", sa.Integer),  # The revision that it posts, if any.
    sa.Column("answer", sa.Integer),  # The answer that it posts, if any.
    required("effect", JsonValue(Write), key="write"),  # Released under this column name.
    required("status", sa.Text),
    sa.Column("receipt", SafeText),
    sa.Index("writes_by_issue", "repository_id", "issue"),
)

parts = sa.Table(
    "parts",
    metadata,
    required(
        "write_id", sa.BigInteger, sa.ForeignKey("writes.id", ondelete="CASCADE"), primary_key=True
    ),
    required("number", sa.Integer, primary_key=True),
    required("body", SafeText),
    required("tries", sa.Integer),
    sa.Column("comment_id", sa.BigInteger),
    sa.Column("posted_at", UtcDateTime),
    sa.Column("url", SafeText),
    sa.Column("shown_digest", sa.Text),
)

sub_issues = sa.Table(
    "sub_issues",
    metadata,
    required("id", Serial, primary_key=True),
    required("repository_id", sa.BigInteger),
    required("issue", sa.Integer),
    required("line", sa.Integer),
    required("step", JsonValue(Step)),
    required("first_asked_by", sa.BigInteger),
    required("first_asked_at", UtcDateTime),
    required("sent_by", sa.BigInteger),
    required("sent_step", JsonValue(Step)),
    required("tries", sa.Integer),
    sa.Column("made", JsonValue(IssueHandle)),
    sa.Index("sub_issues_by_issue", "repository_id", "issue"),
)

pr_checks = sa.Table(
    "comparisons",  # Released under this name.
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("pull_request", sa.Integer, primary_key=True),
    required("content", JsonValue(PullRequestCheck)),
    required("made_at", UtcDateTime),
)

model_calls = sa.Table(
    "model_calls",
    metadata,
    required("id", Serial, primary_key=True),
    required("command_id", sa.BigInteger, index=True),
    required("attempt", sa.Integer),
    required("installation_id", sa.BigInteger),
    required("repository_id", sa.BigInteger),
    required("sender", SafeText),
    required("task", sa.Text, server_default="plan"),
    required("model", sa.Text, server_default=""),
    required("request_digest", sa.Text),
    sa.Column("reply", JsonValue(ModelReply)),  # Kept only until its command has a result.
    required("tokens_in", sa.Integer),  # Includes cache reads and writes.
    required("cache_read_tokens", sa.Integer, server_default="0"),
    required("cache_write_tokens", sa.Integer, server_default="0"),
    required("tokens_out", sa.Integer),
    required("dollars", sa.Double),
    sa.Column("reserved", sa.Double),  # Dollars. NULL once its command has a result.
    required("made_at", UtcDateTime),
    sa.Index("model_calls_by_installation", "installation_id", "made_at"),
    sa.Index("model_calls_by_sender", "sender", "made_at"),
    sa.Index("model_calls_by_repository", "repository_id", "made_at"),
)

nodes = sa.Table(
    "nodes",
    metadata,
    required("id", sa.Text, primary_key=True),
    required("seen_at", UtcDateTime),
)

ended_sessions = sa.Table(
    "ended_sessions",
    metadata,
    required("token_digest", sa.Text, primary_key=True),
    required("kept_until", UtcDateTime),
)
