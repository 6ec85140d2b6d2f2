"""`groundplan plan`: the server's pipeline on this machine. It writes nothing to GitHub."""

import asyncio
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli import paths
from app.cli.terminal import print_markdown


def command(
    request: Annotated[
        list[str] | None,
        typer.Argument(
            help='"Fix issue #113", owner/repo#113 or an issue\'s URL, with any guidance. '
            "With --issue-file it is guidance, and with --revise the feedback.",
            show_default=False,
        ),
    ] = None,
    repo: Annotated[
        str | None,
        typer.Option(
            help="owner/repo. By default gh's choice, else origin, else GITHUB_REPOSITORY."
        ),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option(parser=paths.folder, help="Read the code from this folder."),
    ] = None,
    issue_file: Annotated[
        Path | None,
        typer.Option(parser=paths.path, help="Plan from this file, whose first line is the title."),
    ] = None,
    revise: Annotated[
        Path | None,
        typer.Option(parser=paths.path, help="Revise this plan, which was saved with --json."),
    ] = None,
    design: Annotated[
        bool, typer.Option("--design", help="With --revise: revise the design alone.")
    ] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Allow a longer investigation.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the revision as JSON.")] = False,
) -> None:
    """Plan an issue from a checkout or a fetched repository, and print the plan."""
    from app.cli.plan.options import PlanOptions, resolve_options
    from app.cli.plan.plan_file import to_json
    from app.cli.plan.run import run_plan

    text = os.fsencode(" ".join(request or ())).decode(errors="replace").strip()
    options = resolve_options(PlanOptions(text, repo, path, issue_file, revise, design, deep))
    result = asyncio.run(run_plan(options))
    if as_json:
        print(to_json(result.revision))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Use UTF-8, so that an encoding error cannot lose a plan that has been paid for.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    print_markdown(result.markdown)
