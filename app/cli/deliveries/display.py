"""`groundplan deliveries list` and `show`: deliveries as text and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, timedelta
from typing import Any

from app.cli.deliveries.arguments import DeliveryFilter, DeliveryId
from app.cli.deliveries.details import Decision, DeliveryDetails, delivery_decision, format_status
from app.cli.deliveries.lookup import find_by_id, find_matching, open_lookup
from app.cli.terminal import one_line, print_json, print_lines, print_note
from app.github.deliveries import Attempt

LINES_QUOTED = 12


async def list_deliveries(
    wanted: DeliveryFilter, window: timedelta | None, limit: int, as_json: bool
) -> None:
    found: list[DeliveryDetails] = []
    more = False
    async with open_lookup(window) as lookup:
        async for details in find_matching(lookup, wanted):
            if more := len(found) == limit:
                break
            found.append(details)
        if as_json:
            listed = [summary_json(details) for details in found]
            print_json({"deliveries": listed, "more": more, "cut_short": lookup.cut_short})
        else:
            print_lines(
                *[line for details in found for line in format_entry(details)]
                or ["No delivery matches."]
            )
    if more:
        print_note(f"These are the newest {limit}. Raise --limit for more.")


async def show_delivery(wanted: DeliveryId, as_json: bool) -> None:
    async with open_lookup() as lookup:
        details = await find_by_id(lookup, wanted)
        if as_json:
            shown = details.exchange.model_dump(mode="json", include={"url", "request", "response"})
            print_json(summary_json(details) | {"attempt": str(details.exchange.id)} | shown)
        else:
            print_lines(*_format_details(details))


def summary_json(details: DeliveryDetails) -> dict[str, Any]:
    return {
        "guid": details.delivery.guid,
        "event": details.exchange.event,
        "action": details.exchange.action,
        "repository": details.repository,
        "issue": details.issue,
        "sender": details.field("sender", "login"),
        "label": details.label,
        "received": details.delivery.received,
        "attempts": [_attempt_json(attempt) for attempt in details.delivery.attempts],
        "decision": delivery_decision(details).model_dump(mode="json"),
    }


def format_entry(details: DeliveryDetails) -> list[str]:
    answers = ", then ".join(map(format_status, details.delivery.attempts))
    first, sender = details.delivery.first, details.field("sender", "login")
    by = sender and f"by {sender}"
    columns = (first.guid, _time(first), _event(details), details.location, f"[{answers}]", by)
    decision = delivery_decision(details)
    again = " (The last attempt to arrive was a duplicate.)" if decision.duplicate else ""
    return ["  ".join(filter(None, columns)), f"    {one_line(decision.sentence)}{again}"]


def _event(details: DeliveryDetails) -> str:
    return f"{details.event} `{one_line(details.label)}`" if details.label else details.event


def _attempt_json(attempt: Attempt) -> dict[str, Any]:
    fields = {"delivered_at", "redelivery", "duration", "status", "status_code"}
    # The id is a string, because jq and JavaScript round numbers above 2^53.
    return {"id": str(attempt.id)} | attempt.model_dump(mode="json", include=fields)


def _format_details(details: DeliveryDetails) -> Iterator[str]:
    exchange, sender = details.exchange, details.field("sender", "login")
    yield f"Delivery {details.delivery.guid}"
    yield "  " + ", ".join(
        filter(None, (_event(details), details.location, sender and f"by {sender}"))
    )
    if url := details.field("comment", "html_url"):
        yield f"  {url}"
    yield from _section("Decision", list(_decision_lines(delivery_decision(details), details)))
    yield from _section("Attempts", [_attempt_line(each) for each in details.delivery.attempts])
    request = [f"POST {exchange.url}", *_headers(exchange.request.headers)]
    comment = _quote(details.field("comment", "body"))
    yield from _section(f"Request of attempt {exchange.id}", [*request, *comment])
    yield "  (--json has the whole payload)"
    response = [*_headers(exchange.response.headers), *_quote(exchange.response.payload)]
    yield from _section("Response", [format_status(exchange), *response])


def _decision_lines(decision: Decision, details: DeliveryDetails) -> Iterator[str]:
    yield one_line(decision.sentence)
    if decision.runs > 1:
        yield f"That was run {decision.runs} of the command: the earlier ones failed."
    if decision.duplicate:
        yield "The attempt below was a duplicate, so nothing ran again."
    for write in decision.writes:
        yield f"Write {write.write}, {write.status}: {one_line(write.receipt or 'not sent yet')}"
    if details.record and details.record.verdict and not decision.writes:
        yield "It made no write, reactions aside."
    if details.command_failed or not (details.delivery.received or details.record):
        yield f"To try again: groundplan deliveries redeliver {details.delivery.guid}"


def _attempt_line(attempt: Attempt) -> str:
    again = "  redelivery" if attempt.redelivery else ""
    return (
        f"{attempt.id}  {_time(attempt)}  {attempt.duration:.2f} s  {format_status(attempt)}{again}"
    )


def _section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines)]


def _headers(headers: Mapping[str, Any] | None) -> list[str]:
    return [f"{name}: {value}" for name, value in (headers or {}).items()]


def _quote(text: str | None) -> list[str]:
    lines = (text or "").splitlines()
    rest = [f"({len(lines) - LINES_QUOTED} more lines)"] if len(lines) > LINES_QUOTED else []
    return [*(f"| {line}" for line in lines[:LINES_QUOTED]), *rest]


def _time(attempt: Attempt) -> str:
    return f"{attempt.delivered_at.astimezone(UTC):%Y-%m-%d %H:%M:%SZ}"
