"""python -m bench.plans.cost CASES RELEASES [--case ID] [--against REVISION] [--json]"""

import asyncio
import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from app.errors import Failure
from bench.localization.cases import read_cases
from bench.plans.cost.figures import Cost, misses, table
from bench.plans.cost.runs import measure

ROOT = Path(__file__).resolve().parents[3]
WORKING_TREE = "working tree"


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
    if missed := list(misses(costs[WORKING_TREE], costs[against])):
        sys.exit("\n".join(["Targets missed:", *missed]))


def _compare(cases: Path, releases: Path, name: str, against: str) -> dict[str, dict[str, Cost]]:
    case = next((case for case in read_cases(cases) if case.id == name), None)
    if case is None:
        raise Failure("bad-case", f"{cases} holds no case {name}.")
    checkout = case.folder(releases).resolve()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        sources = {against: _export(against, scratch / "source"), WORKING_TREE: ROOT}
        return asyncio.run(measure(sources, checkout, f"{case.title}\n\n{case.body}", scratch))


def _export(revision: str, folder: Path) -> Path:
    git = subprocess.run(
        ["git", "archive", "--end-of-options", revision], cwd=ROOT, capture_output=True
    )
    if git.returncode:
        raise Failure("bad-revision", f"git cannot export {revision}: {git.stderr.decode()}")
    with tarfile.open(fileobj=io.BytesIO(git.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


if __name__ == "__main__":
    typer.run(main)
