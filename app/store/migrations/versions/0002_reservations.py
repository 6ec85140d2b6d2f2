"""Each model call gains its task, its model, its cache tokens and a reservation."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for column in (
        # Earlier rows name no task. Only those of unfinished commands are ever read by task.
        sa.Column("task", sa.Text, nullable=False, server_default="plan"),
        sa.Column("model", sa.Text, nullable=False, server_default=""),
        sa.Column("cache_read_tokens", sa.Integer, nullable=False, server_default="0"),
        sa.Column("cache_write_tokens", sa.Integer, nullable=False, server_default="0"),
        sa.Column("reserved", sa.Double),
    ):
        op.add_column("model_calls", column)
