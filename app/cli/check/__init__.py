"""`groundplan check`: compare a checkout's changes with the approved plan. It needs no model."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from app.cli import paths
from app.cli.terminal import print_json, print_markdown


def command(
    issue: Annotated[str, typer.Argument(help="owner/repo#12, or the issue's URL.")],
    path: Annotated[
        Path, typer.Option(parser=paths.folder, help="The checkout, or a folder in it.")
    ] = Path(),
    base: Annotated[
        str | None,
        typer.Option(help="The branch or commit that the work left. Default: the default branch."),
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Allow a plan with no approval.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not Markdown.")] = False,
) -> None:
    """Compare this branch and its uncommitted changes with the approved plan.

    Exits 0 if they match, 1 if they differ, and 2 if they could not be compared.
    """
    from app.cli.check.run import check_checkout

    result = asyncio.run(check_checkout(issue, path, base=base, draft=draft))
    if as_json:
        print_json(result.as_json())
    else:
        print_markdown(result.as_markdown())
    raise typer.Exit(0 if result.check.matches else 1)
