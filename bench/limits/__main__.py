"""python -m bench.limits [READER]... [--shape WORDS]"""

import asyncio
from typing import Annotated

import typer

from bench.limits.server import PastCap, metered_server
from bench.limits.shapes import READERS, Shape
from bench.limits.trials import Trial, trials_of

COLUMNS = "{:<13}{:<38}{:>11}  {:<10}{:>7}{:>7}{:>6}{:>10}"


def main(
    readers: Annotated[list[str] | None, typer.Argument(help=f"Of: {', '.join(READERS)}.")] = None,
    shape: Annotated[str, typer.Option(help="Only shapes with this in their name.")] = "",
) -> None:
    """Print each trial's figures, and exit with 1 if one misses a target. Needs Linux."""
    if unknown := set(readers or ()) - READERS.keys():
        raise typer.BadParameter(f"There is no reader called {', '.join(sorted(unknown))}.")
    chosen = {r: [each for each in READERS[r] if shape in each.name] for r in readers or READERS}
    if not any(chosen.values()):
        raise typer.BadParameter(f"No shape has {shape!r} in its name.")
    print(COLUMNS.format("Reader", "Shape", "Size", "Result", "Wall s", "CPU s", "MB", "Stall ms"))
    misses = sum(asyncio.run(report(name, shapes)) for name, shapes in chosen.items() if shapes)
    print(f"Misses: {misses}")
    raise typer.Exit(1 if misses else 0)


async def report(reader: str, shapes: list[Shape]) -> int:
    """Returns the number of misses. A cap ends the reader's server, and so its trials."""
    count = 0
    try:
        async with metered_server() as server:
            for shape in shapes:
                async for trial in trials_of(shape, server):
                    print_trial(reader, shape, trial)
                    count += len(trial.misses)
    except PastCap as cap:
        print(f"  MISS: the next trial of {reader} was ended, as {cap}", flush=True)
        count += 1
    return count


def print_trial(reader: str, shape: Shape, trial: Trial) -> None:
    run = trial.measurement
    times = f"{run.seconds:.2f}", f"{run.cpu_seconds:.2f}"
    peaks = round(run.megabytes), round(run.stall_seconds * 1000)
    row = COLUMNS.format(reader, shape.name, trial.name, run.status, *times, *peaks)
    print(row, *(f"  MISS: {miss}" for miss in trial.misses), sep="\n", flush=True)


if __name__ == "__main__":
    typer.run(main)
