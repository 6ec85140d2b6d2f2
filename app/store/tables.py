"""Groundplan's own tables. A change here needs a migration; a test compares the two."""

from typing import Any

import sqlalchemy as sa

from app.comparison.result import Comparison
from app.github.discussion import Thread
from app.github.events import CommentEvent
from app.github.facts import Repository
from app.github.read_log import Read
from app.github.relations import IssueHandle
from app.llm.model import ModelReply
from app.planning.plan import Step
from app.planning.revision import Revision
from app.store.columns import Moment, Prose, Stored
from app.store.effects import Effect
from app.store.records import Admission, IssueKey, PlanState, Verdict
from app.triage.result import Triage

metadata = sa.MetaData()

# SQLite numbers rows by itself only in a column of exactly this type.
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
    required("name_key", Prose, index=True),  # The full name in lower case.
    required("facts", Stored(Repository)),
    required("seen_in", sa.BigInteger),  # The newest comment whose delivery described it.
    sa.Column("removed_at", Moment),
)

issues = sa.Table(
    "issues",
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("title", Prose),
    required("state", Stored(PlanState)),
    sa.Column("readiness", sa.Text),  # The state's built-in meaning, for filtering.
    sa.Column("triage", Stored(Triage)),
    required("updated_at", Moment),
    sa.Index("issues_by_readiness", "repository_id", "readiness", "updated_at", "issue"),
)

revisions = sa.Table(
    "revisions",
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("number", sa.Integer, primary_key=True),
    required("content", Stored(Revision)),
    required("command_id", sa.BigInteger),
    required("stored_at", Moment),
    required("appeared_at", Moment),
    sa.Index("revisions_by_day", "repository_id", "stored_at", "command_id"),
)

commands = sa.Table(
    "commands",
    metadata,
    required("id", sa.BigInteger, primary_key=True, autoincrement=False),
    required("attempt", sa.Integer),
    required("installation_id", sa.BigInteger),
    required("repository_id", sa.BigInteger),
    required("issue", sa.Integer),
    required("sender", Prose),
    required("delivery", Prose, index=True),
    required("event", Stored(CommentEvent)),
    required("received_at", Moment),
    required("status", sa.Text),
    sa.Column("stage", sa.Text),
    sa.Column("admission", Stored(Admission)),
    sa.Column("skips_queue", sa.Boolean),  # NULL until it is admitted.
    sa.Column("thread", Stored(Thread)),
    sa.Column("reads", Stored(dict[str, Read])),
    sa.Column("result", Stored(Verdict)),
    sa.Column("verdict", Stored(Verdict)),
    sa.Column("cancelled_by", Prose),
    sa.Column("finished_at", Moment),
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
    required("effect", Stored(Effect)),
    required("status", sa.Text),
    sa.Column("receipt", Prose),
    sa.Index("writes_by_issue", "repository_id", "issue"),
)

parts = sa.Table(
    "parts",
    metadata,
    required(
        "write_id", sa.BigInteger, sa.ForeignKey("writes.id", ondelete="CASCADE"), primary_key=True
    ),
    required("number", sa.Integer, primary_key=True),
    required("body", Prose),
    required("tries", sa.Integer),
    sa.Column("comment_id", sa.BigInteger),
    sa.Column("url", Prose),
    sa.Column("shown_digest", sa.Text),
)

sub_issues = sa.Table(
    "sub_issues",
    metadata,
    required("id", Serial, primary_key=True),
    required("repository_id", sa.BigInteger),
    required("issue", sa.Integer),
    required("line", sa.Integer),
    required("step", Stored(Step)),
    required("first_asked_by", sa.BigInteger),
    required("first_asked_at", Moment),
    required("sent_by", sa.BigInteger),
    required("sent_step", Stored(Step)),
    required("tries", sa.Integer),
    sa.Column("made", Stored(IssueHandle)),
    sa.Index("sub_issues_by_issue", "repository_id", "issue"),
)

comparisons = sa.Table(
    "comparisons",
    metadata,
    required("repository_id", sa.BigInteger, primary_key=True),
    required("issue", sa.Integer, primary_key=True),
    required("pull_request", sa.Integer, primary_key=True),
    required("content", Stored(Comparison)),
    required("made_at", Moment),
)

model_calls = sa.Table(
    "model_calls",
    metadata,
    required("id", Serial, primary_key=True),
    required("command_id", sa.BigInteger, index=True),
    required("attempt", sa.Integer),
    required("installation_id", sa.BigInteger),
    required("repository_id", sa.BigInteger),
    required("sender", Prose),
    required("task", sa.Text, server_default="plan"),
    required("model", sa.Text, server_default=""),
    required("request_digest", sa.Text),
    sa.Column("reply", Stored(ModelReply)),  # Kept only until its command has a result.
    required("tokens_in", sa.Integer),  # With those read from the cache and written to it.
    required("cache_read_tokens", sa.Integer, server_default="0"),
    required("cache_write_tokens", sa.Integer, server_default="0"),
    required("tokens_out", sa.Integer),
    required("dollars", sa.Double),
    sa.Column("reserved", sa.Double),  # Dollars held. NULL once its command has a result.
    required("made_at", Moment),
    sa.Index("model_calls_by_installation", "installation_id", "made_at"),
    sa.Index("model_calls_by_sender", "sender", "made_at"),
    sa.Index("model_calls_by_repository", "repository_id", "made_at"),
)

nodes = sa.Table(
    "nodes",
    metadata,
    required("id", sa.Text, primary_key=True),
    required("seen_at", Moment),
)
