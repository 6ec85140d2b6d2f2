"""`groundplan doctor`."""

import asyncio
import json
from typing import Annotated

import typer

from app.cli.terminal import say


def command(
    webhook_url: Annotated[
        str | None, typer.Option(help="A relay's address. By default, GROUNDPLAN_URL/webhook.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Check the App, the machine and the model, and say how to mend. Exits 1 on a failure."""
    if not asyncio.run(_report(webhook_url, as_json)):
        raise typer.Exit(1)


async def _report(relay: str | None, as_json: bool) -> bool:
    from app.cli.doctor.rounds import examine

    checks = []
    async for name, finding in examine(relay):
        checks.append({"check": name} | finding.model_dump(mode="json"))
        if not as_json:
            say(*finding.lines(name))
    failures = dict.fromkeys(each["check"] for each in checks if each["level"] == "failed")
    if as_json:
        print(json.dumps({"ok": not failures, "checks": checks}, indent=2))
    else:
        say("", f"Failed: {', '.join(failures)}." if failures else "No check failed.")
    return not failures
