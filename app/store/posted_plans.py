"""The plans that have been posted in a repository."""

from dataclasses import dataclass

import sqlalchemy as sa

from app.domain.revision import Revision
from app.store.records import IssueKey
from app.store.tables import parts, revisions, writes


@dataclass(frozen=True)
class PostedPlan:
    key: IssueKey
    revision: Revision


def of_other_issues(connection: sa.Connection, key: IssueKey, most: int) -> list[PostedPlan]:
    """Each issue's highest revision that was posted whole. The last to be posted comes first."""
    own_parts = sa.exists().where(parts.c.write_id == writes.c.id)
    is_whole = sa.and_(own_parts, ~own_parts.where(parts.c.comment_id.is_(None)))
    last_write = sa.func.max(writes.c.id).label("last_write")
    posted = (
        sa.select(writes.c.issue, sa.func.max(writes.c.revision).label("number"), last_write)
        .where(writes.c.repository_id == key.repository_id, writes.c.issue != key.issue)
        .where(writes.c.revision.is_not(None), is_whole)
        .group_by(writes.c.issue)
        .order_by(last_write.desc())
        .limit(most)
        .subquery()
    )
    query = sa.select(revisions.c.issue, revisions.c.content).where(
        revisions.c.repository_id == key.repository_id,
        revisions.c.issue == posted.c.issue,
        revisions.c.number == posted.c.number,
    )
    return [
        PostedPlan(IssueKey(repository_id=key.repository_id, issue=row.issue), row.content)
        for row in connection.execute(query.order_by(posted.c.last_write.desc()))
    ]
