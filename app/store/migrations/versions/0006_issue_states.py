"""Whether each issue is open, closed, transferred or deleted."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    state = sa.Column("issue_state", sa.Text, nullable=False, server_default="open")
    op.add_column("issues", state)
    op.add_column("issues", sa.Column("moved_to", sa.Text))
    op.add_column("issues", sa.Column("seen_at", sa.DateTime))
    op.drop_index("issues_by_readiness", "issues")
    listed_by = ["repository_id", "issue_state", "readiness", "updated_at", "issue"]
    op.create_index("issues_by_state", "issues", listed_by)
