"""What an operator asks of the stored commands when a delivery has come to nothing."""

from datetime import datetime

import sqlalchemy as sa

from app.store.records import Status
from app.store.tables import commands


def failed_deliveries(connection: sa.Connection, since: datetime) -> set[str]:
    """The GUIDs of commands that were acknowledged, and then failed."""
    failed = sa.and_(commands.c.status == Status.FAILED, commands.c.finished_at >= since)
    return set(connection.scalars(sa.select(commands.c.delivery).where(failed)))


def comment_of(connection: sa.Connection, guid: str) -> int | None:
    found: int | None = connection.scalar(
        sa.select(commands.c.id).where(commands.c.delivery == guid)
    )
    return found
