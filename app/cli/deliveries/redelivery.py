"""`groundplan deliveries redeliver`: have GitHub send deliveries again, oldest first."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import typer

from app.cli.deliveries.arguments import DeliveryFilter, DeliveryId
from app.cli.deliveries.details import DeliveryDetails, explain_miss
from app.cli.deliveries.display import format_entry, summary_json
from app.cli.deliveries.lookup import DeliveryLookup, find_by_id, find_matching, open_lookup
from app.cli.deliveries.outdated import why_outdated
from app.cli.terminal import print_json, print_lines, print_note
from app.domain.github import NotFound
from app.domain.trigger import Position
from app.errors import Failure
from app.github.deliveries import ARRIVAL_SECONDS, is_superseded
from app.github.errors import Rejected, Unavailable

POLL_SECONDS = 0.25


@dataclass(frozen=True)
class RedeliveryOptions:
    ids: Sequence[DeliveryId]
    wanted: DeliveryFilter
    """Chooses the deliveries when `ids` is empty."""
    window: timedelta | None
    force: bool
    dry_run: bool
    yes: bool
    wait_seconds: float | None
    as_json: bool


@dataclass
class Redelivery:
    details: DeliveryDetails
    result: str = "would redeliver"
    cause: str | None = None
    failed: bool = False

    def skip(self, cause: str) -> None:
        self.result, self.cause = "skipped", cause

    def fail(self, result: str, cause: str | None = None) -> None:
        self.result, self.cause, self.failed = result, cause, True


async def redeliver(options: RedeliveryOptions) -> bool:
    """Redeliver and print the results. Return whether all of them succeeded."""
    async with open_lookup(options.window) as lookup:
        if options.wait_seconds is not None and lookup.database is None:
            raise Failure(
                "no-database",
                "--wait reads results from the server's database, which cannot be opened. Set "
                "GROUNDPLAN_DATA_DIR or DATABASE_URL as the server has them.",
            )
        items = await _prepare(lookup, options)
        due = [item for item in items if item.result != "skipped"]
        if due and not options.dry_run:
            if not (options.ids or options.yes):
                _confirm(due)
            await _send_in_order(lookup, due, options.force)
            if options.wait_seconds is not None:
                await _wait_for_all(lookup, due, options.wait_seconds)
        _report(items, lookup, options.as_json)
    return not any(item.failed for item in items)


async def _select(lookup: DeliveryLookup, options: RedeliveryOptions) -> list[DeliveryDetails]:
    if options.ids:
        found = [await find_by_id(lookup, each) for each in options.ids]
    else:
        found = [details async for details in find_matching(lookup, options.wanted)]
    once = {details.delivery.guid: await _prefer_arrived(lookup, details) for details in found}
    return sorted(once.values(), key=_order)


def _order(details: DeliveryDetails) -> tuple[Position | tuple[()], datetime, int]:
    """Other events first, then comments and labels in the order in which they were made."""
    first = details.delivery.first
    return details.exchange.position or (), first.delivered_at, first.id


async def _prefer_arrived(lookup: DeliveryLookup, details: DeliveryDetails) -> DeliveryDetails:
    """If the named attempt failed and a later one arrived, describe the later one."""
    recovered = details.delivery.received and not details.exchange.succeeded
    return await lookup.details(details.delivery) if recovered else details


async def _prepare(lookup: DeliveryLookup, options: RedeliveryOptions) -> list[Redelivery]:
    items = [Redelivery(details) for details in await _select(lookup, options)]
    for item in () if options.force else items:
        if cause := await _skip_reason(lookup, item.details):
            item.skip(f"{cause} --force sends it anyway.")
        elif not options.ids and (cause := await why_outdated(lookup, item.details)):
            command = f"groundplan deliveries redeliver {item.details.delivery.guid}"
            item.skip(f"{cause} To send it anyway: {command}")
    return items


async def _skip_reason(lookup: DeliveryLookup, details: DeliveryDetails) -> str | None:
    delivery = details.delivery
    if delivery.received and not (delivery.first.succeeded or details.command_failed):
        return "A later attempt succeeded."
    if await is_superseded(lookup.log, delivery):
        return "It could undo a later change to the installation."
    return None


def _confirm(items: Sequence[Redelivery]) -> None:
    for line in (line for item in items for line in format_entry(item.details)):
        print_note(line)
    question = f"Redeliver {len(items)}? Their commands will run, and may call the model and post."
    with suppress(typer.Abort):
        if typer.confirm(question, err=True):
            return
    raise Failure("not-confirmed", "Nothing was redelivered. --yes skips the question.")


async def _send_in_order(lookup: DeliveryLookup, items: Sequence[Redelivery], force: bool) -> None:
    """Once a comment or label has failed to arrive, hold back the later ones on its issue."""
    waiting_for: dict[str, str] = {}
    for number, item in enumerate(items, 1):
        delivery, issue = item.details.delivery, item.details.location
        if delivery.may_be_command and not force and (earlier := waiting_for.get(issue)):
            cause = f"It must follow {earlier}, which has not arrived. --force sends it anyway."
            item.fail("skipped", cause)
            continue
        print_note(f"Redelivering {delivery.guid} ({number} of {len(items)})")
        await _send(lookup, item)
        if delivery.may_be_command and item.result != "redelivered":
            waiting_for[issue] = delivery.guid


async def _send(lookup: DeliveryLookup, item: Redelivery) -> None:
    """Request one redelivery and wait for it, so that `/approve` cannot overtake its `/plan`."""
    delivery = item.details.delivery
    try:
        await lookup.log.redeliver(delivery)
    except (NotFound, Rejected, Unavailable) as failure:
        item.fail("not redelivered", failure.message)
        return
    attempt = await lookup.log.next_attempt(delivery, ARRIVAL_SECONDS)
    if attempt is None:
        item.result, item.cause = "requested", "GitHub has agreed, but has not sent it yet."
    else:
        await _record_arrival(lookup, item, attempt.id)


async def _record_arrival(lookup: DeliveryLookup, item: Redelivery, attempt_id: int) -> None:
    exchange = await lookup.log.exchange(attempt_id)
    delivery = lookup.log.delivery(exchange.guid) or item.details.delivery
    item.details = await lookup.details(delivery, exchange)
    item.result, item.cause = "redelivered", None
    if not exchange.succeeded:
        item.fail(
            "redelivered, and not received", explain_miss(exchange) if item.details.record else None
        )


async def _wait_for_all(
    lookup: DeliveryLookup, items: Sequence[Redelivery], seconds: float
) -> None:
    waiting = [item for item in items if not item.failed]
    try:
        async with asyncio.timeout(seconds):
            while waiting:
                await _wait_for(lookup, waiting[0], seconds)
                waiting.pop(0)
    except TimeoutError:
        for item in waiting:
            item.fail(item.result, f"It had not been seen to end after {seconds:g} s (--timeout).")


async def _wait_for(lookup: DeliveryLookup, item: Redelivery, seconds: float) -> None:
    while item.result == "requested":
        if attempt := await lookup.log.next_attempt(item.details.delivery, seconds):
            await _record_arrival(lookup, item, attempt.id)
    while item.details.record and not item.details.record.verdict:
        await asyncio.sleep(POLL_SECONDS)
        item.details = await lookup.details(item.details.delivery, item.details.exchange)
    item.failed |= item.details.command_failed


def _report(items: Sequence[Redelivery], lookup: DeliveryLookup, as_json: bool) -> None:
    if as_json:
        listed = [summary_json(i.details) | {"result": i.result, "cause": i.cause} for i in items]
        print_json({"deliveries": listed, "cut_short": lookup.cut_short})
        return
    for item in items:
        heading, decision = format_entry(item.details)
        print_lines(f"{item.result.capitalize()}: {heading}", decision)
        if item.cause:
            print_lines(f"    {item.cause}")
    if not items:
        print_lines("No delivery matches.")
