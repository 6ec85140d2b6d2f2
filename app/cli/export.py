"""`groundplan export`: print an approved plan as Markdown, JSON or a prompt."""

import asyncio
import sys
from typing import Annotated

import typer

from app.reports.exports.formats import Format


def command(
    issue: Annotated[str, typer.Argument(help="owner/repo#12, or the issue's URL.")],
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="Default: markdown."),
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Allow a plan with no approval.")] = False,
    revision: Annotated[int | None, typer.Option(help="An earlier one. Needs --draft.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Short for --format json.")] = False,
) -> None:
    """Print an approved plan for whoever builds it, with its approval and its staleness."""
    if as_json and form in (Format.MARKDOWN, Format.PROMPT):
        raise typer.BadParameter(f"--format {form} is not JSON.", param_hint="--json")

    from app.cli.stored_plan import load_plan
    from app.reports.exports.export import export_plan
    from app.reports.staleness import StalenessStatus, summary

    report = asyncio.run(load_plan(issue, revision))
    text = export_plan(report, form or (Format.JSON if as_json else Format.MARKDOWN), draft=draft)
    if report.staleness and report.staleness.status is not StalenessStatus.UP_TO_DATE:
        print(f"Staleness: {summary(report.staleness)}", file=sys.stderr)
    sys.stdout.buffer.write(f"{text}\n".encode())  # UTF-8, whatever the locale.
