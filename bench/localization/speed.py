"""Times a first, a repeated and an incremental investigation, from a folder and from a remote."""

import asyncio
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from app.codesearch.results import Query
from app.codesearch.workspace import Workspace, Workspaces
from bench.localization.meter import Measurement, measure

TARGET_SECONDS = {"first": 8.0, "repeat": 0.5, "one-file commit": 1.5}
TARGET_MEGABYTES = 400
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


def _git(tree: Path, *arguments: str) -> None:
    settings = ("user.name=bench", "user.email=bench@example.com", "gc.auto=0")
    options = [part for setting in settings for part in ("-c", setting)]
    subprocess.run(["git", "-C", tree, *options, *arguments], check=True, capture_output=True)
