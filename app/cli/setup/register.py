"""Registering the App through GitHub's manifest flow, and saving its credentials."""

import asyncio
import base64
import os
import secrets
import threading
import webbrowser
from functools import partial
from pathlib import Path

from pydantic import SecretStr

from app.cli.github_app import connect_app
from app.cli.setup.env_file import CREDENTIALS, add_settings, require_writable
from app.cli.setup.options import AppOptions
from app.cli.setup.page import SetupPage
from app.cli.terminal import print_lines, print_note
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

# GitHub's time limit for the manifest flow.
LONGEST_WAIT_SECONDS = 3600


async def register(options: AppOptions, file: Path, port: int, open_browser: bool) -> None:
    require_writable(file, options.settings)
    if options.webhook_url.startswith("http://"):
        print_note(
            "The webhook's address has no TLS, so issues and comments would travel in the clear."
        )
    page = SetupPage(options, partial(_finish, options, file))
    async with page.serving(port) as address:
        print_lines(f"To register the App, open {address}")
        if open_browser:
            # In a thread, because with a text browser this call blocks until the browser exits.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await asyncio.wait([page.outcome], timeout=LONGEST_WAIT_SECONDS)
    if not page.outcome.done():
        raise Failure("setup-timed-out", "No App was registered within an hour. Run setup again.")
    _print_next_steps(page.outcome.result(), options, file)


async def _finish(options: AppOptions, file: Path, code: str) -> RegisteredApp:
    app = await _exchange_code(options.github.api_url, code)
    secret = app.webhook_secret or SecretStr(secrets.token_hex(32))
    try:
        add_settings(file, options.settings, _credentials(app, secret))
    except OSError as error:
        raise Failure(
            "env-unwritable",
            f"{app.name} is registered, but its credentials could not be saved: {error.strerror}. "
            "Delete it in GitHub's settings, and run setup again.",
        ) from None
    if not app.webhook_secret:
        await _set_webhook_secret(options, app, secret)
    return app


async def _exchange_code(api_url: str, code: str) -> RegisteredApp:
    async with connect(api_url) as connection:
        try:
            return await convert_manifest_code(GitHubAPI(connection, FixedToken(None)), code)
        except NotFound:
            raise Failure(
                "code-rejected",
                f"{api_url} does not know the registration: it is over an hour old, or was used. "
                "If GitHub's settings list the App, delete it. Then run setup again. If the API is "
                "at another address, set GITHUB_SERVER_URL and GITHUB_API_URL, not --github-url.",
            ) from None


def _credentials(app: RegisteredApp, webhook_secret: SecretStr) -> dict[str, str]:
    return {
        "GITHUB_APP_ID": str(app.id),
        # Base64 needs one line and no quotes, so every `.env` parser reads it the same way.
        "GITHUB_PRIVATE_KEY": base64.b64encode(app.pem.get_secret_value().encode()).decode(),
        "GITHUB_WEBHOOK_SECRET": webhook_secret.get_secret_value(),
        "GITHUB_CLIENT_ID": app.client_id,
        "GITHUB_CLIENT_SECRET": app.client_secret.get_secret_value(),
    }


async def _set_webhook_secret(options: AppOptions, app: RegisteredApp, secret: SecretStr) -> None:
    settings = AppSettings(
        api_url=options.github.api_url,
        app_id=str(app.id),
        private_key=app.pem,
        webhook_secret=secret,
    )
    try:
        async with connect_app(settings) as github:
            await set_webhook_secret(github.as_app, secret)
    except Failure as failure:
        print_note(
            f"The webhook's secret could not be set. {failure} Copy GITHUB_WEBHOOK_SECRET from "
            ".env to the App's settings page."
        )


def _print_next_steps(app: RegisteredApp, options: AppOptions, file: Path) -> None:
    print_lines(
        f"Registered {app.name}. Its credentials are in {file}: keep that out of version control.",
        "",
        f"1. Install it, and choose repositories: {installation_page(app.html_url)}",
        "2. Give .env an ANTHROPIC_API_KEY, or GROUNDPLAN_MODEL=none for outlines with no model.",
        f"3. Run `groundplan serve` here, and let {options.webhook_url} lead to its port, 3000.",
        "4. Check it all with `groundplan doctor`.",
        "5. Before the first `/plan`, try one that writes nothing to GitHub, on a real issue: "
        "`groundplan doctor --live owner/repo#N`.",
    )
    settings = options.settings
    overriding = [name for name in CREDENTIALS if os.environ.get(name)]
    overriding += [n for n, value in settings.items() if os.environ.get(n, value) != value]
    if overriding:
        print_note(f"Unset {', '.join(overriding)} in this shell: the environment wins over .env.")
