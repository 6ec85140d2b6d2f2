"""Each issue's answers to `/plan-ask`."""

import sqlalchemy as sa

from app.domain.answer import Answer
from app.domain.trigger import Trigger
from app.store.records import CommandRecord, IssueKey, StoredAnswer
from app.store.tables import answers, on_issue, parts, writes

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
    row = {"number": new.number, "content": new}
    origin = {"command_id": command.id, "asked_at": command.trigger.at}
    connection.execute(answers.insert(), dict(command.key) | row | origin)


def get(connection: sa.Connection, key: IssueKey, number: int) -> Answer:
    query = sa.select(answers.c.content).where(on_issue(answers, key), answers.c.number == number)
    found: Answer = connection.execute(query).scalar_one()
    return found


def newest(
    connection: sa.Connection, key: IssueKey, most: int | None = None, skip: int = 0
) -> list[StoredAnswer]:
    """The newest first."""
    columns = answers.c.content.label("answer"), answers.c.asked_at, _POSTED_AT.label("posted")
    query = sa.select(*columns).where(on_issue(answers, key)).order_by(answers.c.number.desc())
    rows = connection.execute(query.offset(skip).limit(most))
    return [StoredAnswer(**row) for row in rows.mappings()]


def asked_before(
    connection: sa.Connection, key: IssueKey, trigger: Trigger, most: int
) -> tuple[list[Answer], int]:
    """The newest first, and how many there are in all. A late command sees no later question."""
    at, tie_break = trigger.position
    is_earlier = sa.or_(
        answers.c.asked_at < at, sa.and_(answers.c.asked_at == at, answers.c.command_id < tie_break)
    )
    query = sa.select(answers.c.content, sa.func.count().over().label("total"))
    ordered = query.where(on_issue(answers, key), is_earlier).order_by(answers.c.number.desc())
    rows = connection.execute(ordered.limit(most)).all()
    return [row.content for row in rows], rows[0].total if rows else 0


def counts(connection: sa.Connection, key: IssueKey) -> tuple[int, int]:
    """How many answers there are, and how many of them were posted."""
    query = sa.select(sa.func.count(answers.c.number), sa.func.count(_POSTED_AT))
    stored, posted = connection.execute(query.where(on_issue(answers, key))).one()
    return stored, posted
