"""The answers to `/plan-ask`, and which write posts each."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("repository_id", sa.BigInteger, primary_key=True),
        sa.Column("issue", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
        sa.Column("command_id", sa.BigInteger, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
    )
    op.add_column("writes", sa.Column("answer", sa.Integer))
