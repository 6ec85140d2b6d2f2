"""The repositories that commands have come from, under their latest names."""

import sqlalchemy as sa

from app.domain.events import CommentEvent
from app.domain.github import Repository
from app.store.database import insert
from app.store.tables import repositories


def upsert(connection: sa.Connection, event: CommentEvent) -> None:
    row = {
        "installation_id": event.installation_id,
        "name_key": event.repository.full_name.lower(),
        "facts": event.repository,
        "seen_in": event.comment.id,
        "removed_at": None,
    }
    new = insert(connection, repositories).values(id=event.repository.id, **row)
    # A late delivery still carries the name that the repository had then.
    is_newer = repositories.c.seen_in < event.comment.id
    connection.execute(new.on_conflict_do_update(index_elements=["id"], set_=row, where=is_newer))


def by_name(connection: sa.Connection, full_name: str) -> Repository | None:
    """If several repositories have had this name, the one that was seen last."""
    found: Repository | None = connection.scalar(
        sa.select(repositories.c.facts)
        .where(repositories.c.name_key == full_name.lower())
        .order_by(repositories.c.seen_in.desc())
    )
    return found
