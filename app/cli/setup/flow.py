"""From the operator's wishes to a registered App whose credentials are saved."""

import asyncio
import base64
import os
import secrets
import threading
import webbrowser
from functools import partial
from pathlib import Path

from pydantic import SecretStr

from app.cli.as_app import open_app
from app.cli.setup.env_writer import CREDENTIALS, add_settings, require_room
from app.cli.setup.page import Page
from app.cli.setup.wishes import Wishes
from app.cli.terminal import remark, say
from app.config.github_settings import AppSettings
from app.domain.github import NotFound
from app.errors import Failure
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.registration import (
    RegisteredApp,
    convert_manifest_code,
    installation_page,
    set_webhook_secret,
)

# GitHub's own limit on the whole flow.
LONGEST_WAIT_SECONDS = 3600


async def register(wishes: Wishes, file: Path, port: int, open_browser: bool) -> None:
    require_room(file, wishes.settings)
    if wishes.webhook_url.startswith("http://"):
        remark(
            "The webhook's address has no TLS, so issues and comments would travel in the clear."
        )
    page = Page(wishes, partial(_finish, wishes, file))
    async with page.serving(port) as address:
        say(f"To register the App, open {address}")
        if open_browser:
            # A text browser keeps this call for as long as it runs.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await asyncio.wait([page.outcome], timeout=LONGEST_WAIT_SECONDS)
    if not page.outcome.done():
        raise Failure("setup-timed-out", "No App was registered within an hour. Run setup again.")
    _say_what_is_next(page.outcome.result(), wishes, file)


async def _finish(wishes: Wishes, file: Path, code: str) -> RegisteredApp:
    app = await _converted(wishes.github.api_url, code)
    secret = app.webhook_secret or SecretStr(secrets.token_hex(32))
    try:
        add_settings(file, wishes.settings, _credentials(app, secret))
    except OSError as error:
        raise Failure(
            "env-unwritable",
            f"{app.name} is registered, but its credentials could not be saved: {error.strerror}. "
            "Delete it in GitHub's settings, and run setup again.",
        ) from None
    if not app.webhook_secret:
        await _give_webhook_secret(wishes, app, secret)
    return app


async def _converted(api_url: str, code: str) -> RegisteredApp:
    async with connect(api_url) as connection:
        try:
            return await convert_manifest_code(GitHubAPI(connection, FixedToken(None)), code)
        except NotFound:
            raise Failure(
                "code-rejected",
                f"{api_url} does not know the registration: it is over an hour old, or was used. "
                "If GitHub's settings list the App, delete it. Then run setup again.",
            ) from None


def _credentials(app: RegisteredApp, webhook_secret: SecretStr) -> dict[str, str]:
    return {
        "GITHUB_APP_ID": str(app.id),
        # One line with no quotes, which every reader of such files takes alike.
        "GITHUB_PRIVATE_KEY": base64.b64encode(app.pem.get_secret_value().encode()).decode(),
        "GITHUB_WEBHOOK_SECRET": webhook_secret.get_secret_value(),
        "GITHUB_CLIENT_ID": app.client_id,
        "GITHUB_CLIENT_SECRET": app.client_secret.get_secret_value(),
    }


async def _give_webhook_secret(wishes: Wishes, app: RegisteredApp, secret: SecretStr) -> None:
    settings = AppSettings(
        api_url=wishes.github.api_url,
        app_id=str(app.id),
        private_key=app.pem,
        webhook_secret=secret,
    )
    try:
        async with open_app(settings) as github:
            await set_webhook_secret(github.as_app, secret)
    except Failure as failure:
        remark(
            f"The webhook's secret could not be set. {failure} Copy GITHUB_WEBHOOK_SECRET from "
            ".env to the App's settings page."
        )


def _say_what_is_next(app: RegisteredApp, wishes: Wishes, file: Path) -> None:
    say(
        f"Registered {app.name}. Its credentials are in {file}: keep that out of version control.",
        "",
        f"1. Install it, and choose repositories: {installation_page(app.html_url)}",
        "2. Give .env an ANTHROPIC_API_KEY, or GROUNDPLAN_MODEL=none for outlines with no model.",
        f"3. Run `groundplan serve` here, and let {wishes.webhook_url} lead to its port, 3000.",
        "4. Check it all with `groundplan doctor`. Then comment `/plan --comment` on an issue.",
    )
    settings = wishes.settings
    overriding = [name for name in CREDENTIALS if os.environ.get(name)]
    overriding += [n for n, value in settings.items() if os.environ.get(n, value) != value]
    if overriding:
        remark(f"Unset {', '.join(overriding)} in this shell: the environment wins over .env.")
