"""Sending signed webhooks, and keeping a record of every attempt."""

import asyncio
import hmac
import json
import time
import uuid
from collections.abc import Mapping
from itertools import count

import aiohttp
from yarl import URL

from app.sandbox.records import Attempt, Delivery, Json
from app.sandbox.state import GitHubState

# Above 2^53 like GitHub's ids, to expose a client that parses them as floats.
FIRST_ATTEMPT_ID = 3_800_000_000_000_000_001
LOOPBACK = ("127.0.0.1", "localhost", "::1")
NO_CONNECTION = "failed to connect to host"

Answer = tuple[int, str, Mapping[str, str], str]


def is_loopback(url: str) -> bool:
    return URL(url).host in LOOPBACK


class Webhooks:
    def __init__(self, github: GitHubState) -> None:
        self.deliveries: list[Delivery] = []
        self.attempts: list[Attempt] = []
        self._github = github
        self._ids = count(FIRST_ATTEMPT_ID)
        self._sending: set[asyncio.Task[int]] = set()

    def prepare(self, event: str, payload: Json) -> Delivery:
        self.deliveries.append(Delivery(str(uuid.uuid4()), event, payload))
        return self.deliveries[-1]

    async def send(self, delivery: Delivery) -> int:
        text = json.dumps(delivery.payload, separators=(",", ":"), ensure_ascii=False)
        body = text.encode(errors="backslashreplace")
        headers, url = self._headers(delivery, body), self._github.webhook_url
        sent_at, started = self._github.clock.second(), time.monotonic()
        answer = await self._post(url, headers, body)
        duration = round(time.monotonic() - started, 2)
        again = bool(delivery.attempts)
        made = Attempt(next(self._ids), delivery, again, url, sent_at, duration, headers, *answer)
        delivery.attempts.append(made)
        self.attempts.append(made)
        return made.status_code

    def send_soon(self, delivery: Delivery) -> None:
        task = asyncio.create_task(self.send(delivery))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)

    async def settle(self) -> None:
        while self._sending:
            await asyncio.wait(self._sending)

    async def close(self) -> None:
        for task in self._sending:
            task.cancel()
        await self.settle()

    def _headers(self, delivery: Delivery, body: bytes) -> dict[str, str]:
        secret = self._github.webhook_secret.encode()
        signatures = {
            "X-Hub-Signature": f"sha1={hmac.digest(secret, body, 'sha1').hex()}",
            "X-Hub-Signature-256": f"sha256={hmac.digest(secret, body, 'sha256').hex()}",
        }
        return {
            "Accept": "*/*",
            "Content-Type": "application/json",
            "User-Agent": "GitHub-Hookshot/sandbox",
            "X-GitHub-Delivery": delivery.guid,
            "X-GitHub-Event": delivery.event,
            "X-GitHub-Hook-ID": "1",
            "X-GitHub-Hook-Installation-Target-ID": str(self._github.app.id),
            "X-GitHub-Hook-Installation-Target-Type": "integration",
            **(signatures if secret else {}),
        }

    async def _post(self, url: str | None, headers: Mapping[str, str], body: bytes) -> Answer:
        # A manifest may name any URL, but webhooks are sent only to loopback.
        if not (url and is_loopback(url)):
            return 0, NO_CONNECTION, {}, ""
        timeout = aiohttp.ClientTimeout(total=self._github.webhook_timeout)
        try:
            async with aiohttp.request(
                "POST", url, headers=headers, data=body, timeout=timeout, allow_redirects=False
            ) as response:
                code, text = response.status, await response.text(errors="replace")
                status = "OK" if code < 300 else f"Invalid HTTP Response: {code}"
                return code, status, dict(response.headers), text
        except TimeoutError:
            return 0, "timed out", {}, ""
        except aiohttp.ClientError:
            return 0, NO_CONNECTION, {}, ""
