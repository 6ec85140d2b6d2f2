"""Times a first, a repeated and an incremental investigation, from a folder and from a remote.

python -m bench.localization.speed CLONE times what the history of a clone adds, when it is fetched
from the sandbox. It exits 1 if a target is missed.
"""

import asyncio
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path

import typer

from app.codesearch.results import Query
from app.codesearch.workspace import Workspace, Workspaces
from app.config.server_settings import DEFAULT_HISTORY_COMMITS
from bench.localization.meter import Measurement, measure

TARGET_SECONDS = {"first": 10.0, "repeat": 0.5, "one-file commit": 1.5}
TARGET_MEGABYTES = 450
HISTORY_TARGET_SECONDS = {"first": 4.0, "repeat": 0.1, "repeat on a new worker": 0.1}
HISTORY_QUERY = Query(title="The gradient of a scan is wrong after a change of its carry's type")
HISTORY_ROUNDS = 3
COPIES = 10
Opener = Callable[[Workspaces, Path], AbstractAsyncContextManager[Workspace]]
SOURCES: dict[str, Opener] = {
    "folder": lambda workspaces, tree: workspaces.local(tree),
    "fetch": lambda workspaces, tree: workspaces.remote(1, tree.as_uri(), None, branch="main"),
}


def report(release: Path, query: Query, changed_file: str) -> bool:
    """Prints the table, and says whether the targets are met."""
    print("| Copies | Source | Investigation | Seconds | CPU seconds | Peak MB | Loop stall, ms |")
    print("|---" * 7 + "|")
    one, many = (_measure_all(release, copies, query, changed_file) for copies in (1, COPIES))
    return all(
        measurement.seconds <= TARGET_SECONDS[step]
        and measurement.megabytes < TARGET_MEGABYTES
        and many[source, step].seconds <= COPIES * measurement.seconds
        and many[source, step].megabytes <= COPIES * measurement.megabytes
        for (source, step), measurement in one.items()
    )


def _measure_all(
    release: Path, copies: int, query: Query, changed_file: str
) -> dict[tuple[str, str], Measurement]:
    measurements = {}
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        changed = _repository(release, tree, copies) / changed_file
        for source, opener in SOURCES.items():
            steps = asyncio.run(_steps(opener, tree, Path(scratch, source), query, changed))
            for step, measurement in steps.items():
                measurements[source, step] = measurement
                print(
                    f"| {copies} | {source} | {step} | {measurement.seconds:.2f} "
                    f"| {measurement.cpu_seconds:.2f} | {measurement.megabytes:.0f} "
                    f"| {1000 * measurement.longest_stall:.0f} |",
                    flush=True,
                )
    return measurements


async def _steps(
    opener: Opener, tree: Path, cache_dir: Path, query: Query, changed: Path
) -> dict[str, Measurement]:
    async def investigation() -> None:
        async with opener(workspaces, tree) as workspace:
            await workspace.investigate(query)

    async with Workspaces(cache_dir) as workspaces:
        first, repeat = await measure(investigation()), await measure(investigation())
        _commit_a_change(tree, changed)
        after_commit = await measure(investigation())
    return dict(zip(TARGET_SECONDS, (first, repeat, after_commit), strict=True))


def _repository(release: Path, tree: Path, copies: int) -> Path:
    """Returns the folder of the first copy."""
    folders = [tree / f"copy{number}" for number in range(copies)] if copies > 1 else [tree]
    for folder in folders:
        shutil.copytree(release, folder)
    _git(tree, "init", "--initial-branch=main")
    _git(tree, "add", "--all", "--force")
    _git(tree, "commit", "--message=Release")
    _git(tree, "repack", "-ad")  # As a server keeps it.
    return folders[0]


def _commit_a_change(tree: Path, file: Path) -> None:
    file.write_bytes(file.read_bytes() + b"\n")
    _git(tree, "commit", "--all", "--message=Change one file")


async def report_history(clone: Path, rounds: int) -> bool:
    """Prints the least times of some rounds, and says whether the targets are met."""
    from app.sandbox.github import Sandbox  # Lazy: it would add to the memory that `report` counts.

    runs: dict[int, list[dict[str, Measurement]]] = {0: [], DEFAULT_HISTORY_COMMITS: []}
    async with Sandbox() as github:
        served = github.add_repository("bench/history")
        commit = _serve(clone, served.git.path)
        url = f"{github.server_url}/{served.full_name}.git"
        for limit in [*runs] * rounds:
            runs[limit].append(await _history_steps(url, commit, limit))
    print("| Investigation | Seconds without history | Added | CPU seconds without | Added |")
    print("|---" * 5 + "|")
    is_met = True
    for step, target in HISTORY_TARGET_SECONDS.items():
        plain, full = (min(run[step].seconds for run in each) for each in runs.values())
        cpu, full_cpu = (min(run[step].cpu_seconds for run in each) for each in runs.values())
        print(f"| {step} | {plain:.2f} | {full - plain:.2f} | {cpu:.2f} | {full_cpu - cpu:.2f} |")
        is_met &= full - plain <= target
    return is_met


async def _history_steps(url: str, commit: str, limit: int) -> dict[str, Measurement]:
    async def investigation(workspaces: Workspaces) -> None:
        async with workspaces.remote(1, url, None, branch="main", commit=commit) as workspace:
            ranking = await workspace.investigate(HISTORY_QUERY, for_prompt=True)
        if limit and ranking.history_note:
            sys.exit(ranking.history_note)

    with tempfile.TemporaryDirectory() as cache:
        async with Workspaces(Path(cache), history_commits=limit) as one:
            first, repeat = await measure(investigation(one)), await measure(investigation(one))
        async with Workspaces(Path(cache), history_commits=limit) as other:
            elsewhere = await measure(investigation(other))
    return dict(zip(HISTORY_TARGET_SECONDS, (first, repeat, elsewhere), strict=True))


def _serve(clone: Path, served: Path) -> str:
    """Lend the clone's objects to `served`. A last commit deletes any file that the clone lacks."""
    objects = _git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (served / "objects/info/alternates").write_text(objects)
    head = _git(clone, "rev-parse", "HEAD")
    missing = _git(served, "rev-list", "--objects", "--missing=print", "--quiet", f"{head}:")
    files = _git(served, "ls-tree", "-r", head).splitlines()
    present = "".join(f"{line}\n" for line in files if line.split()[2] not in missing)
    _git(served, "update-index", "--index-info", stdin=present)
    commit = _git(served, "commit-tree", _git(served, "write-tree"), "-p", head, "-m", "Serve")
    _git(served, "update-ref", "refs/heads/main", commit)
    return commit


def _git(tree: Path, *arguments: str, stdin: str = "") -> str:
    settings = ("user.name=bench", "user.email=bench@example.com", "gc.auto=0")
    options = [part for setting in settings for part in ("-c", setting)]
    command = ["git", "-C", str(tree), *options, *arguments]
    done = subprocess.run(command, input=stdin, check=True, capture_output=True, text=True)
    return done.stdout.strip()


def main(clone: Path, rounds: int = HISTORY_ROUNDS) -> None:
    raise typer.Exit(0 if asyncio.run(report_history(clone, rounds)) else 1)


if __name__ == "__main__":
    typer.run(main)
