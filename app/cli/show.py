"""`groundplan show`: print a stored plan with its approval and staleness."""

import asyncio
from typing import Annotated

import typer

from app.cli.terminal import print_markdown


def command(
    issue: Annotated[str, typer.Argument(help="owner/repo#12, or the issue's URL.")],
    revision: Annotated[int | None, typer.Option(min=1, help="An earlier revision.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not Markdown.")] = False,
) -> None:
    """Print a stored plan, posted or not. Exits 1 if there is none.

    With GROUNDPLAN_URL and GITHUB_TOKEN it asks the server, and otherwise the local store.
    """
    from app.cli.stored_plan import load_plan
    from app.markdown import blocks
    from app.reports.approval import approval_text
    from app.reports.staleness import staleness_text

    report = asyncio.run(load_plan(issue, revision))
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        approval = approval_text(report.approval) if report.approval else ""
        staleness = staleness_text(report.staleness) if report.staleness else ""
        print_markdown(blocks(report.markdown, approval, staleness))
