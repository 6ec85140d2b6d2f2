"""A database that cannot be written is noticed, at start-up and by `/readyz`."""

import resource
import subprocess
import sys

import aiohttp
import pytest
import sqlalchemy as sa

from app.store import tables
from tests.support.deployment import clean_environment


async def readiness(bot):
    async with aiohttp.request("GET", f"{bot.server.url}/readyz") as response:
        return response.status, await response.text()


@pytest.mark.parametrize("pragma", ["query_only=ON", "max_page_count=1"])
async def test_readyz_knows_a_read_only_or_full_database_and_its_recovery(bot, pragma):
    engine = bot.database.engine

    def restrict(connection, *_):
        read_only = "SET default_transaction_read_only=on"
        connection.execute(f"PRAGMA {pragma}" if bot.database.is_sqlite else read_only)
        connection.commit()

    if bot.database.is_sqlite:  # Give back the free pages, or they would be room enough.
        await bot.database.read(lambda connection: connection.exec_driver_sql("VACUUM"))
    sa.event.listen(engine, "checkout", restrict)
    status, text = await readiness(bot)
    assert (status, "cannot be written" in text) == (503, True)

    sa.event.remove(engine, "checkout", restrict)
    engine.dispose()
    assert await readiness(bot) == (200, "ok")
    assert await bot.database.read(lambda it: it.execute(tables.issues.select()).all()) == []


def test_a_folder_without_room_is_one_line_at_start_up(deployment):
    result = subprocess.run(
        [sys.executable, "-m", "app.cli", "serve", "--port", "0"],
        cwd=deployment.folder,
        env=clean_environment() | deployment.environment | {"GROUNDPLAN_MODEL": "none"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024**2, 1024**2)),
        capture_output=True,
        text=True,
        timeout=120,
    )

    (line,) = result.stderr.splitlines()
    assert (result.returncode, "GROUNDPLAN_DATA_DIR" in line) == (1, True)
