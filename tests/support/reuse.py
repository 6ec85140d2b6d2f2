"""What is slow to make and holds no test's data, so that a test process makes it only once."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from dbos import DBOS

from app.codesearch.worker_pool import WorkerPool
from app.store.database import SQLITE_FILE, Database
from app.store.opening import has_store, make_data_dir, migrate


def copy_empty_database(settings):
    """Spares a first start on SQLite its migrations. A database that exists is left alone."""
    if not has_store(settings):
        make_data_dir(settings)
        (settings.data_dir / SQLITE_FILE).write_bytes(_empty_database())


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        file = Path(folder, SQLITE_FILE)
        url = sa.URL.create("sqlite", database=str(file))
        with closing(Database(url)) as database, database.engine.begin() as connection:
            migrate(connection)
        DBOS.migrate(url.render_as_string())
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("PRAGMA wal_checkpoint")
        return file.read_bytes()


class LastingPool(WorkerPool):
    """Keeps its idle workers when a test closes it."""

    async def close(self):
        pass

    async def end(self):
        await super().close()


class CompiledStatements(sa.util.LRUCache):
    """A `compiled_cache` for many engines. SQLAlchemy starts each key with the engine's own
    dialect object, so each new engine would compile every statement again."""

    def get(self, key, default=None):
        return super().get(key[1:], default)

    def __setitem__(self, key, statement):
        super().__setitem__(key[1:], statement)
