"""The outbox: the writes that each command asked for, and their receipts."""

import hashlib
from collections.abc import Sequence

import sqlalchemy as sa

from app.domain.github import Comment
from app.domain.writes import PostAnswer, PostRevision, SetReadinessLabel, Write
from app.store.records import (
    CommandRecord,
    CommentPart,
    IssueKey,
    PostedCopy,
    WriteRecord,
    WriteStatus,
)
from app.store.tables import commands, on_issue, parts, writes


def add(connection: sa.Connection, command: CommandRecord, new: Sequence[Write]) -> None:
    for write in new:
        row = {
            "command_id": command.id,
            "attempt": command.attempt,
            "revision": write.number if isinstance(write, PostRevision) else None,
            "answer": write.number if isinstance(write, PostAnswer) else None,
            "write": write,
            "status": WriteStatus.PENDING,
        }
        connection.execute(writes.insert(), dict(command.key) | row)


def of_command(connection: sa.Connection, command_id: int) -> list[WriteRecord]:
    query = sa.select(*(writes.c[field].label(field) for field in WriteRecord.model_fields))
    rows = connection.execute(query.where(writes.c.command_id == command_id).order_by(writes.c.id))
    return [WriteRecord(**row) for row in rows.mappings()]


def of_attempt(connection: sa.Connection, command: CommandRecord) -> list[WriteRecord]:
    return [each for each in of_command(connection, command.id) if each.attempt == command.attempt]


def carry_over(connection: sa.Connection, command_id: int, attempt: int) -> None:
    """Move the previous attempt's writes to this one, and mark the failed ones as pending."""
    earlier = sa.and_(writes.c.command_id == command_id, writes.c.attempt == attempt - 1)
    failed = sa.and_(earlier, writes.c.status == WriteStatus.FAILED)
    connection.execute(writes.update().where(failed).values(status=WriteStatus.PENDING))
    connection.execute(writes.update().where(earlier).values(attempt=attempt))


def drop_pending(connection: sa.Connection, command_id: int, reason: str) -> None:
    pending = sa.and_(writes.c.command_id == command_id, writes.c.status == WriteStatus.PENDING)
    dropped = {"status": WriteStatus.DROPPED, "receipt": f"Not sent. {reason}"}
    connection.execute(writes.update().where(pending).values(dropped))


def settle(
    connection: sa.Connection,
    write_id: int,
    status: WriteStatus,
    receipt: str,
    expected: WriteStatus = WriteStatus.PENDING,
) -> bool:
    """False, and nothing changes, if the write no longer has the `expected` status."""
    unchanged = writes.update().where(writes.c.id == write_id, writes.c.status == expected)
    return bool(connection.execute(unchanged.values(status=status, receipt=receipt)).rowcount)


def parts_of(connection: sa.Connection, write_id: int) -> list[CommentPart]:
    query = parts.select().where(parts.c.write_id == write_id).order_by(parts.c.number)
    return [CommentPart(**row) for row in connection.execute(query).mappings()]


def add_parts_once(
    connection: sa.Connection, write_id: int, bodies: Sequence[str]
) -> list[CommentPart]:
    if stored := parts_of(connection, write_id):
        return stored
    rows = [
        {"write_id": write_id, "number": number, "body": body, "tries": 0}
        for number, body in enumerate(bodies, 1)
    ]
    connection.execute(parts.insert(), rows)
    return parts_of(connection, write_id)


def record_try(connection: sa.Connection, part: CommentPart) -> int:
    """Record that the part is about to be sent. Returns the number of earlier tries."""
    counted = parts.update().where(_is(part)).values(tries=parts.c.tries + 1)
    tries: int = connection.execute(counted.returning(parts.c.tries)).scalar_one()
    return tries - 1


def confirm_part(connection: sa.Connection, part: CommentPart, posted: Comment, shown: str) -> None:
    connection.execute(parts.update().where(_is(part)).values(part_receipt(posted, shown)))


def adopt_part(connection: sa.Connection, part: CommentPart, posted: Comment, shown: str) -> None:
    """Confirm a part whose try the database has forgotten."""
    record_try(connection, part)
    confirm_part(connection, part, posted, shown)


def part_receipt(posted: Comment, shown: str) -> dict[str, object]:
    place = {"comment_id": posted.id, "posted_at": posted.created_at, "url": posted.url}
    return {**place, "shown_digest": text_digest(shown)}


def tried_bodies(connection: sa.Connection, command_id: int) -> list[str]:
    """The text of every comment that the command has tried to post, in any attempt."""
    own = sa.select(parts.c.body).join(writes).where(writes.c.command_id == command_id)
    return list(connection.scalars(own.where(parts.c.tries > 0)))


def posted_copies(connection: sa.Connection, key: IssueKey) -> list[PostedCopy]:
    """Every copy of a revision that was posted whole, the oldest first."""
    whole = (copy for copy in tried_copies(connection, key) if copy.is_whole)
    return sorted(whole, key=lambda copy: copy.positions)


def tried_copies(connection: sa.Connection, key: IssueKey) -> list[PostedCopy]:
    """Every copy of a revision that was ever sent, whether or not GitHub confirmed it."""
    posts = sa.select(*writes.c["id", "revision", "command_id"]).where(
        on_issue(writes, key), writes.c.revision.is_not(None)
    )
    copies = (
        PostedCopy(
            revision=post.revision,
            command_id=post.command_id,
            parts=tuple(parts_of(connection, post.id)),
        )
        for post in connection.execute(posts).all()
    )
    return [copy for copy in copies if any(part.tries for part in copy.parts)]


def readiness_labels(connection: sa.Connection, key: IssueKey) -> set[str]:
    """Every readiness label ever requested on this issue, under any policy."""
    stored = connection.scalars(sa.select(writes.c.write).where(on_issue(writes, key)))
    return {write.name for write in stored if isinstance(write, SetReadinessLabel)}


def readiness_labels_since(connection: sa.Connection, command: CommandRecord) -> list[str]:
    """Those that are being set, or were set too late for the command's event to show them."""
    is_late = sa.or_(
        commands.c.finished_at.is_(None), commands.c.finished_at >= command.received_at
    )
    query = sa.select(writes.c.write).join(commands, commands.c.id == writes.c.command_id)
    stands = writes.c.status.in_((WriteStatus.PENDING, WriteStatus.CONFIRMED))
    stored = connection.scalars(query.where(on_issue(writes, command.key), is_late, stands))
    return [write.name for write in stored if isinstance(write, SetReadinessLabel)]


def text_digest(comment_body: str) -> str:
    return hashlib.sha256(comment_body.replace("\r\n", "\n").strip().encode()).hexdigest()


def _is(part: CommentPart) -> sa.ColumnElement[bool]:
    return sa.and_(parts.c.write_id == part.write_id, parts.c.number == part.number)
