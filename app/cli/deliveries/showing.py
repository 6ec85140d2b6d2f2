"""`list` and `show`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, timedelta
from typing import Any

from app.cli.deliveries.decision import Decision, answer_to, decision_on
from app.cli.deliveries.desk import open_desk
from app.cli.deliveries.finding import matching, named
from app.cli.deliveries.names import Filter, Name
from app.cli.deliveries.story import Story
from app.cli.terminal import remark, say
from app.github.deliveries import Attempt

LINES_QUOTED = 12


async def list_deliveries(
    wanted: Filter, window: timedelta | None, most: int, as_json: bool
) -> None:
    stories: list[Story] = []
    more = False
    async with open_desk(window) as desk:
        async for story in matching(desk, wanted):
            if more := len(stories) == most:
                break
            stories.append(story)
        if as_json:
            listed = [summary_of(story) for story in stories]
            print_json({"deliveries": listed, "more": more, "cut_short": desk.cut_short})
        else:
            say(*[line for story in stories for line in entry(story)] or ["No delivery matches."])
    if more:
        remark(f"These are the newest {most}. Raise --limit for more.")


async def show_delivery(name: Name, as_json: bool) -> None:
    async with open_desk() as desk:
        story = await named(desk, name)
        if as_json:
            shown = story.exchange.model_dump(mode="json", include={"url", "request", "response"})
            print_json(summary_of(story) | {"attempt": str(story.exchange.id)} | shown)
        else:
            say(*_account(story))


def print_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(data, indent=2))


def summary_of(story: Story) -> dict[str, Any]:
    return {
        "guid": story.delivery.guid,
        "event": story.exchange.event,
        "action": story.exchange.action,
        "repository": story.repository,
        "issue": story.issue,
        "sender": story.field("sender", "login"),
        "received": story.delivery.received,
        "attempts": [_attempt_json(attempt) for attempt in story.delivery.attempts],
        "decision": decision_on(story).model_dump(mode="json"),
    }


def entry(story: Story) -> list[str]:
    answers = ", then ".join(map(answer_to, story.delivery.attempts))
    first = story.delivery.first
    columns = (first.guid, _time(first), story.event, story.place, f"[{answers}]")
    decision = decision_on(story)
    again = " (The last attempt to arrive was a duplicate.)" if decision.duplicate else ""
    return ["  ".join(filter(None, columns)), f"    {_one_line(decision.sentence)}{again}"]


def _attempt_json(attempt: Attempt) -> dict[str, Any]:
    fields = {"delivered_at", "redelivery", "duration", "status", "status_code"}
    # The id is past 2^53, where jq and JavaScript would round it.
    return {"id": str(attempt.id)} | attempt.model_dump(mode="json", include=fields)


def _account(story: Story) -> Iterator[str]:
    exchange, sender = story.exchange, story.field("sender", "login")
    yield f"Delivery {story.delivery.guid}"
    yield "  " + ", ".join(filter(None, (story.event, story.place, sender and f"by {sender}")))
    if url := story.field("comment", "html_url"):
        yield f"  {url}"
    yield from _section("Decision", list(_decision_lines(decision_on(story), story)))
    yield from _section("Attempts", [_attempt_line(each) for each in story.delivery.attempts])
    request = [f"POST {exchange.url}", *_headers(exchange.request.headers)]
    comment = _quoted(story.field("comment", "body"))
    yield from _section(f"Request of attempt {exchange.id}", [*request, *comment])
    yield "  (--json has the whole payload)"
    response = [*_headers(exchange.response.headers), *_quoted(exchange.response.payload)]
    yield from _section("Response", [answer_to(exchange), *response])


def _decision_lines(decision: Decision, story: Story) -> Iterator[str]:
    yield _one_line(decision.sentence)
    if decision.runs > 1:
        yield f"That was run {decision.runs} of the command: the earlier ones failed."
    if decision.duplicate:
        yield "The attempt below was a duplicate, so nothing ran again."
    for write in decision.writes:
        yield f"Write {write.write}, {write.status}: {_one_line(write.receipt or 'not sent yet')}"
    if story.record and story.record.verdict and not decision.writes:
        yield "It made no write, reactions aside."
    if story.command_failed or not (story.delivery.received or story.record):
        yield f"To try again: groundplan deliveries redeliver {story.delivery.guid}"


def _attempt_line(attempt: Attempt) -> str:
    again = "  redelivery" if attempt.redelivery else ""
    return f"{attempt.id}  {_time(attempt)}  {attempt.duration:.2f} s  {answer_to(attempt)}{again}"


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines)]


def _headers(headers: Mapping[str, Any] | None) -> list[str]:
    return [f"{name}: {value}" for name, value in (headers or {}).items()]


def _quoted(text: str | None) -> list[str]:
    lines = (text or "").splitlines()
    rest = [f"({len(lines) - LINES_QUOTED} more lines)"] if len(lines) > LINES_QUOTED else []
    return [*(f"| {line}" for line in lines[:LINES_QUOTED]), *rest]


def _time(attempt: Attempt) -> str:
    return f"{attempt.delivered_at.astimezone(UTC):%Y-%m-%d %H:%M:%SZ}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
