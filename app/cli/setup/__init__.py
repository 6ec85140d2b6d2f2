"""`groundplan setup`: register the GitHub App, and save its credentials in `.env`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer


def command(
    url: Annotated[str, typer.Option(help="The address at which your server will be reached.")],
    org: Annotated[
        str | None, typer.Option(help="The organization that owns the App. By default, you do.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The App's name on GitHub.")] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Let other accounts install it too.")
    ] = False,
    github_url: Annotated[
        str | None,
        typer.Option(
            help="An Enterprise Server or SUB.ghe.com. By default GITHUB_SERVER_URL, or github.com."
        ),
    ] = None,
    webhook_url: Annotated[
        str | None, typer.Option(help="A relay's address. By default, URL/webhook.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="For the page on loopback. 0 picks a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open that page.")] = True,
) -> None:
    """Register the GitHub App, and save its credentials in .env."""
    from app.cli.setup.options import resolve_app_options
    from app.cli.setup.register import register

    options = resolve_app_options(url, org, name, public, github_url, webhook_url)
    asyncio.run(register(options, Path.cwd() / ".env", port, browser))
