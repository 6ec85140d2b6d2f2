"""SQLite or PostgreSQL, reached from the event loop without blocking it."""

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

Unreachable = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
"""The errors that say nothing about the query: it may succeed later."""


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
        # SQLite has one writer at a time. Waiting in line beats its sleeping and trying again.
        writers = 1 if self.is_sqlite else POSTGRES_CONNECTIONS
        self._writers = ThreadPoolExecutor(writers, "store-write")
        self._readers = ThreadPoolExecutor(POSTGRES_CONNECTIONS, "store-read")

    async def read(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return query(connection, *args, **kwargs)

        return await asyncio.wrap_future(self._readers.submit(run))

    async def write(
        self, query: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.engine.begin() as connection:
                if self.is_sqlite:
                    # Otherwise the driver would run the opening reads outside the transaction.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                return query(connection, *args, **kwargs)

        return await asyncio.wrap_future(self._writers.submit(run))

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        self.engine.dispose()


def insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that offers ON CONFLICT, which the two databases spell alike."""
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
    def lost_is_unreachable(context: sa.engine.ExceptionContext) -> None:
        """The driver calls it an internal error when the server has ended an idle transaction."""
        if context.is_disconnect and not context.is_pre_ping:
            cause = context.original_exception
            raise sa.exc.OperationalError(None, None, cause, connection_invalidated=True)

    return engine
