"""One run: commands arrive in rounds, and in each round a server is killed and replaced."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from app.sandbox.github import Sandbox
from bench.chaos.courier import Courier
from bench.chaos.evidence import Evidence
from bench.chaos.storage import Storage, count_ended, postgres_storage, read_claims, sqlite_storage
from bench.chaos.unguarded import Guard
from bench.chaos.weather import FlakyGitHub, FlakyModel, Moment
from bench.chaos.workload import Order, open_issues, orders_for
from tests.support.deployment import environment_for
from tests.support.messages_server import MessagesServer
from tests.support.processes import GROUNDPLAN, Nodes

POSTGRES_NODES = 3
ROUND_SECONDS = 3
# Work that has not moved for this long is taken for lost.
STANDSTILL_SECONDS = 60
SETTINGS = {
    "GROUNDPLAN_TAKEOVER_SECONDS": "10",
    "GROUNDPLAN_RETRY_SECONDS": "0.1",
    "GROUNDPLAN_RUNS_PER_HOUR": "1000000",
    "GROUNDPLAN_DAILY_DOLLARS": "1000000",
}


@dataclass(frozen=True)
class Forecast:
    commands: int
    issues: int
    kills: int
    on_postgres: bool
    seed: int
    without: Guard | None

    def random(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")


class Storm:
    def __init__(self, forecast: Forecast, folder: Path) -> None:
        self._forecast = forecast
        self._folder = folder
        self._random = forecast.random("kills")
        self._model = FlakyModel(forecast.random("model"))
        self._faults = FlakyGitHub(forecast.random("github"))
        self._github = Sandbox()
        self._github.faults = self._faults
        self._github.rate_limit = 1_000_000
        self._live: list[Any] = []
        self._courier = Courier(self._github, self._live, forecast.random("deliveries"))
        self._killed: list[str] = []

    async def run(self) -> Evidence:
        forecast, began = self._forecast, time.monotonic()
        async with AsyncExitStack() as stack:
            storage, nodes = await self._set_up(stack)
            issues = open_issues(self._github, forecast.issues)
            orders = orders_for(issues, forecast.commands, forecast.random("orders"))
            async with asyncio.TaskGroup() as deliveries:
                await self._rounds(orders, storage, nodes, deliveries)
            await _until_ended(len(orders), storage)
            claims = await storage.database.read(read_claims)
        seen = (self._github.writes, self._model.calls, self._faults.struck, self._killed)
        return Evidence(orders, *seen, claims, time.monotonic() - began)

    async def _set_up(self, stack: AsyncExitStack) -> tuple[Storage, Any]:
        enter, forecast, data_dir = stack.enter_async_context, self._forecast, self._folder / "data"
        storage = await enter(
            postgres_storage() if forecast.on_postgres else sqlite_storage(data_dir)
        )
        model = await enter(MessagesServer(script=self._model.reply))
        url = storage.postgres and storage.postgres.url
        environment = environment_for(await enter(self._github), model, data_dir, url) | SETTINGS
        unguarded = forecast.without and ("-m", "bench.chaos.unguarded", forecast.without)
        nodes = await enter(Nodes(environment, self._folder, unguarded or GROUNDPLAN))
        self._live += await nodes.start_together(POSTGRES_NODES if forecast.on_postgres else 1)
        return storage, nodes

    async def _rounds(
        self, orders: list[Order], storage: Storage, nodes: Any, deliveries: asyncio.TaskGroup
    ) -> None:
        """One more round than there are kills: in that one it is the database that goes."""
        rounds = self._forecast.kills + 1
        is_moving = True
        for number in range(rounds):
            start, end = number * len(orders) // rounds, (number + 1) * len(orders) // rounds
            is_outage = number == rounds // 2
            blow = self._outage(storage) if is_outage else self._replace_a_node(nodes)
            await asyncio.gather(self._write(orders[start:end], deliveries), blow)
            # A backlog would leave most of the work for after the last kill.
            is_moving = is_moving and await _until_ended(start - (end - start), storage)
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)

    async def _write(self, batch: list[Order], deliveries: asyncio.TaskGroup) -> None:
        for order in batch:
            await self._courier.write_and_send(order, deliveries)
            await asyncio.sleep(ROUND_SECONDS / len(batch))

    async def _outage(self, storage: Storage) -> None:
        await self._a_bad_moment(self._model.asked_for_a_design)
        await storage.outage()

    async def _replace_a_node(self, nodes: Any) -> None:
        """In turn: as a plan has been paid for, as a comment has been made, and at any moment."""
        design = self._model.asked_for_a_design
        aim = (design, self._faults.posted, None)[len(self._killed) % 3]
        names = [node.name for node in self._live]
        victim = self._random.choice(names)
        if await self._a_bad_moment(aim) and aim is design:
            victim = self._model.calls[-1].node
        place = names.index(victim)
        await self._live[place].kill()
        self._killed.append(victim)
        self._live[place] = await nodes.start()

    async def _a_bad_moment(self, aim: Moment | None) -> bool:
        """False if the moment that was aimed at did not come."""
        await asyncio.sleep(self._random.uniform(0.3, 1.3) * ROUND_SECONDS)
        try:
            if aim:
                await asyncio.wait_for(aim.next(), 2 * ROUND_SECONDS)
        except TimeoutError:
            return False
        return True


async def _until_ended(count: int, storage: Storage) -> bool:
    """False if commands stopped ending before so many had."""
    most, moved_at = 0, time.monotonic()
    while (ended := await storage.database.read(count_ended)) < count:
        if ended > most:
            most, moved_at = ended, time.monotonic()
        if time.monotonic() - moved_at > STANDSTILL_SECONDS:
            return False
        await asyncio.sleep(0.25)
    return True
