"""What the server needs on its own side: git, a database and a model."""

import asyncio
import os
import re
import subprocess
from datetime import timedelta
from pathlib import Path

from app.cli.doctor.finding import Finding, failed, ok, warning
from app.config.github_settings import LoginSettings
from app.config.model_settings import ModelSettings
from app.config.server_settings import CatchUpSettings, ServerSettings, StorageSettings
from app.llm.connect import open_model, prices_for
from app.llm.limits import Limits
from app.planning.probe import probe
from app.store import commands, failures
from app.store.opening import has_store, open_database
from app.store.tables import utc_now

# The first to take its configuration from the environment, which is how it gets its token.
OLDEST_GIT = (2, 31)


async def settings() -> list[Finding]:
    server, login = ServerSettings.load(), LoginSettings.load()
    CatchUpSettings.load()
    for_login = {
        "GITHUB_CLIENT_ID": login.client_id,
        "GITHUB_CLIENT_SECRET": login.client_secret,
        "GROUNDPLAN_URL": server.url,
    }
    if unset := ", ".join(name for name, value in for_login.items() if not value):
        return [warning("Valid, but nobody can log in to read plan pages.", f"Set {unset}.")]
    return [ok(f"Valid. Plan pages are at {server.url}.")]


async def git() -> list[Finding]:
    mend = "Install git {}.{} or later, and put it on the PATH.".format(*OLDEST_GIT)
    try:
        said = await asyncio.to_thread(subprocess.check_output, ["git", "--version"], timeout=30)
    except (OSError, subprocess.SubprocessError):
        return [failed("git cannot be run.", mend)]
    version = said.decode(errors="replace").strip()
    numbers = re.search(r"(\d+)\.(\d+)", version)
    if not numbers or (int(numbers[1]), int(numbers[2])) < OLDEST_GIT:
        return [failed(f"{version} is too old.", mend)]
    return [ok(f"{version}.")]


async def database() -> list[Finding]:
    """It creates nothing: whoever runs this may not be the server's user."""
    storage = StorageSettings.load()
    if not _can_write_in(storage.data_dir):
        mend = "Set GROUNDPLAN_DATA_DIR to a folder that this user may write in."
        return [failed(f"{storage.data_dir} cannot be written.", mend)]
    if not has_store(storage):
        return [ok(f"None yet. The server will create it in {storage.data_dir}.")]
    return await _stored(storage)


async def model() -> list[Finding]:
    chosen = ModelSettings.load()
    async with open_model(chosen) as opened:
        if opened is None:
            return [ok("None is used: plans are outlines.")]
        await probe(opened, Limits.of(chosen), prices_for(chosen))
    return [ok(f"{chosen.model} answered, through {chosen.provider}.")]


async def _stored(storage: StorageSettings) -> list[Finding]:
    async with open_database(storage) as opened:
        unfinished = await opened.read(commands.count_unfinished)
        went_wrong = await opened.read(failures.failed_deliveries, utc_now() - timedelta(hours=24))
    kind = f"SQLite in {storage.data_dir}" if opened.is_sqlite else "PostgreSQL"
    findings = [ok(f"{kind}. Unfinished commands: {unfinished}.")]
    if went_wrong:
        detail = f"Commands that failed in the last 24 hours: {len(went_wrong)}."
        findings.append(warning(detail, "See why with `groundplan deliveries list --failed`."))
    return findings


def _can_write_in(folder: Path) -> bool:
    folder = folder.absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)
