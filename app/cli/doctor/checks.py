"""Running every check, and the local ones: settings, git, the database and the model."""

import asyncio
import os
import re
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import timedelta
from pathlib import Path

from app.cli.doctor import trials
from app.cli.doctor.github_checks import GitHubChecks
from app.cli.doctor.result import DoctorResult, failed, ok, skipped, warning
from app.cli.github_app import connect_app, describe_app
from app.config.github_settings import AppSettings, LoginSettings
from app.config.model_settings import ModelSettings
from app.config.notify_settings import NotifySettings
from app.config.server_settings import CatchUpSettings, ServerSettings, StorageSettings
from app.config.unused import unused_settings
from app.errors import Failure
from app.github.registration import shipped_manifest
from app.llm.connect import open_model, prices_for
from app.llm.limits import Limits
from app.planning.probe import probe
from app.publishing.chat.client import EXTRA_MISSING, INSTALL_THE_EXTRA, service_name
from app.store import commands
from app.store.opening import has_store, open_database, require_room, require_writable
from app.store.tables import utc_now

_GITHUB_CHECKS = (
    GitHubChecks.clock,
    GitHubChecks.permissions,
    GitHubChecks.events,
    GitHubChecks.webhook,
    GitHubChecks.installations,
    GitHubChecks.deliveries,
    trials.login,
    trials.fetch,
)
_NEEDS_THE_KEY = skipped("It needs a valid private key.")
# Groundplan passes git its token through GIT_CONFIG_* variables, which are new in this version.
OLDEST_GIT = (2, 31)


# Suggested fixes, by the prefix of a failure's code. The first match wins.
_FIXES = {
    "bad-setting": "Set it in the environment or in .env. For a new App, run `groundplan setup`.",
    "key-rejected": "Generate a private key on the App's settings page, which also shows its id.",
    "no-such-app": "Copy the id from the App's settings page, on the same host.",
    "database-too-new": "Install the version that the server runs.",
    "database-": "Check that PostgreSQL is running; for SQLite, the file's owner and the disk.",
    "model-": "Correct the model's settings, or try again if the service itself is failing.",
    "": "Try again. If it lasts, check HTTPS_PROXY, the trusted certificates and GitHub's status.",
}


async def run_checks(relay: str | None) -> AsyncIterator[tuple[str, DoctorResult]]:
    """Yield each result with its check's name, which is the function's name and is public."""
    async with AsyncExitStack() as stack:
        checks, key_result = await _sign_in(stack, relay)
        yield "key", key_result
        for check in _GITHUB_CHECKS:
            for result in await _run_check(check, checks) if checks else [_NEEDS_THE_KEY]:
                yield check.__name__, result
    for local_check in (settings, git, database, trials.server, model, notify):
        for result in await _run_check(local_check):
            yield local_check.__name__, result


async def _sign_in(
    stack: AsyncExitStack, relay: str | None
) -> tuple[GitHubChecks | None, DoctorResult]:
    try:
        app_settings = AppSettings.load()
        github = await stack.enter_async_context(connect_app(app_settings))
        app = await describe_app(github, app_settings)
    except Failure as failure:
        return None, _from_failure(failure)
    checks = GitHubChecks(github, app, shipped_manifest(), _server_settings(), relay)
    return checks, ok(f"{app_settings.api_url} accepts it, as the App {app['slug']}.")


def _server_settings() -> ServerSettings | None:
    try:
        return ServerSettings.load()
    except Failure:
        return None  # The `settings` check reports this.


async def _run_check(
    check: Callable[..., Awaitable[list[DoctorResult]]], *on: GitHubChecks
) -> list[DoctorResult]:
    try:
        return await check(*on)
    except Failure as failure:
        return [_from_failure(failure)]


def _from_failure(failure: Failure) -> DoctorResult:
    return failed(failure.message, fix_for(failure.code))


def fix_for(code: str) -> str:
    return next(fix for start, fix in _FIXES.items() if code.startswith(start))


