"""`groundplan investigate`: rank the files for an issue. It needs no model or credentials."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import paths
from app.cli.terminal import print_json, print_lines

if TYPE_CHECKING:
    from app.codesearch.results import RankedFile, Ranking


def command(
    issue_file: Annotated[
        Path,
        typer.Option(parser=paths.path, help="The issue as text, whose first line is the title."),
    ],
    path: Annotated[
        Path, typer.Option(parser=paths.path, help="The folder to search, with or without git.")
    ] = Path(),
    top: Annotated[int, typer.Option(min=1, help="How many files to list.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Rank the files that an issue needs changed, with their tests, docs and conventions."""
    ranking = asyncio.run(_investigate(path, issue_file, top))
    if as_json:
        print_json(ranking.model_dump(mode="json"))
    else:
        print_lines(*_format_ranking(ranking))


async def _investigate(path: Path, issue_file: Path, top: int) -> "Ranking":
    from app.cli.checkout import make_workspaces, read_local_policy
    from app.cli.local_query import local_query
    from app.investigation.issue_file import read_issue_file

    issue = read_issue_file(issue_file)
    folder, policy = await read_local_policy(path)
    folder = replace(folder, paths_from_root=False)
    async with (
        make_workspaces() as workspaces,
        workspaces.local(folder, hidden=policy.hidden_paths) as workspace,
    ):
        query = await local_query(issue.title, issue.body, folder.path, workspace)
        return await workspace.investigate(query, top=top)


def _format_ranking(ranking: "Ranking") -> Iterator[str]:
    if not ranking.files:
        yield from ("No file shares a word with the issue.", "")
    for heading, files in {
        "Files": ranking.files,
        "Tests": ranking.tests,
        "Docs": ranking.docs,
        "Configuration": ranking.configuration,
        "Conventions": ranking.conventions,
    }.items():
        if files:
            yield heading
            for rank, file in enumerate(files, 1):
                yield from _format_file(rank, file)
            yield ""
    yield f"{ranking.coverage.note} {ranking.history_note}".strip()


def _format_file(rank: int, file: "RankedFile") -> Iterator[str]:
    ranges = ", ".join(f"{lines.start}-{lines.end}" for lines in file.ranges)
    yield f"{rank:3}. {file.path}  lines {ranges}"
    if file.symbols:
        yield "     " + ", ".join(symbol.qualified_name for symbol in file.symbols)
    yield "     " + "; ".join(file.reasons)
