"""Runs queries on SQLite or PostgreSQL in threads, so that the event loop never blocks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from app.config.server_settings import StorageSettings
from app.errors import Failure

P = ParamSpec("P")
T = TypeVar("T")

SQLITE_FILE = "groundplan.sqlite"
POSTGRES_CONNECTIONS = 4
_RELEASE_LOCKS_WHEN_PAUSED = "-c idle_in_transaction_session_timeout=15s"
_READ_ONLY_TRANSACTION = "25006"

Unreachable = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
"""Errors of the connection or the storage rather than the query. A later try may succeed."""


def database_url(settings: StorageSettings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data_dir.resolve() / SQLITE_FILE))
    try:
        url = sa.make_url(settings.database_url.get_secret_value())
    except (sa.exc.ArgumentError, ValueError):
        raise Failure("bad-setting", "DATABASE_URL is not a valid address.") from None
    return url.set(drivername="postgresql+psycopg")


class Database:
    """`await database.write(query, ...)` runs `query(connection, ...)` as one transaction."""

    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.is_sqlite = url.drivername == "sqlite"
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)
        # SQLite allows one writer. Queueing for one thread is faster than SQLite's own sleep and
        # retry.
        writers = 1 if self.is_sqlite else POSTGRES_CONNECTIONS
        self._write_pool = ThreadPoolExecutor(writers, "store-write")
        self._read_pool = ThreadPoolExecutor(POSTGRES_CONNECTIONS, "store-read")

    async def read(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return query(connection, *args, **kwargs)

        return await asyncio.wrap_future(self._read_pool.submit(run))

    async def write(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.engine.begin() as connection:
                if self.is_sqlite:
                    # Without this, the driver would run the first reads outside the transaction.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                return query(connection, *args, **kwargs)

        return await asyncio.wrap_future(self._write_pool.submit(run))

    def close(self) -> None:
        self._write_pool.shutdown()
        self._read_pool.shutdown()
        self.engine.dispose()


def insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT with ON CONFLICT, which has the same methods for both databases."""
    is_sqlite = connection.dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(url, connect_args={"timeout": 30}, hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for pragma in ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: sa.URL) -> sa.Engine:
    options = " ".join([_RELEASE_LOCKS_WHEN_PAUSED, *url.normalized_query.get("options", ())])
    engine = sa.create_engine(
        url,
        pool_size=2 * POSTGRES_CONNECTIONS,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"connect_timeout": 5, "options": options},
    )

    @sa.event.listens_for(engine, "handle_error")
    def report_outage_as_unreachable(context: sa.engine.ExceptionContext) -> None:
        """The driver raises `InternalError` for an ended idle transaction or a read-only server."""
        cause = context.original_exception
        if getattr(cause, "sqlstate", None) == _READ_ONLY_TRANSACTION:
            # Connect again, because the address may lead to a writable server by then.
            context.is_disconnect = True
        if context.is_disconnect and not context.is_pre_ping:
            raise sa.exc.OperationalError(None, None, cause, connection_invalidated=True)

    return engine
