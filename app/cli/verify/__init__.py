"""`groundplan verify`: check any plan against a checkout. It needs no model or credentials."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import paths
from app.cli.terminal import print_json, print_lines

if TYPE_CHECKING:
    from app.cli.verify.plan_input import PlanInput
    from app.cli.verify.report import Report


def command(
    file: Annotated[
        str, typer.Argument(help="A plan in Markdown or Groundplan's JSON. - is standard input.")
    ],
    path: Annotated[
        Path, typer.Option(parser=paths.folder, help="The checkout, or a folder in it.")
    ] = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every name.")] = False,
) -> None:
    """Check the paths, lines, identifiers, options and commands that a plan names.

    Exits 0 if it finds no fault, 1 if it finds one, and 2 if the plan could not be checked.
    """
    from app.cli.verify.plan_input import read_plan, read_standard_input
    from app.cli.verify.report import report_lines

    plan = read_standard_input() if file == "-" else read_plan(paths.path(file))
    report = asyncio.run(_verify(plan, path))
    if as_json:
        print_json(report.model_dump(mode="json"))
    else:
        print_lines(*report_lines(report, "<stdin>" if file == "-" else file))
    raise typer.Exit(1 if report.faults else 0)


async def _verify(plan: "PlanInput", folder: Path) -> "Report":
    from app.cli.checkout import make_workspaces
    from app.cli.verify.run import verify

    async with make_workspaces() as workspaces:
        return await verify(plan, folder, workspaces)
