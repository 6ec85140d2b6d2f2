"""The database under test: causes an outage, and reads what is stored."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from app.store import tables
from app.store.database import SQLITE_FILE, Database
from app.store.records import Verdict
from tests.support.processes import own_postgres

# Longer than a delivery waits for the database, and than a node may be silent in this benchmark.
OUTAGE_SECONDS = 12


@dataclass(frozen=True)
class CommandEnd:
    verdict: Verdict
    at: float
    was_cancelled: bool


@dataclass(frozen=True)
class StoredResults:
    """The server's own records, by the id of each command's comment."""

    endings: dict[int, CommandEnd]
    revisions: list[tuple[int, int]]
    """The command and the number of each revision."""
    checkpoints: list[tuple[int, float]]
    """The command and the time of each model call on record."""


def count_ended(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.count(tables.commands.c.verdict))) or 0


def read_results(connection: sa.Connection) -> StoredResults:
    commands, revisions, calls = tables.commands.c, tables.revisions.c, tables.model_calls.c
    ended = connection.execute(sa.select(*commands["id", "verdict", "finished_at", "cancelled_by"]))
    made = connection.execute(sa.select(*revisions["command_id", "number"]))
    recorded = connection.execute(
        sa.select(*calls["command_id", "made_at"]).where(calls.tokens_out > 0)
    )
    return StoredResults(
        {
            key: CommandEnd(verdict, at.timestamp(), bool(by))
            for key, verdict, at, by in ended
            if verdict
        },
        [(key, number) for key, number in made],
        [(key, at.timestamp()) for key, at in recorded],
    )


@dataclass(frozen=True)
class Storage:
    database: Database
    postgres: Any = None

    async def outage(self) -> None:
        """PostgreSQL crashes and recovers. SQLite has no server, so its file is kept locked."""
        if self.postgres:
            await self.postgres.crash()
            await asyncio.sleep(OUTAGE_SECONDS)
            await self.postgres.start()
            return
        file = self.database.url.database or ""
        with closing(sqlite3.connect(file, timeout=60, check_same_thread=False)) as lock:
            await asyncio.to_thread(lock.execute, "BEGIN EXCLUSIVE")
            await asyncio.sleep(OUTAGE_SECONDS)


@asynccontextmanager
async def sqlite_storage(data_dir: Path) -> AsyncIterator[Storage]:
    url = sa.URL.create("sqlite", database=str(data_dir / SQLITE_FILE))
    with closing(Database(url)) as database:
        yield Storage(database)


@asynccontextmanager
async def postgres_storage() -> AsyncIterator[Storage]:
    async with own_postgres() as postgres:
        url = sa.make_url(postgres.url).set(drivername="postgresql+psycopg")
        with closing(Database(url)) as database:
            yield Storage(database, postgres)
