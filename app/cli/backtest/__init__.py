"""`groundplan backtest`: would the planner have found the code of this repository's last fixes?"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli import paths
from app.cli.terminal import print_json, print_lines
from app.errors import Failure

MAX_COUNT = 1000
INTERRUPTED = 130


def command(
    count: Annotated[
        int, typer.Option(min=1, max=MAX_COUNT, help="How many fixes to replay.")
    ] = 20,
    path: Annotated[
        Path, typer.Option(parser=paths.folder, help="A checkout or a bare repository.")
    ] = Path(),
    ref: Annotated[str, typer.Option(help="Look back from this branch, tag or commit.")] = "HEAD",
    repo: Annotated[
        str | None, typer.Option(help="owner/repo. By default the same as for `groundplan plan`.")
    ] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Ask GitHub nothing: use commit messages as issues.")
    ] = False,
    plan: Annotated[
        bool, typer.Option("--plan", help="Also have the model plan each issue. This costs money.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="With --plan: pay without asking.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Replay the last fixed issues at the commit before each fix, and score what was found."""
    from app.cli.backtest.display import format_report
    from app.cli.backtest.project import find_project
    from app.cli.backtest.run import run_backtest

    if yes and not plan:
        raise Failure("bad-option", "--yes agrees to the cost of --plan, so it needs --plan.")
    project = find_project(path, ref, repo, offline=offline)
    report = run_backtest(project, count, with_plans=plan, is_agreed=yes)
    if as_json:
        print_json(report.to_json())
    else:
        print_lines(*format_report(report))
    if report.interrupted:
        raise typer.Exit(INTERRUPTED)
    plans = report.plan_summary
    if report.summary.failed == report.summary.cases or (plans and plans.failed == plans.plans):
        raise typer.Exit(1)
