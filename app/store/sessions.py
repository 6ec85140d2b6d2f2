"""The sessions that have been logged out, so that no node accepts a copy of their cookies."""

import hashlib
from datetime import datetime, timedelta

import sqlalchemy as sa

from app.store.database import insert
from app.store.tables import ended_sessions

# Longer than any cookie lasts, even if the nodes' clocks differ.
KEPT = timedelta(days=2)


def end(connection: sa.Connection, token: str, now: datetime) -> None:
    connection.execute(ended_sessions.delete().where(ended_sessions.c.kept_until < now))
    row = {"token_digest": _digest(token), "kept_until": now + KEPT}
    connection.execute(insert(connection, ended_sessions).values(row).on_conflict_do_nothing())


def has_ended(connection: sa.Connection, token: str) -> bool:
    ended = sa.exists().where(ended_sessions.c.token_digest == _digest(token))
    return bool(connection.scalar(sa.select(ended)))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
