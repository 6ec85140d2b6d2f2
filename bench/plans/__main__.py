"""python -m bench.plans CASES RELEASES [--sample N] [--json]"""

import asyncio
import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from app.codesearch.workspace import Workspaces
from app.config.model_settings import ModelSettings
from app.errors import Failure
from app.llm.connect import open_model, prices_for
from app.llm.limits import Limits
from bench.localization.cases import Case, read_cases
from bench.plans.summary import summarize
from bench.plans.trial import Bench, Trial


def main(
    cases: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="JSON lines.")],
    releases: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds <package>-<version>/.")
    ],
    sample: Annotated[
        int | None, typer.Option(min=1, help="Only this many cases, always the same ones.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="With each case's result.")] = False,
) -> None:
    """Plan each case with the configured model, and compare the plan's files with the fix's."""
    try:
        settings = ModelSettings.load()
        trials = asyncio.run(run_all(_chosen(cases, releases, sample), releases, settings))
    except Failure as failure:
        sys.exit(failure.message)
    summary = summarize(settings.model, trials)
    details = {"trials": [trial.model_dump(mode="json") for trial in trials]}
    print(json.dumps(summary.model_dump() | details, indent=2) if as_json else summary.table())


async def run_all(cases: list[Case], releases: Path, settings: ModelSettings) -> list[Trial]:
    trials = []
    with TemporaryDirectory() as cache:
        async with open_model(settings) as model, Workspaces(Path(cache)) as workspaces:
            bench = Bench(releases, workspaces, model, prices_for(settings), Limits.of(settings))
            for number, case in enumerate(cases, 1):
                trial = await bench.run(case)
                trials.append(trial)
                outcome = trial.failure or trial.outcome
                print(f"{number}/{len(cases)} {case.id}: {outcome}", file=sys.stderr)
    return trials


def _chosen(file: Path, releases: Path, sample: int | None) -> list[Case]:
    cases = read_cases(file)
    if sample and sample < len(cases):
        cases = random.Random(0).sample(cases, sample)
    if not cases:
        raise Failure("bad-case", f"{file} holds no case.")
    for case in cases:
        case.folder(releases)  # A missing folder must be found before anything is paid for.
    return cases


if __name__ == "__main__":
    typer.run(main)
