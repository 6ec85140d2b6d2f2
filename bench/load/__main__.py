"""python -m bench.load LARGE_REPOSITORY [--only TRIAL]..."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from bench.load.trials import TRIALS


def main(
    large: Annotated[Path, typer.Argument(exists=True, help="A source tree, such as Django's.")],
    only: Annotated[list[str] | None, typer.Option(help=f"Of: {', '.join(TRIALS)}.")] = None,
) -> None:
    """Print each trial's figures as a line of JSON. Needs Linux, Node.js and npm."""
    if unknown := set(only or ()) - TRIALS.keys():
        raise typer.BadParameter(f"There is no trial called {', '.join(sorted(unknown))}.")
    for name in only or TRIALS:
        print(json.dumps({name: asyncio.run(TRIALS[name](large))}), flush=True)


if __name__ == "__main__":
    typer.run(main)
