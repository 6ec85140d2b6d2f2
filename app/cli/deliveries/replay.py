"""`groundplan deliveries replay`: dry-run a payload, or send it to a development server."""

import hmac
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import aiohttp
from yarl import URL

from app.cli.deliveries.arguments import DeliveryId, parse_id
from app.cli.deliveries.dry_run import DryRun, Payload, dry_run
from app.cli.deliveries.lookup import find_by_id, open_lookup
from app.cli.terminal import one_line, print_json, print_lines
from app.config.environment import read_at_most
from app.config.github_settings import AppSettings
from app.decoding import decode
from app.errors import Failure
from app.github.deliveries import Exchange
from app.github.session import LARGEST_RESPONSE_MEGABYTES

# GitHub's own timeout for a webhook.
TIMEOUT = aiohttp.ClientTimeout(total=10)


def parse_source(text: str, event: str | None) -> DeliveryId | Payload:
    return parse_id(text) or read_payload(Path(text), event)


async def print_dry_run(source: DeliveryId | Payload, as_json: bool) -> None:
    async with open_lookup() as lookup:
        if not isinstance(source, Payload):
            source = recorded_payload((await find_by_id(lookup, source)).exchange)
        expected = await dry_run(lookup, source)
        if as_json:
            print_json(expected.model_dump(mode="json"))
        else:
            print_lines(*_format_dry_run(expected))


async def forward(source: DeliveryId | Payload, address: str, as_json: bool) -> bool:
    """Send the payload to a server. Return whether the server accepted it."""
    url, secret = parse_webhook_url(address), AppSettings.load().webhook_secret.get_secret_value()
    if not isinstance(source, Payload):
        async with open_lookup() as lookup:
            source = recorded_payload((await find_by_id(lookup, source)).exchange)
    status, answer = await send(source, url, secret)
    if as_json:
        print_json({"guid": source.guid, "status_code": status, "answer": answer})
    else:
        print_lines(f"{url.with_user(None)} answered {status}: {one_line(answer):.300}")
    return 200 <= status < 300


def _format_dry_run(expected: DryRun) -> Iterator[str]:
    verb = {"run": "run", "failed": "fail"}.get(expected.outcome, f"be {expected.outcome}")
    subject = "It"
    if expected.on_record:
        yield "A redelivery would be a duplicate, and do nothing."
        yield f"  On record: {one_line(expected.on_record)}"
        subject = "If it were not on record, it"
    yield f"{subject} would {verb}. {one_line(expected.reason)}"
    facts = {
        "Command": expected.command,
        "Sender": ", with the role ".join(filter(None, (expected.sender, expected.role))),
        "Policy": expected.policy,
        "Writes granted": ", ".join(expected.writes) or "none",
    }
    yield from (f"  {name}: {value}" for name, value in facts.items() if value)
    yield "This replay wrote nothing, stored nothing and asked no model."


def recorded_payload(exchange: Exchange) -> Payload:
    if exchange.request.payload is None:
        raise Failure("no-payload", f"GitHub has kept no payload for delivery {exchange.guid}.")
    return Payload(exchange.event, exchange.request.payload, exchange.guid)


def read_payload(file: Path, event: str | None) -> Payload:
    """Read a bare payload, or a whole delivery as `show --json` or GitHub's API prints it."""
    data = _read_json(file)
    if isinstance(request := data.get("request"), dict) and "payload" in request:
        event, data = event or data.get("event"), request["payload"]
    if not isinstance(data, dict):
        raise Failure("bad-payload", f"The delivery in {file} has no payload.")
    event = event or _event_of(data)
    if not (isinstance(event, str) and event.isascii() and event.isidentifier()):
        cause = f"{file} is not about an issue. Name its event, as in --event installation."
        raise Failure("bad-payload", cause)
    return Payload(event, data)


def _event_of(payload: dict[str, Any]) -> str | None:
    if {"issue", "comment"} <= payload.keys():
        return "issue_comment"
    return "issues" if {"issue", "action"} <= payload.keys() else None


def parse_webhook_url(address: str) -> URL:
    try:
        url = URL(address)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise Failure("bad-option", "--to takes an address such as http://127.0.0.1:3000/webhook.")
    return url.with_path("/webhook", keep_query=True) if url.path == "/" else url


async def send(payload: Payload, url: URL, secret: str) -> tuple[int, str]:
    """Sign the payload and post it.

    The original signature cannot be reused, because GitHub does not keep the original bytes.
    """
    body = json.dumps(payload.data).encode()
    headers = {
        "Content-Type": "application/json",
        "X-GitHub-Event": payload.event,
        "X-GitHub-Delivery": payload.guid,
        "X-Hub-Signature-256": f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}",
    }
    try:
        async with aiohttp.request(
            "POST", url, headers=headers, data=body, timeout=TIMEOUT, allow_redirects=False
        ) as response:
            return response.status, await response.text(errors="replace")
    except (TimeoutError, aiohttp.ClientError):
        cause = f"No answer came from {url.origin()}. Is `groundplan serve` running there?"
        raise Failure("no-answer", cause) from None


def _read_json(file: Path) -> dict[str, Any]:
    try:
        data = json.loads(decode(read_at_most(file, LARGEST_RESPONSE_MEGABYTES, str(file))))
    except OSError as error:
        raise Failure("bad-payload", f"{file} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise Failure("bad-payload", f"{file} is not valid JSON: {error}.") from None
    if not isinstance(data, dict):
        raise Failure("bad-payload", f"{file} must hold one JSON object: a webhook's payload.")
    return data
