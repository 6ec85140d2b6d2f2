"""python -m bench.localization CASES RELEASES. Exits 1 if a target is missed."""

import json
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bench.localization import speed
from bench.localization.cases import read_cases

TIMED_RELEASE = "Django-4.1"


class Part(StrEnum):
    SPEED = "speed"
    ACCURACY = "accuracy"


def main(
    cases: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="JSON lines.")],
    releases: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds <package>-<version>/.")
    ],
    only: Annotated[Part | None, typer.Option(help="Run one part.")] = None,
    refit: Annotated[bool, typer.Option(help="Fit the weights, and write them to app/.")] = False,
    cache: Annotated[Path | None, typer.Option(help="Keep accuracy's indexes here.")] = None,
) -> None:
    # Speed goes first, while this process is as small as a server's would be.
    is_quick = only is Part.ACCURACY or _speed(cases, releases)
    is_accurate = only is Part.SPEED or _accuracy(cases, releases, refit, cache)
    print("\nEvery target is met." if is_quick and is_accurate else "\nA target is missed.")
    raise typer.Exit(0 if is_quick and is_accurate else 1)


def _speed(cases: Path, releases: Path) -> bool:
    """With the longest issue of the timed release, since a longer query is slower."""
    timed = [case for case in read_cases(cases) if case.release == TIMED_RELEASE]
    if not timed:
        raise typer.BadParameter(f"No case is for {TIMED_RELEASE}: use --only accuracy.")
    case = max(timed, key=lambda case: len(case.body))
    return speed.report(releases / TIMED_RELEASE, case.query, case.gold_files[0])


def _accuracy(cases: Path, releases: Path, refit: bool, cache: Path | None) -> bool:
    from app.codesearch.ranking.signals import WEIGHTS, WEIGHTS_FILE
    from bench.localization import accuracy, fitting
    from bench.localization.trials import run_trials

    with tempfile.TemporaryDirectory() as scratch:
        tried = list(run_trials(read_cases(cases), releases, cache or Path(scratch)))
        weights = fitting.fit(tried) if refit else WEIGHTS
        if refit:
            WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")
        print()
        return accuracy.report(tried, weights)


if __name__ == "__main__":
    typer.run(main)
