"""python -m bench.limits [READER]... [--shape WORDS]"""

import asyncio
from typing import Annotated

import typer

from bench.limits.server import PastCap, metered_server
from bench.limits.shapes import READERS, Shape
from bench.limits.trials import trials_of

COLUMNS = "{:<13}{:<37}{:>11}  {:<10}{:>7}{:>7}{:>6}{:>10}"


def main(
    readers: Annotated[list[str] | None, typer.Argument(help=f"Of: {', '.join(READERS)}.")] = None,
    shape: Annotated[str, typer.Option(help="Only shapes with this in their name.")] = "",
) -> None:
    """Print each trial's figures, and exit with 1 if one misses a target. Needs Linux."""
    if unknown := set(readers or ()) - READERS.keys():
        raise typer.BadParameter(f"There is no reader called {', '.join(sorted(unknown))}.")
    chosen = [(r, each) for r in readers or READERS for each in READERS[r] if shape in each.name]
    if not chosen:
        raise typer.BadParameter(f"No shape has {shape!r} in its name.")
    print(COLUMNS.format("Reader", "Shape", "Size", "Result", "Wall s", "CPU s", "MB", "Stall ms"))
    misses = sum(asyncio.run(report(*each)) for each in chosen)
    print(f"Misses: {misses}")
    raise typer.Exit(1 if misses else 0)


async def report(reader: str, shape: Shape) -> int:
    """Returns the number of misses."""
    count = 0
    try:
        async with metered_server() as server:
            async for name, run, misses in trials_of(shape, server):
                times = f"{run.seconds:.2f}", f"{run.cpu_seconds:.2f}"
                peaks = round(run.megabytes), round(run.stall_seconds * 1000)
                row = COLUMNS.format(reader, shape.name, name, run.status, *times, *peaks)
                print(row, *(f"  MISS: {miss}" for miss in misses), sep="\n", flush=True)
                count += len(misses)
    except PastCap as cap:
        print(f"  MISS: {reader}, {shape.name}: {cap}", flush=True)
        count += 1
    return count


if __name__ == "__main__":
    typer.run(main)
