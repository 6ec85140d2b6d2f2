"""`groundplan demo`."""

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
    from app.cli.demo.play import play
    from app.cli.demo.story import story_for

    asyncio.run(play(story_for(path, issue_file)))
