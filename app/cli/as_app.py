"""Speaking to GitHub as the App, for the operator's commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from app.config.github_settings import AppSettings
from app.errors import Failure
from app.github.api import connect
from app.github.app import GitHubApp
from app.github.errors import Rejected, Unavailable
from app.github.registration import description

# A person is waiting: all the retries of one request take three seconds.
RETRY_SECONDS = 0.1


@asynccontextmanager
async def open_app(settings: AppSettings, write_interval: float = 1.0) -> AsyncIterator[GitHubApp]:
    async with connect(settings.api_url) as connection:
        yield GitHubApp(
            connection,
            settings.app_id,
            settings.key,
            retry_seconds=RETRY_SECONDS,
            write_interval=write_interval,
        )


async def identify(github: GitHubApp, settings: AppSettings) -> dict[str, Any]:
    """The App as GitHub describes it. Ask this first: a 404 elsewhere could mean anything."""
    try:
        described = await description(github.as_app)
    except Rejected as refusal:
        if refusal.status != 401:
            raise
        key = "GITHUB_PRIVATE_KEY" if settings.private_key else "GITHUB_PRIVATE_KEY_PATH"
        raise Failure(
            "key-rejected",
            f"GitHub rejected the App's key. Check that GITHUB_APP_ID is right, and that {key} is "
            f"a key that the App's settings page still lists. ({refusal})",
        ) from None
    except Unavailable as trouble:
        raise Failure(
            trouble.code, f"{trouble} Check the network, and the address {settings.api_url}."
        ) from None
    if described is None:
        raise Failure(
            "no-such-app",
            f"{settings.api_url} knows no such App. Check GITHUB_APP_ID, and GITHUB_API_URL, "
            "which ends in /api/v3 on an Enterprise Server.",
        )
    return described
