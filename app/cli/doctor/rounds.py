"""Every check in its turn. One that fails stops only those that depend on it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack

from app.cli.as_app import identify, open_app
from app.cli.doctor import on_machine
from app.cli.doctor.finding import Finding, failed, ok, skipped
from app.cli.doctor.on_github import OnGitHub
from app.config.github_settings import AppSettings
from app.config.server_settings import ServerSettings
from app.errors import Failure
from app.github.registration import shipped_manifest

Result = tuple[str, Finding]

_ON_GITHUB = (
    OnGitHub.clock,
    OnGitHub.permissions,
    OnGitHub.events,
    OnGitHub.webhook,
    OnGitHub.installations,
    OnGitHub.deliveries,
)
_ON_MACHINE = (on_machine.settings, on_machine.git, on_machine.database, on_machine.model)
_NEEDS_THE_KEY = skipped("It needs the key.")
# By the start of a failure's code. The first that fits is taken.
_MENDS = {
    "bad-setting": "Set it in the environment or in .env. For a new App, run `groundplan setup`.",
    "key-rejected": "Generate a private key on the App's settings page, which also shows its id.",
    "no-such-app": "Copy the id from the App's settings page, on the same host.",
    "database-too-new": "Install the version that the server runs.",
    "database-": "Check that PostgreSQL is running; for SQLite, the file's owner and the disk.",
    "model-": "Correct the model's settings, or try again if the service itself is in trouble.",
    "": "Try again. If it lasts, check HTTPS_PROXY, the trusted certificates and GitHub's status.",
}


async def examine(relay: str | None) -> AsyncIterator[Result]:
    async with AsyncExitStack() as stack:
        subject, about_key = await _sign_in(stack, relay)
        yield "key", about_key
        for check in _ON_GITHUB:
            for finding in await _findings(check, subject) if subject else [_NEEDS_THE_KEY]:
                yield check.__name__, finding
    for local_check in _ON_MACHINE:
        for finding in await _findings(local_check):
            yield local_check.__name__, finding


async def _sign_in(stack: AsyncExitStack, relay: str | None) -> tuple[OnGitHub | None, Finding]:
    try:
        settings = AppSettings.load()
        github = await stack.enter_async_context(open_app(settings))
        app = await identify(github, settings)
    except Failure as failure:
        return None, _about(failure)
    subject = OnGitHub(github, app, shipped_manifest(), _server_settings(), relay)
    return subject, ok(f"{settings.api_url} accepts it, as the App {app['slug']}.")


def _server_settings() -> ServerSettings | None:
    try:
        return ServerSettings.load()
    except Failure:
        return None  # The check of the settings reports it.


async def _findings(check: Callable[..., Awaitable[list[Finding]]], *on: OnGitHub) -> list[Finding]:
    try:
        return await check(*on)
    except Failure as failure:
        return [_about(failure)]


def _about(failure: Failure) -> Finding:
    mend = next(mend for start, mend in _MENDS.items() if failure.code.startswith(start))
    return failed(failure.message, mend)
