"""Connecting to GitHub as the App, for `setup`, `doctor` and `deliveries`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from app.config.github_settings import AppSettings
from app.errors import Failure
from app.github.api import connect
from app.github.app import GitHubApp
from app.github.errors import Rejected, Unavailable
from app.github.registration import get_app

# Short, because a person is waiting: all retries of one request take three seconds.
RETRY_SECONDS = 0.1


@asynccontextmanager
async def connect_app(
    settings: AppSettings, write_interval: float = 1.0, *, is_read_only: bool = False
) -> AsyncIterator[GitHubApp]:
    async with connect(settings.api_url, is_read_only=is_read_only) as connection:
        yield GitHubApp(
            connection,
            settings.app_id,
            settings.key,
            retry_seconds=RETRY_SECONDS,
            write_interval=write_interval,
        )


async def describe_app(github: GitHubApp, settings: AppSettings) -> dict[str, Any]:
    """Return the App's description from GitHub, or explain which setting is wrong.

    Call this first, because a 404 from any other endpoint is ambiguous.
    """
    try:
        app = await get_app(github.as_app)
    except Rejected as rejection:
        if rejection.status != 401:
            raise
        key = "GITHUB_PRIVATE_KEY" if settings.private_key else "GITHUB_PRIVATE_KEY_PATH"
        raise Failure(
            "key-rejected",
            f"GitHub rejected the App's key. Check that GITHUB_APP_ID is right, and that {key} is "
            f"a key that the App's settings page still lists. ({rejection})",
        ) from None
    except Unavailable as error:
        raise Failure(
            error.code, f"{error} Check the network, and the address {settings.api_url}."
        ) from None
    if app is None:
        raise Failure(
            "no-such-app",
            f"{settings.api_url} knows no such App. Check GITHUB_APP_ID, and GITHUB_API_URL, "
            "which ends in /api/v3 on an Enterprise Server.",
        )
    return app
