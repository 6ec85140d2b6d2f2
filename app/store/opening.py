"""From the operator's settings to a database that is ready for use."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import sqlalchemy as sa

from app.config.server_settings import StorageSettings
from app.errors import Failure
from app.store.database import SQLITE_FILE, Database, database_url
from app.store.migrate import migrate


def has_store(settings: StorageSettings) -> bool:
    return bool(settings.database_url) or (settings.data_dir / SQLITE_FILE).exists()


def make_data_dir(settings: StorageSettings) -> None:
    try:
        # It holds private source and drafts.
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = f"GROUNDPLAN_DATA_DIR, {settings.data_dir}, cannot be used: {error.strerror}."
        raise Failure("bad-setting", cause) from None


@asynccontextmanager
async def open_database(settings: StorageSettings) -> AsyncIterator[Database]:
    if not settings.database_url:
        make_data_dir(settings)
    with closing(Database(database_url(settings))) as database:
        try:
            await database.write(migrate)
        except sa.exc.DBAPIError as error:
            setting = "DATABASE_URL" if settings.database_url else "GROUNDPLAN_DATA_DIR"
            cause = str(error.orig).strip().splitlines()[0]
            message = f"The database of {setting} cannot be opened: {cause}"
            raise Failure("database-unavailable", message) from None
        yield database
