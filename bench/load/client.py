"""A load generator that spends almost nothing per request, so that it is not what is measured."""

import asyncio
import hmac
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from yarl import URL

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def delivery(payload: dict[str, Any], secret: str, path: str = "/webhook") -> bytes:
    body = json.dumps(payload).encode()
    head = (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        f"X-GitHub-Event: issue_comment\r\nX-GitHub-Delivery: load-{payload['comment']['id']}\r\n"
        f"X-Hub-Signature-256: sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}\r\n"
        f"Content-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


@dataclass
class Answers:
    seconds: float = 0.0
    latencies: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)

    def add(self, more: "Answers") -> None:
        self.seconds += more.seconds
        self.latencies += more.latencies
        self.statuses += more.statuses

    def summary(self) -> dict[str, Any]:
        ordered = sorted(self.latencies)
        return {
            "requests": len(ordered),
            "per_second": round(len(ordered) / self.seconds),
            "p50_ms": round(1000 * ordered[len(ordered) // 2], 1),
            "p99_ms": round(1000 * ordered[int(len(ordered) * 0.99)], 1),
            "statuses": dict(self.statuses),
        }


async def send_all(
    url: str, requests: Iterator[bytes], connections: int, pause: float = 0
) -> Answers:
    """Each connection sends its next request `pause` seconds after the last was answered."""
    address, answers = URL(url), Answers()

    async def keep_sending() -> None:
        reader, writer = await asyncio.open_connection(address.host, address.port)
        for request in requests:
            sent = time.perf_counter()
            writer.write(request)
            answers.statuses[await _status(reader)] += 1
            answers.latencies.append(time.perf_counter() - sent)
            if pause:
                await asyncio.sleep(pause)
        writer.close()

    started = time.perf_counter()
    await asyncio.gather(*(keep_sending() for _ in range(connections)))
    answers.seconds = time.perf_counter() - started
    return answers


async def _status(reader: asyncio.StreamReader) -> int:
    head = await reader.readuntil(b"\r\n\r\n")
    length = _LENGTH.search(head)
    await (reader.readexactly(int(length[1])) if length else reader.readuntil(b"0\r\n\r\n"))
    return int(head[9:12])
