"""A payload to replay: from GitHub's record or from a file. And sending one, newly signed."""

import hmac
import json
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
from yarl import URL

from app.decoding import decode
from app.errors import Failure
from app.github.deliveries import Exchange

# As long as GitHub itself would wait.
TIMEOUT = aiohttp.ClientTimeout(total=10)


@dataclass(frozen=True)
class Payload:
    event: str
    data: dict[str, Any]
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))


def payload_of(exchange: Exchange) -> Payload:
    if exchange.request.payload is None:
        raise Failure("no-payload", f"GitHub has kept no payload for delivery {exchange.guid}.")
    return Payload(exchange.event, exchange.request.payload, exchange.guid)


def payload_in(file: Path, event: str | None) -> Payload:
    """The file holds a bare payload, or a delivery as `show --json` or GitHub's API gives it."""
    data = _json_in(file)
    if isinstance(request := data.get("request"), dict) and "payload" in request:
        event, data = event or data.get("event"), request["payload"]
    if not isinstance(data, dict):
        raise Failure("bad-payload", f"The delivery in {file} has no payload.")
    event = event or ("issue_comment" if {"issue", "comment"} <= data.keys() else None)
    if not (isinstance(event, str) and event.isascii() and event.isidentifier()):
        cause = f"{file} is not a comment on an issue. Name its event, as in --event installation."
        raise Failure("bad-payload", cause)
    return Payload(event, data)


def webhook_at(address: str) -> URL:
    try:
        url = URL(address)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise Failure("bad-option", "--to takes an address such as http://127.0.0.1:3000/webhook.")
    return url.with_path("/webhook", keep_query=True) if url.path == "/" else url


async def send(payload: Payload, url: URL, secret: str) -> tuple[int, str]:
    """GitHub keeps the payload parsed, not its bytes, so the old signature would not fit."""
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


def _json_in(file: Path) -> dict[str, Any]:
    try:
        data = json.loads(decode(file.read_bytes()))
    except OSError as error:
        raise Failure("bad-payload", f"{file} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise Failure("bad-payload", f"{file} is not valid JSON: {error}.") from None
    if not isinstance(data, dict):
        raise Failure("bad-payload", f"{file} must hold one JSON object: a webhook's payload.")
    return data
