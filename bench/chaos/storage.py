"""The database under test: causes an outage, backs it up, restores it, and reads what is stored."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol
from unittest.mock import patch

import sqlalchemy as sa

from app.store import tables
from app.store.database import SQLITE_FILE, Database, Unreachable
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
    answers: list[int] = field(default_factory=list)
    """The command of each answer."""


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
        list(connection.scalars(sa.select(tables.answers.c.command_id))),
    )


class Storage(Protocol):
    database: Database
    database_url: str | None

    async def outage(self) -> None: ...

    async def restart_if_down(self) -> None: ...

    async def back_up(self) -> None:
        """While the servers run, as the manual says."""

    async def restore(self) -> None:
        """While no server runs."""


class SqliteStorage(Storage):
    def __init__(self, backup: Path, file: Path) -> None:
        self.database = Database(sa.URL.create("sqlite", database=str(file)))
        self.database_url = None
        self._backup = backup
        self._file = file

    async def outage(self) -> None:
        """SQLite has no server, so its file is kept locked."""
        with self._connect(self._file) as lock:
            await asyncio.to_thread(lock.execute, "BEGIN EXCLUSIVE")
            await asyncio.sleep(OUTAGE_SECONDS)

    async def restart_if_down(self) -> None:
        """There is no server to restart."""

    async def back_up(self) -> None:
        with self._connect(self._file) as source, self._connect(self._backup) as copy:
            await asyncio.to_thread(source.backup, copy)

    async def restore(self) -> None:
        self.database.engine.dispose()
        for file in self._file.parent.glob(f"{SQLITE_FILE}*"):
            file.unlink()
        shutil.copy(self._backup, self._file)

    @staticmethod
    def _connect(file: Path) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(file, timeout=60, check_same_thread=False))


class PostgresStorage(Storage):
    def __init__(self, backup: Path, postgres: Any) -> None:
        self.database = Database(sa.make_url(postgres.url).set(drivername="postgresql+psycopg"))
        self.database_url = postgres.url
        self._backup = backup
        self._postgres = postgres

    async def outage(self) -> None:
        await self._postgres.crash()
        await asyncio.sleep(OUTAGE_SECONDS)
        await self._postgres.start()

    async def restart_if_down(self) -> None:
        """PostgreSQL stops itself when it has no room for its log."""
        try:
            await self.database.read(count_ended)
        except Unreachable:
            with suppress(AssertionError):  # It has stopped already.
                await self._postgres.crash()
            await self._postgres.start()

    async def back_up(self) -> None:
        await self._run("pg_dump", "--format=custom", f"--file={self._backup}")

    async def restore(self) -> None:
        self.database.engine.dispose()
        await self._run("pg_restore", "--clean", "--single-transaction", str(self._backup))

    async def _run(self, program: str, *arguments: str) -> None:
        command = [program, f"--dbname={self.database_url}", *arguments]
        await asyncio.to_thread(subprocess.run, command, check=True)


@asynccontextmanager
async def sqlite_storage(backup: Path, data_dir: Path) -> AsyncIterator[Storage]:
    storage = SqliteStorage(backup, data_dir / SQLITE_FILE)
    with closing(storage.database):
        yield storage


@asynccontextmanager
async def postgres_storage(backup: Path, parent: Path | None) -> AsyncIterator[Storage]:
    """Its files are in `parent`, or else in the usual temporary folder."""
    async with AsyncExitStack() as stack:
        with patch.dict(os.environ, {"TMPDIR": str(parent)} if parent else {}):
            storage = PostgresStorage(backup, await stack.enter_async_context(own_postgres()))
        with closing(storage.database):
            yield storage
