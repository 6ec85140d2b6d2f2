"""Delivering webhooks badly: late, out of order, more than once, and to any node."""

import asyncio
from random import Random
from typing import Any

import tenacity

from app.sandbox.github import Sandbox
from bench.chaos.workload import Order

LATE = 0.15
REPEATED = 0.25
ACKNOWLEDGED = 202


class Courier:
    def __init__(self, github: Sandbox, nodes: list[Any], random: Random) -> None:
        self._github = github
        self._nodes = nodes
        self._random = random

    async def write_and_send(self, order: Order, deliveries: asyncio.TaskGroup) -> None:
        random = self._random
        order.comment = await self._github.comment(
            order.issue, order.sender, order.body, deliver=False
        )
        delays = [random.uniform(0, 3) if random.random() < LATE else 0]
        if random.random() < REPEATED:
            delays.append(random.choice((delays[0], random.uniform(0, 20))))
        for delay in delays:
            deliveries.create_task(self._deliver(order, delay))

    async def _deliver(self, order: Order, delay: float) -> None:
        await asyncio.sleep(delay)
        await self._deliver_until_acknowledged(order)

    @tenacity.retry(
        retry=tenacity.retry_if_result(lambda status: status != ACKNOWLEDGED),
        wait=tenacity.wait_fixed(1),
    )
    async def _deliver_until_acknowledged(self, order: Order) -> int:
        """Repeats a failed delivery, as the server's catch-up would have GitHub do."""
        self._github.webhook_url = self._random.choice(self._nodes).webhook_url
        return await self._github.deliver(order.comment)
