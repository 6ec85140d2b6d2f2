"""`groundplan show`: print a stored plan with its approval, staleness and answers."""

import asyncio
from typing import Annotated

import typer

from app.cli.terminal import print_markdown


def command(
    issue: Annotated[str, typer.Argument(help="owner/repo#12, or the issue's URL.")],
    revision: Annotated[int | None, typer.Option(min=1, help="An earlier revision.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not Markdown.")] = False,
    answers: Annotated[
        bool, typer.Option("--answers", help="Only the answers to /plan-ask. Needs no plan.")
    ] = False,
) -> None:
    """Print a stored plan, posted or not. Exits 1 if there is none.

    With GROUNDPLAN_URL and GITHUB_TOKEN it asks the server, and otherwise the local store.
    """
    from app.cli.stored_plan import load_plan
    from app.markdown import blocks
    from app.reports.answers import answers_text
    from app.reports.approval import approval_text
    from app.reports.staleness import staleness_text

    if answers:
        if revision:
            raise typer.BadParameter("--answers prints every answer, and takes no --revision.")
        _print_answers(issue, as_json)
        return
    report = asyncio.run(load_plan(issue, revision))
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        approval = approval_text(report.approval) if report.approval else ""
        staleness = staleness_text(report.staleness) if report.staleness else ""
        print_markdown(blocks(report.markdown, approval, staleness, answers_text(report.answers)))


def _print_answers(issue: str, as_json: bool) -> None:
    from app.cli.stored_plan import load_answers
    from app.errors import Failure
    from app.reports.answers import answers_text

    report = asyncio.run(load_answers(issue))
    if not report.answers:
        name = f"{report.repository}#{report.issue}"
        raise Failure("no-answers", f"{name} has no answers. Ask with `/plan-ask` on the issue.")
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        print_markdown(answers_text(report.answers))
