"""Every check in its turn. One that fails stops only those that depend on it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack

from app.cli.as_app import identify, open_app
from app.cli.checkup import on_machine
from app.cli.checkup.finding import Finding, Level, failed, ok
from app.cli.checkup.on_github import OnGitHub
from app.config.github_settings import AppSettings
from app.config.server_settings import ServerSettings
from app.errors import Failure
from app.github.manifest import shipped_manifest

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
_NEEDS_THE_KEY = Finding(level=Level.SKIPPED, detail="It needs the key.")
_FIRST_STEP = "If there is no App yet, `groundplan setup` registers one and writes .env."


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
        return None, failed(failure.message, _FIRST_STEP if failure.code == "bad-setting" else None)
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
        mend = "Run this again. If it lasts, see GitHub's status page." if on else None
        return [failed(failure.message, mend)]
