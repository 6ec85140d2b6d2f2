"""Each issue's answers to `/plan-ask`."""

import sqlalchemy as sa

from app.domain.answer import Answer
from app.store.records import CommandRecord, IssueKey, StoredAnswer
from app.store.tables import answers, on_issue, parts, utc_now, writes

# A post counts from its first part on: readers have seen that, whatever became of the rest.
_POSTED_AT = (
    sa.select(parts.c.url)
    .select_from(parts.join(writes))
    .where(writes.c.command_id == answers.c.command_id, writes.c.answer == answers.c.number)
    .where(parts.c.number == 1, parts.c.url.is_not(None))
    .limit(1)
    .scalar_subquery()
)


def add(connection: sa.Connection, command: CommandRecord, new: Answer) -> None:
    row = {"number": new.number, "content": new, "command_id": command.id, "stored_at": utc_now()}
    connection.execute(answers.insert(), dict(command.key) | row)


def get(connection: sa.Connection, key: IssueKey, number: int) -> Answer:
    query = sa.select(answers.c.content).where(on_issue(answers, key), answers.c.number == number)
    found: Answer = connection.execute(query).scalar_one()
    return found


def newest(
    connection: sa.Connection, key: IssueKey, most: int | None = None, skip: int = 0
) -> list[StoredAnswer]:
    """The newest first."""
    columns = answers.c.content.label("answer"), answers.c.stored_at, _POSTED_AT.label("posted")
    query = sa.select(*columns).where(on_issue(answers, key)).order_by(answers.c.number.desc())
    rows = connection.execute(query.offset(skip).limit(most))
    return [StoredAnswer(**row) for row in rows.mappings()]


def counts(connection: sa.Connection, key: IssueKey) -> tuple[int, int]:
    """How many answers there are, and how many of them were posted."""
    query = sa.select(sa.func.count(answers.c.number), sa.func.count(_POSTED_AT))
    stored, posted = connection.execute(query.where(on_issue(answers, key))).one()
    return stored, posted
