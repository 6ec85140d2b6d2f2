"""Every model call: what it cost, and its reply for as long as a crash could lose it."""

from collections import defaultdict
from datetime import datetime

import sqlalchemy as sa

from app.llm.model import ModelReply, Usage
from app.store.columns import utc_now
from app.store.records import CommandRecord
from app.store.tables import model_calls as calls


def record(
    connection: sa.Connection,
    command: CommandRecord,
    request_digest: str,
    reply: ModelReply | None,
    usage: Usage,
    dollars: float,
) -> None:
    row = {
        "command_id": command.id,
        "attempt": command.attempt,
        "installation_id": command.event.installation_id,
        "repository_id": command.event.repository.id,
        "sender": command.event.sender,
        "request_digest": request_digest,
        "reply": reply,
        "tokens_in": usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens,
        "tokens_out": usage.output_tokens,
        "dollars": dollars,
        "made_at": utc_now(),
    }
    connection.execute(calls.insert(), row)


def replies(connection: sa.Connection, command: CommandRecord) -> dict[str, list[ModelReply]]:
    """What this attempt has already been told, by request, in order."""
    query = sa.select(*calls.c["request_digest", "reply"]).where(
        calls.c.command_id == command.id,
        calls.c.attempt == command.attempt,
        calls.c.reply.is_not(None),
    )
    found = defaultdict(list)
    for row in connection.execute(query.order_by(calls.c.id)):
        found[row.request_digest].append(row.reply)
    return found


def forget_replies(connection: sa.Connection, command_id: int) -> None:
    connection.execute(calls.update().where(calls.c.command_id == command_id).values(reply=None))


def dollars_spent(connection: sa.Connection, installation_id: int, since: datetime) -> float:
    query = sa.select(sa.func.sum(calls.c.dollars)).where(
        calls.c.installation_id == installation_id, calls.c.made_at >= since
    )
    return connection.scalar(query) or 0.0


def runs_by(connection: sa.Connection, sender: str, since: datetime) -> set[int]:
    """The commands of this person that have called the model."""
    query = sa.select(calls.c.command_id).where(calls.c.sender == sender, calls.c.made_at >= since)
    return set(connection.scalars(query.distinct()))
