"""`groundplan mcp`: serve plans and read-only code tools to a coding agent."""

import asyncio
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from app.cli import paths
from app.errors import Failure


def command(
    path: Annotated[
        Path, typer.Option(parser=paths.folder, help="The checkout, or a folder in it.")
    ] = Path(),
) -> None:
    """Serve plans and read-only code tools to a coding agent, by MCP over stdio."""
    if find_spec("mcp") is None:
        raise Failure(
            "missing-extra",
            "This needs the MCP SDK. Install Groundplan again from its clone, as '.[mcp]'.",
        )
    from app.cli.mcp.server import serve

    asyncio.run(serve(path))
