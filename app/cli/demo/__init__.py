"""`groundplan demo`: run the real server against the sandbox, with a scripted maintainer."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer


def command(
    path: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Plan in this folder, not in Groundplan."),
    ] = None,
    issue_file: Annotated[
        Path | None, typer.Option(help="The issue to plan. Its first line is the title.")
    ] = None,
) -> None:
    """Play /plan, /revise and /approve through the real server, against a local GitHub."""
    from app.cli.demo.run import build_scenario, run_demo

    asyncio.run(run_demo(build_scenario(path, issue_file)))
