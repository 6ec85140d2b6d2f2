"""The repositories that commands have come from, under their latest names."""

import sqlalchemy as sa

from app.domain.events import CommandEvent
from app.domain.github import Repository
from app.store.database import insert
from app.store.tables import repositories

_SEEN = repositories.c.seen_at, repositories.c.seen_in


def upsert(connection: sa.Connection, event: CommandEvent) -> None:
    position = event.trigger.position
    row = {
        "installation_id": event.installation_id,
        "name_key": event.repository.full_name.lower(),
        "facts": event.repository,
        "seen_at": position.at,
        "seen_in": position.tie_break,
        "removed_at": None,
    }
    new = insert(connection, repositories).values(id=event.repository.id, **row)
    # A late delivery still carries the name that the repository had then.
    is_newer = sa.tuple_(*_SEEN) < position
    connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=row, where=is_newer))


def by_name(connection: sa.Connection, full_name: str) -> Repository | None:
    """If several repositories have had this name, the one that was seen last."""
    found: Repository | None = connection.scalar(
        sa.select(repositories.c.facts)
        .where(repositories.c.name_key == full_name.lower())
        .order_by(*map(sa.desc, _SEEN))
    )
    return found
