"""Bringing a database up to this version's tables."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from app.errors import Failure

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
