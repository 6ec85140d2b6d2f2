"""`groundplan investigate`: the files that an issue needs changed, with no model or credentials."""

import asyncio
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.terminal import say

if TYPE_CHECKING:
    from app.codesearch.results import RankedFile, Ranking


def command(
    issue_file: Annotated[
        Path, typer.Option(help="The issue as text, whose first line is the title.")
    ],
    path: Annotated[Path, typer.Option(help="The folder to search, with or without git.")] = Path(),
    top: Annotated[int, typer.Option(min=1, help="How many files to list.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Rank the files that an issue needs changed, with their tests, docs and conventions."""
    findings = asyncio.run(_investigate(path, issue_file, top))
    if as_json:
        print(json.dumps(findings.model_dump(mode="json"), indent=2))
    else:
        say(*_lines(findings))


async def _investigate(path: Path, issue_file: Path, top: int) -> "Ranking":
    from app.cli.plan.checkout import cache_settings
    from app.cli.plan.indexing import IndexingReporter
    from app.codesearch.results import Query
    from app.codesearch.workspace import Workspaces
    from app.investigation.issue_file import read_issue_file

    issue, cache = read_issue_file(issue_file), cache_settings()
    workspaces = Workspaces(
        cache.cache_dir,
        size_limit_bytes=cache.cache_megabytes << 20,
        on_progress=IndexingReporter(),
    )
    async with workspaces, workspaces.local(path) as workspace:
        return await workspace.investigate(Query(title=issue.title, body=issue.body), top=top)


def _lines(findings: "Ranking") -> Iterator[str]:
    if not findings.files:
        yield from ("No file shares a word with the issue.", "")
    for heading, files in {
        "Files": findings.files,
        "Tests": findings.tests,
        "Docs": findings.docs,
        "Configuration": findings.configuration,
        "Conventions": findings.conventions,
    }.items():
        if files:
            yield heading
            for place, file in enumerate(files, 1):
                yield from _entry(place, file)
            yield ""
    yield findings.coverage.note


def _entry(place: int, file: "RankedFile") -> Iterator[str]:
    ranges = ", ".join(f"{lines.start}-{lines.end}" for lines in file.ranges)
    yield f"{place:3}. {file.path}  lines {ranges}"
    if file.symbols:
        yield "     " + ", ".join(symbol.qualified_name for symbol in file.symbols)
    yield "     " + "; ".join(file.reasons)
