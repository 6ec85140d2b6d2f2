"""Opens and migrates the database that the settings name."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from app.config.server_settings import StorageSettings
from app.errors import Failure
from app.store.database import SQLITE_FILE, Database, database_url
from app.store.write_check import try_writing

# Enough to create the tables and store the first commands.
LEAST_ROOM_BYTES = 2 * 1024**2
# Any number, as long as every node uses the same one.
_MIGRATION_LOCK = 0x67706C6E


def migrate(connection: sa.Connection) -> None:
    """Safe when several nodes start together: one migrates, and the rest find it done."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise Failure(
            "database-too-new",
            f"The database was written by a newer Groundplan ({error}). Upgrade this one.",
        ) from None


def has_store(settings: StorageSettings) -> bool:
    return bool(settings.database_url) or (settings.data_dir / SQLITE_FILE).exists()


def make_data_dir(settings: StorageSettings) -> None:
    with _naming_the_data_dir(settings):
        # Only the owner may read the folder, because it holds private source and drafts.
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)


def require_room(settings: StorageSettings) -> None:
    """Write a file, because the free space that a disk reports ignores quotas and permissions."""
    with _naming_the_data_dir(settings), tempfile.TemporaryFile(dir=settings.data_dir) as file:
        file.write(bytes(LEAST_ROOM_BYTES))


async def require_writable(database: Database, settings: StorageSettings) -> None:
    with _naming_the_database(settings, "written"):
        await database.write(try_writing)


@asynccontextmanager
async def open_database(settings: StorageSettings) -> AsyncIterator[Database]:
    if not settings.database_url:
        make_data_dir(settings)
    with closing(Database(database_url(settings))) as database:
        with _naming_the_database(settings, "opened"):
            await database.write(migrate)
        yield database


@contextmanager
def _naming_the_data_dir(settings: StorageSettings) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"GROUNDPLAN_DATA_DIR, {settings.data_dir}, cannot be used: {error.strerror}."
        raise Failure("bad-setting", cause) from None


@contextmanager
def _naming_the_database(settings: StorageSettings, action: str) -> Iterator[None]:
    try:
        yield
    except sa.exc.DBAPIError as error:
        setting = "DATABASE_URL" if settings.database_url else "GROUNDPLAN_DATA_DIR"
        cause = str(error.orig).strip().splitlines()[0]
        message = f"The database of {setting} cannot be {action}: {cause}"
        raise Failure("database-unavailable", message) from None
