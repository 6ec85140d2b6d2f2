"""The sessions that have been logged out."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "ended_sessions",
        sa.Column("token_digest", sa.Text, primary_key=True),
        sa.Column("kept_until", sa.DateTime, nullable=False),
    )