async def settings() -> list[DoctorResult]:
    server, login = ServerSettings.load(), LoginSettings.load()
    CatchUpSettings.load()
    results = [warning(each, "Correct or remove it.") for each in unused_settings()]
    if unset := ", ".join(login.missing(server.url)):
        results.append(warning("Valid, but nobody can log in to read plan pages.", f"Set {unset}."))
    return results or [ok(f"Valid. Plan pages are at {server.url}.")]


async def git() -> list[DoctorResult]:
    fix = "Install git {}.{} or later, and put it on the PATH.".format(*OLDEST_GIT)
    try:
        output = await asyncio.to_thread(subprocess.check_output, ["git", "--version"], timeout=30)
    except (OSError, subprocess.SubprocessError):
        return [failed("git cannot be run.", fix)]
    version = output.decode(errors="replace").strip()
    numbers = re.search(r"(\d+)\.(\d+)", version)
    if not numbers or (int(numbers[1]), int(numbers[2])) < OLDEST_GIT:
        return [failed(f"{version} is too old.", fix)]
    return [ok(f"{version}.")]


async def database() -> list[DoctorResult]:
    """Check the database without creating it, since the server may run as another user."""
    storage = StorageSettings.load()
    if not _can_write_in(storage.data_dir):
        fix = "Set GROUNDPLAN_DATA_DIR to a folder that this user may write in."
        return [failed(f"{storage.data_dir} cannot be written.", fix)]
    try:
        if storage.data_dir.exists():
            require_room(storage)
    except Failure as failure:
        return [failed(failure.message, "Make room on its disk, or choose another folder.")]
    if not has_store(storage):
        return [ok(f"None yet. The server will create it in {storage.data_dir}.")]
    return await _check_stored_commands(storage)


async def model() -> list[DoctorResult]:
    chosen = ModelSettings.load()
    async with open_model(chosen) as opened:
        if opened is None:
            return [ok("None is used: plans are outlines.")]
        await probe(opened, Limits.of(chosen), prices_for(chosen))
    return [ok(f"{chosen.model} answered, through {chosen.provider}.")]


async def notify() -> list[DoctorResult]:
    """Sends nothing, because only a command may notify."""
    routes = NotifySettings.load().routes
    if not routes:
        return [ok("GROUNDPLAN_NOTIFY is not set, so `--notify` is refused.")]
    results = []
    for number, route in enumerate(routes, 1):
        entry = f"Entry {number}, for {route.pattern}"
        try:
            service = await service_name(route.address)
        except Failure as failure:
            if failure.code == EXTRA_MISSING:
                detail = "GROUNDPLAN_NOTIFY is set, but the extra `notify` is not installed."
                return [failed(detail, f"To add it, {INSTALL_THE_EXTRA}.")]
            fix = "Correct it in GROUNDPLAN_NOTIFY. Apprise's manual gives each service's form."
            results.append(failed(f"{entry}, has an address that Apprise cannot use.", fix))
        else:
            results.append(ok(f"{entry}, has a well-formed {service} address. Nothing was sent."))
    return results


async def _check_stored_commands(storage: StorageSettings) -> list[DoctorResult]:
    async with open_database(storage) as opened:
        await require_writable(opened, storage)
        unfinished = await opened.read(commands.count_unfinished)
        failed_commands = await opened.read(
            commands.failed_deliveries, utc_now() - timedelta(hours=24)
        )
    kind = f"SQLite in {storage.data_dir}" if opened.is_sqlite else "PostgreSQL"
    results = [ok(f"{kind}. Unfinished commands: {unfinished}.")]
    if failed_commands:
        detail = f"Commands that failed in the last 24 hours: {len(failed_commands)}."
        results.append(warning(detail, "See why with `groundplan deliveries list --failed`."))
    return results


def _can_write_in(folder: Path) -> bool:
    folder = folder.absolute()
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)
