"""The nodes' heartbeats. They use the database's clock, because the nodes' clocks may differ."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from app.store.database import insert
from app.store.tables import UtcDateTime, nodes


def beat(connection: sa.Connection, node_id: str) -> None:
    seen = {"seen_at": _now(connection)}
    new = insert(connection, nodes).values(id=node_id, **seen)
    connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=seen))


def without_heartbeat(connection: sa.Connection, seconds: float) -> list[str]:
    too_long = nodes.c.seen_at < _now(connection) - timedelta(seconds=seconds)
    return list(connection.scalars(sa.select(nodes.c.id).where(too_long)))


def leave(connection: sa.Connection, node_id: str) -> None:
    """Backdate the heartbeat, so that another node takes over at once."""
    long_ago = _now(connection) - timedelta(hours=1)
    connection.execute(nodes.update().where(nodes.c.id == node_id).values(seen_at=long_ago))


def delete_older_than(connection: sa.Connection, seconds: float) -> None:
    long_gone = nodes.c.seen_at < _now(connection) - timedelta(seconds=seconds)
    connection.execute(nodes.delete().where(long_gone))


def _now(connection: sa.Connection) -> datetime:
    now = sa.func.timezone("UTC", sa.func.now(), type_=UtcDateTime)
    moment: datetime = connection.execute(sa.select(now)).scalar_one()
    return moment
