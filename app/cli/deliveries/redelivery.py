"""`redeliver`: ask GitHub to send deliveries again, once each, in the order that they happened."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import typer

from app.cli.deliveries.decision import why_missed
from app.cli.deliveries.desk import Desk, open_desk
from app.cli.deliveries.finding import matching, named
from app.cli.deliveries.names import Filter, Name
from app.cli.deliveries.showing import entry, print_json, summary_of
from app.cli.deliveries.story import Story
from app.cli.terminal import remark, say
from app.domain.github import NotFound
from app.errors import Failure
from app.github.deliveries import could_undo_one
from app.github.errors import Rejected, Unavailable

ARRIVAL_SECONDS = 15
POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Order:
    names: Sequence[Name]
    wanted: Filter
    """Where there are no names."""
    window: timedelta | None
    force: bool
    dry_run: bool
    yes: bool
    wait_seconds: float | None
    as_json: bool


@dataclass
class Item:
    story: Story
    result: str = "would redeliver"
    cause: str | None = None
    went_wrong: bool = False

    def fail(self, result: str, cause: str | None = None) -> None:
        self.result, self.cause, self.went_wrong = result, cause, True


async def redeliver(order: Order) -> bool:
    """Whether all went well."""
    async with open_desk(order.window) as desk:
        if order.wait_seconds is not None and desk.database is None:
            raise Failure(
                "no-database",
                "--wait reads results from the server's database, which cannot be opened. Set "
                "GROUNDPLAN_DATA_DIR or DATABASE_URL as the server has them.",
            )
        items = await _items(desk, order)
        due = [item for item in items if item.result != "skipped"]
        if due and not order.dry_run:
            if not (order.names or order.yes):
                _confirm(due)
            for place, item in enumerate(due, 1):
                remark(f"Redelivering {item.story.delivery.guid} ({place} of {len(due)})")
                await _send(desk, item)
            if order.wait_seconds is not None:
                await _follow_all(desk, due, order.wait_seconds)
        _report(items, desk, order.as_json)
    return not any(item.went_wrong for item in items)


async def _chosen(desk: Desk, order: Order) -> list[Story]:
    if order.names:
        stories = [await named(desk, name) for name in order.names]
    else:
        stories = [story async for story in matching(desk, order.wanted)]
    once = {story.delivery.guid: await _whole(desk, story) for story in stories}
    return sorted(once.values(), key=lambda s: (s.delivery.first.delivered_at, s.delivery.first.id))


async def _whole(desk: Desk, story: Story) -> Story:
    """Told by the attempt that counts, though an earlier one was named."""
    recovered = story.delivery.received and not story.exchange.succeeded
    return await desk.story(story.delivery) if recovered else story


async def _items(desk: Desk, order: Order) -> list[Item]:
    stories = await _chosen(desk, order)
    return [
        Item(story, "skipped", f"{cause} --force sends it all the same.")
        if not order.force and (cause := await _why_not(desk, story))
        else Item(story)
        for story in stories
    ]


async def _why_not(desk: Desk, story: Story) -> str | None:
    if story.delivery.received and not (story.delivery.first.succeeded or story.command_failed):
        return "A later attempt succeeded."
    if await could_undo_one(desk.log, story.delivery):
        return "It could undo a later change to the installation."
    return None


def _confirm(items: Sequence[Item]) -> None:
    for line in (line for item in items for line in entry(item.story)):
        remark(line)
    question = f"Redeliver {len(items)}? Their commands will run, and may call the model and post."
    with suppress(typer.Abort):
        if typer.confirm(question, err=True):
            return
    raise Failure("not-confirmed", "Nothing was redelivered. --yes skips the question.")


async def _send(desk: Desk, item: Item) -> None:
    """It waits for the attempt, or an `/approve` could arrive before its `/plan`."""
    delivery = item.story.delivery
    try:
        await desk.log.redeliver(delivery)
    except (NotFound, Rejected, Unavailable) as failure:
        item.fail("not redelivered", failure.message)
        return
    attempt = await desk.log.next_attempt(delivery, ARRIVAL_SECONDS)
    if attempt is None:
        item.result, item.cause = "requested", "GitHub has agreed, but has not sent it yet."
    else:
        await _note_arrival(desk, item, attempt.id)


async def _note_arrival(desk: Desk, item: Item, attempt_id: int) -> None:
    exchange = await desk.log.exchange(attempt_id)
    delivery = desk.log.delivery(exchange.guid) or item.story.delivery
    item.story, item.result, item.cause = await desk.story(delivery, exchange), "redelivered", None
    if not exchange.succeeded:
        item.fail(
            "redelivered, and not received", why_missed(exchange) if item.story.record else None
        )


async def _follow_all(desk: Desk, items: Sequence[Item], seconds: float) -> None:
    waiting = [item for item in items if not item.went_wrong]
    try:
        async with asyncio.timeout(seconds):
            while waiting:
                await _follow(desk, waiting[0], seconds)
                waiting.pop(0)
    except TimeoutError:
        for item in waiting:
            item.fail(item.result, f"It had not been seen to end after {seconds:g} s (--timeout).")


async def _follow(desk: Desk, item: Item, seconds: float) -> None:
    while item.result == "requested":
        if attempt := await desk.log.next_attempt(item.story.delivery, seconds):
            await _note_arrival(desk, item, attempt.id)
    while item.story.record and not item.story.record.verdict:
        await asyncio.sleep(POLL_SECONDS)
        item.story = await desk.story(item.story.delivery, item.story.exchange)
    item.went_wrong |= item.story.command_failed


def _report(items: Sequence[Item], desk: Desk, as_json: bool) -> None:
    if as_json:
        listed = [summary_of(i.story) | {"result": i.result, "cause": i.cause} for i in items]
        print_json({"deliveries": listed, "cut_short": desk.cut_short})
        return
    for item in items:
        heading, decision = entry(item.story)
        say(f"{item.result.capitalize()}: {heading}", decision)
        if item.cause:
            say(f"    {item.cause}")
    if not items:
        say("No failed delivery was found.")
