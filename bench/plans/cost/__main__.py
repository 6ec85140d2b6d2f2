"""python -m bench.plans.cost CASES RELEASES [--case ID] [--against REVISION] [--json]"""

import asyncio
import json
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from app.errors import Failure
from bench.localization.cases import read_cases
from bench.plans.cost.figures import Cost, misses, table
from bench.plans.cost.release import ROOT, unpack
from bench.plans.cost.runs import Runner, measure

SAME_EVIDENCE, DEFAULT_EVIDENCE = "current, same evidence", "current, default evidence"


def main(
    cases: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="JSON lines.")],
    releases: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds <package>-<version>/.")
    ],
    case: Annotated[str, typer.Option(help="The id of the issue.")] = "django__django-16256",
    against: Annotated[str, typer.Option(help="The git revision to compare with.")] = "566df13",
    as_json: Annotated[bool, typer.Option("--json", help="In place of the table.")] = False,
) -> None:
    """Count the calls, tokens and dollars of four scripted runs. Fails if a target is missed."""
    try:
        costs = _compare(cases, releases, case, against)
    except Failure as failure:
        sys.exit(failure.message)
    if as_json:
        print(json.dumps(costs, indent=2, default=Cost.model_dump))
    else:
        print(table(costs))
    missed = [
        f"{name}, {miss}"
        for name in (SAME_EVIDENCE, DEFAULT_EVIDENCE)
        for miss in misses(costs[name], costs[against], same_evidence=name == SAME_EVIDENCE)
    ]
    if missed:
        sys.exit("\n".join(["Targets missed:", *missed]))


def _compare(cases: Path, releases: Path, name: str, against: str) -> dict[str, dict[str, Cost]]:
    case = next((case for case in read_cases(cases) if case.id == name), None)
    if case is None:
        raise Failure("bad-case", f"{cases} holds no case {name}.")
    checkout = case.folder(releases).resolve()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        issue_file = scratch / "issue.md"
        issue_file.write_text(f"{case.title}\n\n{case.body}", encoding="utf-8")
        source = unpack(against, scratch / "source")
        release = Runner(against, source, checkout, issue_file, scratch / "release")
        current = Runner(DEFAULT_EVIDENCE, ROOT, checkout, issue_file, scratch / "current")
        return asyncio.run(_measure(release, current))


async def _measure(release: Runner, current: Runner) -> dict[str, dict[str, Cost]]:
    capped = await current.showing(await release.evidence_size())
    return await measure([release, replace(capped, name=SAME_EVIDENCE), current])


if __name__ == "__main__":
    typer.run(main)
