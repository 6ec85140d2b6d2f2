"""`groundplan deliveries`: find out what became of a webhook, and send it again."""

import asyncio
from typing import Annotated

import typer

from app.errors import Failure

command = typer.Typer(no_args_is_help=True, help="Inspect, redeliver and replay webhooks.")

_ID = "An attempt id, a GUID or a comment's URL"

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Failed = Annotated[
    bool,
    typer.Option("--failed", help="Those that never arrived, and those whose command failed."),
]
Missed = Annotated[bool, typer.Option("--missed", help="Only those that never arrived.")]
Since = Annotated[
    str | None, typer.Option(help="Such as 30m, 2h or 1d. By default, all that GitHub keeps.")
]
Repo = Annotated[str | None, typer.Option(help="owner/repo.")]
Issue = Annotated[str | None, typer.Option(help="A number, owner/repo#12 or an issue's URL.")]
Event = Annotated[str | None, typer.Option(help="Such as issue_comment or issues.labeled.")]


@command.command("list")
def list_(
    failed: Failed = False,
    missed: Missed = False,
    since: Since = None,
    repo: Repo = None,
    issue: Issue = None,
    event: Event = None,
    limit: Annotated[int, typer.Option(min=1, help="How many deliveries to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List deliveries, the newest first, with what Groundplan did about each."""
    from app.cli.deliveries.arguments import parse_duration, parse_filter
    from app.cli.deliveries.display import list_deliveries

    wanted = parse_filter(failed, missed, repo, issue, event)
    asyncio.run(list_deliveries(wanted, parse_duration(since), limit, as_json))


@command.command()
def show(
    delivery: Annotated[str, typer.Argument(metavar="ID", help=f"{_ID}.")], as_json: AsJson = False
) -> None:
    """Show a delivery's request, its response, and what was decided."""
    from app.cli.deliveries.arguments import require_id
    from app.cli.deliveries.display import show_delivery

    asyncio.run(show_delivery(require_id(delivery), as_json))


@command.command()
def redeliver(
    deliveries: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help=f"{_ID}.", show_default=False)
    ] = None,
    failed: Failed = False,
    missed: Missed = False,
    since: Since = None,
    repo: Repo = None,
    issue: Issue = None,
    event: Event = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say which.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Also send those that would be skipped.")
    ] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Follow each to its result.")] = False,
    timeout: Annotated[float, typer.Option(min=0, help="With --wait: seconds in all.")] = 1800,
    as_json: AsJson = False,
) -> None:
    """Ask GitHub to send deliveries again. Exits 1 if one fails again."""
    from app.cli.deliveries import redelivery
    from app.cli.deliveries.arguments import parse_duration, parse_filter, require_id

    if bool(deliveries) == (failed or missed):
        raise Failure("bad-option", "Either name deliveries, or give --missed or --failed.")
    if deliveries and any((since, repo, issue, event)):
        cause = "--since, --repo, --issue and --event go with --failed or --missed."
        raise Failure("bad-option", cause)
    options = redelivery.RedeliveryOptions(
        ids=[require_id(text) for text in deliveries or ()],
        wanted=parse_filter(failed, missed, repo, issue, event),
        window=parse_duration(since),
        force=force,
        dry_run=dry_run,
        yes=yes,
        wait_seconds=timeout if wait else None,
        as_json=as_json,
    )
    if not asyncio.run(redelivery.redeliver(options)):
        raise typer.Exit(1)


@command.command()
def replay(
    source: Annotated[str, typer.Argument(metavar="ID|FILE", help=f"{_ID}; or a JSON file.")],
    to: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Sign it and send it to this server, which acts on it."),
    ] = None,
    event: Annotated[
        str | None, typer.Option(help="The event of a file that is not about an issue.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say what a payload would do, with no write, no stored change and no model call."""
    from app.cli.deliveries.replay import forward, parse_source, print_dry_run

    if to is None:
        asyncio.run(print_dry_run(parse_source(source, event), as_json))
    elif not asyncio.run(forward(parse_source(source, event), to, as_json)):
        raise typer.Exit(1)
