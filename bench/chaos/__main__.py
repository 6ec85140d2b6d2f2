"""python -m bench.chaos [--postgres] [--short] [--mount] [--seed N] [--without GUARD] [--json]"""

import asyncio
import json
import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

import typer

from bench.chaos.figures import Figures, figures_of
from bench.chaos.oracle import REQUIREMENTS
from bench.chaos.run import ChaosRun, RunOptions
from bench.chaos.scenarios import FULL, SHORT, enough_to_fail
from bench.chaos.unguarded import Guard

LONGEST_RUN_SECONDS = 3600
VIOLATIONS_SHOWN = 20


def main(
    postgres: Annotated[
        bool, typer.Option("--postgres", help="Three nodes on a throwaway PostgreSQL.")
    ] = False,
    short: Annotated[bool, typer.Option("--short", help="120 commands in 8 rounds.")] = False,
    mount: Annotated[
        bool, typer.Option("--mount", help="Fill a real file system. Needs the right to mount.")
    ] = False,
    seed: int = 1,
    without: Annotated[
        Guard | None, typer.Option(help="A small run with this guard cut out, which should fail.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="With every violation.")] = False,
) -> None:
    """Exits with 1 if a command was lost or starved, or a write or a model call was in excess."""
    folder = Path(mkdtemp(prefix="groundplan-chaos-"))
    print(f"The servers' logs are in {folder}, and stay there if the run fails.", file=sys.stderr)
    scenario = enough_to_fail(without) if without else SHORT if short else FULL
    chaos = ChaosRun(RunOptions(scenario, postgres, mount, seed, without), folder)
    observed = asyncio.run(asyncio.wait_for(chaos.run(), LONGEST_RUN_SECONDS))
    figures = figures_of(observed)
    violations = {name: list(find(observed)) for name, find in REQUIREMENTS.items()}
    print(json.dumps(figures | violations, indent=2) if as_json else _table(figures, violations))
    if any(violations.values()):
        raise typer.Exit(1)
    shutil.rmtree(folder)


def _table(figures: Figures, violations: dict[str, list[str]]) -> str:
    lines = []
    for name, figure in figures.items():
        parts = figure.items() if isinstance(figure, dict) else ()
        lines.append(f"{name:60}{', '.join(f'{kind} {n}' for kind, n in parts) or figure}")
    lines.append("")
    for name, found in violations.items():
        lines += [f"{name:60}{len(found)}", *(f"    {each}" for each in found[:VIOLATIONS_SHOWN])]
    return "\n".join(lines)


if __name__ == "__main__":
    typer.run(main)
