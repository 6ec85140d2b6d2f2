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
from bench.chaos.faults import FlakyGitHub, FlakyModel, FlakyWebhooks, RecurringEvent
from bench.chaos.observations import Observations
from bench.chaos.storage import Storage, count_ended, postgres_storage, read_results, sqlite_storage
from bench.chaos.unguarded import Guard
from bench.chaos.workload import SentCommand, generate_commands, open_issues
from tests.support.deployment import environment_for
from tests.support.messages_server import MessagesServer
from tests.support.processes import GROUNDPLAN, Nodes

POSTGRES_NODES = 3
ROUND_SECONDS = 3
# Commands count as lost if none has ended for this long.
STANDSTILL_SECONDS = 60
SETTINGS = {
    "GROUNDPLAN_TAKEOVER_SECONDS": "10",
    "GROUNDPLAN_RETRY_SECONDS": "0.1",
    "GROUNDPLAN_RUNS_PER_HOUR": "1000000",
    "GROUNDPLAN_DAILY_DOLLARS": "1000000",
}


@dataclass(frozen=True)
class RunOptions:
    commands: int
    issues: int
    kills: int
    on_postgres: bool
    seed: int
    without: Guard | None

    def random(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")


class ChaosRun:
    def __init__(self, options: RunOptions, folder: Path) -> None:
        self._options = options
        self._folder = folder
        self._random = options.random("kills")
        self._model = FlakyModel(options.random("model"))
        self._faults = FlakyGitHub(options.random("github"))
        self._github = Sandbox()
        self._github.faults = self._faults
        self._github.rate_limit = 1_000_000
        self._live: list[Any] = []
        self._webhooks = FlakyWebhooks(self._github, self._live, options.random("deliveries"))
        self._killed: list[str] = []

    async def run(self) -> Observations:
        options, began = self._options, time.monotonic()
        async with AsyncExitStack() as stack:
            storage, nodes = await self._set_up(stack)
            issues = open_issues(self._github, options.issues)
            commands = generate_commands(issues, options.commands, options.random("orders"))
            async with asyncio.TaskGroup() as deliveries:
                await self._rounds(commands, storage, nodes, deliveries)
            await _until_ended(len(commands), storage)
            stored = await storage.database.read(read_results)
        seen = (self._github.writes, self._model.calls, self._faults.injected, self._killed)
        return Observations(commands, *seen, stored, time.monotonic() - began)

    async def _set_up(self, stack: AsyncExitStack) -> tuple[Storage, Any]:
        enter, options, data_dir = stack.enter_async_context, self._options, self._folder / "data"
        storage = await enter(
            postgres_storage() if options.on_postgres else sqlite_storage(data_dir)
        )
        model = await enter(MessagesServer(script=self._model.reply))
        url = storage.postgres and storage.postgres.url
        environment = environment_for(await enter(self._github), model, data_dir, url) | SETTINGS
        unguarded = options.without and ("-m", "bench.chaos.unguarded", options.without)
        nodes = await enter(Nodes(environment, self._folder, unguarded or GROUNDPLAN))
        self._live += await nodes.start_together(POSTGRES_NODES if options.on_postgres else 1)
        return storage, nodes

    async def _rounds(
        self,
        commands: list[SentCommand],
        storage: Storage,
        nodes: Any,
        deliveries: asyncio.TaskGroup,
    ) -> None:
        """There is one round for each kill, and one more for the database outage."""
        rounds = self._options.kills + 1
        is_moving = True
        for number in range(rounds):
            start, end = number * len(commands) // rounds, (number + 1) * len(commands) // rounds
            is_outage = number == rounds // 2
            disruption = self._outage(storage) if is_outage else self._replace_a_node(nodes)
            await asyncio.gather(self._write(commands[start:end], deliveries), disruption)
            # A backlog would leave most of the work for after the last kill.
            is_moving = is_moving and await _until_ended(start - (end - start), storage)
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)

    async def _write(self, batch: list[SentCommand], deliveries: asyncio.TaskGroup) -> None:
        for command in batch:
            await self._webhooks.write_and_send(command, deliveries)
            await asyncio.sleep(ROUND_SECONDS / len(batch))

    async def _outage(self, storage: Storage) -> None:
        await self._wait_for_moment(self._model.asked_for_a_design)
        await storage.outage()

    async def _replace_a_node(self, nodes: Any) -> None:
        """Kills in turn just after a plan was paid for, just after a post, and at a random time."""
        design = self._model.asked_for_a_design
        moment = (design, self._faults.posted, None)[len(self._killed) % 3]
        names = [node.name for node in self._live]
        victim = self._random.choice(names)
        if await self._wait_for_moment(moment) and moment is design:
            victim = self._model.calls[-1].node
        place = names.index(victim)
        await self._live[place].kill()
        self._killed.append(victim)
        self._live[place] = await nodes.start()

    async def _wait_for_moment(self, moment: RecurringEvent | None) -> bool:
        """Waits a random time, and then for `moment`. False if that did not happen."""
        await asyncio.sleep(self._random.uniform(0.3, 1.3) * ROUND_SECONDS)
        try:
            if moment:
                await asyncio.wait_for(moment.next(), 2 * ROUND_SECONDS)
        except TimeoutError:
            return False
        return True


async def _until_ended(count: int, storage: Storage) -> bool:
    """False if commands stopped ending before `count` of them had."""
    most, moved_at = 0, time.monotonic()
    while (ended := await storage.database.read(count_ended)) < count:
        if ended > most:
            most, moved_at = ended, time.monotonic()
        if time.monotonic() - moved_at > STANDSTILL_SECONDS:
            return False
        await asyncio.sleep(0.25)
    return True
