"""`groundplan doctor`: check an installation, and suggest a fix for each problem."""

import asyncio
from typing import Annotated

import typer

from app.cli.terminal import print_json, print_lines, print_note


def command(
    webhook_url: Annotated[
        str | None, typer.Option(help="A relay's address. By default, GROUNDPLAN_URL/webhook.")
    ] = None,
    live: Annotated[
        str | None,
        typer.Option(
            metavar="owner/repo#N",
            help="Instead, take this issue through a /plan. It is billed, and writes nothing.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check the App, the machine and the model, and suggest fixes. Exits 1 on a failure."""
    if live is not None:
        from app.cli.doctor.live.run import run_live

        if webhook_url:
            print_note("--live uses no webhook, so --webhook-url has no effect.")
        raise typer.Exit(asyncio.run(run_live(live, as_json=as_json)))
    if not asyncio.run(_report(webhook_url, as_json)):
        raise typer.Exit(1)


async def _report(relay: str | None, as_json: bool) -> bool:
    from app.cli.doctor.checks import run_checks

    checks = []
    async for name, result in run_checks(relay):
        checks.append({"check": name} | result.model_dump(mode="json", by_alias=True))
        if not as_json:
            print_lines(*result.lines(name))
    failures, untried = (
        ", ".join(dict.fromkeys(each["check"] for each in checks if each["level"] == level))
        for level in ("failed", "skipped")
    )
    if as_json:
        print_json({"ok": not failures, "checks": checks})
    else:
        summary = f"Failed: {failures}." if failures else "No check failed."
        print_lines("", f"{summary} Not tried: {untried}." if untried else summary)
    return not failures
