"""python -m bench.localization CASES CODE. Exits 1 if a target is missed."""

import asyncio
import json
import sys
import tempfile
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.errors import Failure
from bench.localization import speed
from bench.localization.cases import Case, HistoryCase, read_any_cases

TIMED_RELEASE = "Django-4.1"


class Part(StrEnum):
    SPEED = "speed"
    ACCURACY = "accuracy"


def main(
    cases: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="JSON lines.")],
    code: Annotated[
        Path,
        typer.Argument(
            exists=True, file_okay=False, help="Holds <package>-<version>/, or bare clones."
        ),
    ],
    only: Annotated[Part | None, typer.Option(help="Run one part.")] = None,
    project: Annotated[
        list[str] | None, typer.Option(help="Only this package or owner/repo. Repeatable.")
    ] = None,
    left_out: Annotated[bool, typer.Option(help="Also fit without each package in turn.")] = False,
    refit: Annotated[bool, typer.Option(help="Fit the weights, and write them to app/.")] = False,
    cache: Annotated[Path | None, typer.Option(help="Keep accuracy's indexes here.")] = None,
) -> None:
    try:
        chosen = [case for case in read_any_cases(cases) if not project or case.project in project]
        if not chosen:
            raise Failure("bad-case", f"{cases} holds no such case.")
        of_releases = [case for case in chosen if isinstance(case, Case)]
        # Speed goes first, while this process is as small as a server's would be.
        is_timed = only is Part.SPEED or (only is None and of_releases)
        is_met = not is_timed or _speed(of_releases, code)
        if only is not Part.SPEED:
            with tempfile.TemporaryDirectory() as scratch:
                if left_out or refit:
                    _fit(of_releases, code, cache or Path(scratch), refit=refit)
                is_met &= _accuracy(chosen, code, cache or Path(scratch))
    except Failure as failure:
        sys.exit(failure.message)
    print("\nEvery target is met." if is_met else "\nA target is missed.")
    raise typer.Exit(0 if is_met else 1)


def _speed(cases: Sequence[Case], releases: Path) -> bool:
    """With the longest issue of the timed release, since a longer query is slower."""
    timed = [case for case in cases if case.release == TIMED_RELEASE]
    if not timed:
        raise typer.BadParameter(f"No case is for {TIMED_RELEASE}: use --only accuracy.")
    case = max(timed, key=lambda case: len(case.body))
    return speed.report(releases / TIMED_RELEASE, case.query, case.gold_files[0])


def _fit(cases: Sequence[Case], releases: Path, cache: Path, *, refit: bool) -> None:
    from app.codesearch.ranking.signals import WEIGHTS, WEIGHTS_FILE
    from bench.localization import fitting, left_out
    from bench.localization.trials import run_trials

    if not cases:
        raise typer.BadParameter("Only the cases of releases can be fitted.")
    tried = list(run_trials(cases, releases, cache))
    weights = fitting.fit(tried) if refit else WEIGHTS
    if refit:
        WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")
    print()
    left_out.report(tried, weights)


def _accuracy(cases: Sequence[Case | HistoryCase], code: Path, cache: Path) -> bool:
    from bench.localization import accuracy

    outcomes = asyncio.run(accuracy.score_cases(cases, code, cache))
    print()
    return accuracy.report(outcomes)


if __name__ == "__main__":
    typer.run(main)
