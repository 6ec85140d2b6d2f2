"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, autoincrement=False) for name in names]


def optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def upgrade() -> None:
    _plans()
    _commands()
    _outbox()
    _after_approval()
    _running()


def _plans() -> None:
    op.create_table(
        "repositories",
        *required(sa.BigInteger, "id", "installation_id", "seen_in"),
        *required(sa.Text, "name_key", "facts"),
        *optional(sa.DateTime, "removed_at"),
        sa.PrimaryKeyConstraint("id"),
        sa.Index("ix_repositories_name_key", "name_key"),
    )
    op.create_table(
        "issues",
        *required(sa.BigInteger, "repository_id"),
        *required(sa.Integer, "issue"),
        *required(sa.Text, "title", "state"),
        *optional(sa.Text, "readiness", "triage"),
        *required(sa.DateTime, "updated_at"),
        sa.PrimaryKeyConstraint("repository_id", "issue"),
        sa.Index("issues_by_readiness", "repository_id", "readiness", "updated_at", "issue"),
    )
    op.create_table(
        "revisions",
        *required(sa.BigInteger, "repository_id", "command_id"),
        *required(sa.Integer, "issue", "number"),
        *required(sa.DateTime, "stored_at", "appeared_at"),
        *required(sa.Text, "content"),
        sa.PrimaryKeyConstraint("repository_id", "issue", "number"),
        sa.Index("revisions_by_day", "repository_id", "stored_at", "command_id"),
    )


def _commands() -> None:
    op.create_table(
        "commands",
        *required(sa.BigInteger, "id", "installation_id", "repository_id"),
        *required(sa.Integer, "attempt", "issue"),
        *required(sa.Text, "sender", "delivery", "status"),
        *required(sa.DateTime, "received_at"),
        *optional(sa.DateTime, "finished_at"),
        *optional(sa.Boolean, "skips_queue"),
        *optional(sa.Text, "stage", "cancelled_by", "result", "verdict", "admission"),
        *optional(sa.Text, "thread", "reads"),
        *required(sa.Text, "event"),
        sa.PrimaryKeyConstraint("id"),
        sa.Index("ix_commands_delivery", "delivery"),
        sa.Index("commands_by_issue", "repository_id", "issue", "status"),
        sa.Index("commands_by_status", "status", "sender"),
    )


def _outbox() -> None:
    op.create_table(
        "writes",
        sa.Column("id", Serial, primary_key=True),
        *required(sa.BigInteger, "command_id", "repository_id"),
        *required(sa.Integer, "attempt", "issue"),
        *optional(sa.Integer, "revision"),
        *required(sa.Text, "status", "effect"),
        *optional(sa.Text, "receipt"),
        sa.Index("ix_writes_command_id", "command_id"),
        sa.Index("writes_by_issue", "repository_id", "issue"),
    )
    op.create_table(
        "parts",
        *required(sa.BigInteger, "write_id"),
        *required(sa.Integer, "number", "tries"),
        *optional(sa.BigInteger, "comment_id"),
        *optional(sa.Text, "url", "shown_digest"),
        *required(sa.Text, "body"),
        sa.PrimaryKeyConstraint("write_id", "number"),
        sa.ForeignKeyConstraint(["write_id"], ["writes.id"], ondelete="CASCADE"),
    )


def _after_approval() -> None:
    op.create_table(
        "sub_issues",
        sa.Column("id", Serial, primary_key=True),
        *required(sa.BigInteger, "repository_id", "first_asked_by", "sent_by"),
        *required(sa.Integer, "issue", "line", "tries"),
        *required(sa.DateTime, "first_asked_at"),
        *required(sa.Text, "step", "sent_step"),
        *optional(sa.Text, "made"),
        sa.Index("sub_issues_by_issue", "repository_id", "issue"),
    )
    op.create_table(
        "comparisons",
        *required(sa.BigInteger, "repository_id"),
        *required(sa.Integer, "issue", "pull_request"),
        *required(sa.Text, "content"),
        *required(sa.DateTime, "made_at"),
        sa.PrimaryKeyConstraint("repository_id", "issue", "pull_request"),
    )


def _running() -> None:
    op.create_table(
        "model_calls",
        sa.Column("id", Serial, primary_key=True),
        *required(sa.BigInteger, "command_id", "installation_id", "repository_id"),
        *required(sa.Integer, "attempt", "tokens_in", "tokens_out"),
        *required(sa.Double, "dollars"),
        *required(sa.DateTime, "made_at"),
        *required(sa.Text, "sender", "request_digest"),
        *optional(sa.Text, "reply"),
        sa.Index("ix_model_calls_command_id", "command_id"),
        sa.Index("model_calls_by_installation", "installation_id", "made_at"),
        sa.Index("model_calls_by_sender", "sender", "made_at"),
        sa.Index("model_calls_by_repository", "repository_id", "made_at"),
    )
    op.create_table(
        "nodes",
        *required(sa.Text, "id"),
        *required(sa.DateTime, "seen_at"),
        sa.PrimaryKeyConstraint("id"),
    )
