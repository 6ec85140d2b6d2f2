"""python -m bench.localization CASES CODE. Exits 1 if a target is missed."""

import asyncio
import sys
import tempfile
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.codesearch.ranking.weights import WEIGHTS, WEIGHTS_FILE, FittedWeights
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
    left_out: Annotated[bool, typer.Option(help="Leave each project out of its own fit.")] = False,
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
                folder = cache or Path(scratch)
                weights = _fit(chosen, code, folder, refit=refit, left_out=left_out)
                is_met &= _accuracy(chosen, code, folder, weights)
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


def _fit(
    cases: Sequence[Case | HistoryCase], code: Path, cache: Path, *, refit: bool, left_out: bool
) -> dict[str, FittedWeights]:
    """The weights with which to score each project."""
    projects = {case.project for case in cases}
    if left_out and len(projects) < 2:
        raise typer.BadParameter("--left-out needs the cases of two projects or more.")
    if not (refit or left_out):
        return dict.fromkeys(projects, WEIGHTS)
    from bench.localization.fitting import fit
    from bench.localization.trials import run_trials

    trials = list(run_trials(cases, code, cache))
    if refit:
        WEIGHTS_FILE.write_text((weights := fit(trials)).model_dump_json(indent=2) + "\n")
        if not left_out:
            return dict.fromkeys(projects, weights)
    return {name: fit([each for each in trials if each.case.project != name]) for name in projects}


def _accuracy(
    cases: Sequence[Case | HistoryCase], code: Path, cache: Path, weights: dict[str, FittedWeights]
) -> bool:
    from bench.localization import accuracy

    outcomes = asyncio.run(accuracy.score_cases(cases, code, cache, weights))
    print()
    return accuracy.report(outcomes)


if __name__ == "__main__":
    typer.run(main)
