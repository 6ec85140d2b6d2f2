"""One run: first the neighbours, then commands in rounds, with one disruption in each round."""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from app.sandbox.github import Sandbox
from bench.chaos.chat import FlakyChat
from bench.chaos.disk import open_disk
from bench.chaos.disruptions import ROUND_SECONDS, Disruptions, Servers
from bench.chaos.faults import FlakyGitHub, FlakyModel, FlakyWebhooks
from bench.chaos.neighbours import Neighbours
from bench.chaos.observations import Observations, Timing
from bench.chaos.scenarios import Scenario
from bench.chaos.storage import Storage, count_ended, postgres_storage, read_results, sqlite_storage
from bench.chaos.unguarded import Guard
from bench.chaos.workload import SentCommand, generate_commands, open_issues
from tests.support.deployment import environment_for
from tests.support.messages_server import MessagesServer
from tests.support.processes import GROUNDPLAN, Nodes

POSTGRES_NODES = 3
# Commands count as lost if none has ended for this long.
STANDSTILL_SECONDS = 60
SETTINGS = {
    "GROUNDPLAN_TAKEOVER_SECONDS": "10",
    "GROUNDPLAN_RETRY_SECONDS": "0.1",
    "GROUNDPLAN_RUNS_PER_HOUR": "1000000",
    "GROUNDPLAN_DAILY_DOLLARS": "1000000",
    "GROUNDPLAN_SENDER_QUEUE_LIMIT": "1000",
}


@dataclass(frozen=True)
class RunOptions:
    scenario: Scenario
    on_postgres: bool
    mount: bool
    seed: int
    without: Guard | None

    def random(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")


class ChaosRun:
    def __init__(self, options: RunOptions, folder: Path) -> None:
        self._options = options
        self._folder = folder
        self._model = FlakyModel(options.random("model"))
        self._faults = FlakyGitHub(options.random("github"))
        self._chat = FlakyChat(options.random("chat"))
        self._github = Sandbox()
        self._github.faults = self._faults
        self._github.rate_limit = 1_000_000
        self._live: list[Any] = []
        self._webhooks = FlakyWebhooks(self._github, self._live, options.random("deliveries"))

    async def run(self) -> Observations:
        began, written = time.monotonic(), self._webhooks.written
        async with AsyncExitStack() as stack:
            servers = await self._set_up(stack)
            timings = await self._time_neighbours(servers.storage)
            random = self._options.random("kills")
            disruptions = Disruptions(
                servers, self._faults, self._model, self._webhooks, self._chat, random
            )
            async with asyncio.TaskGroup() as deliveries:
                await self._rounds(disruptions, servers.storage, deliveries)
            await self._until_idle(servers.storage)
            stored = await servers.storage.database.read(read_results)
        return Observations(
            commands=written,
            writes=self._github.writes,
            calls=self._model.calls,
            github_faults=self._faults.injected,
            killed=servers.killed,
            stored=stored,
            full_disk=disruptions.full_disk,
            restore=disruptions.restored,
            timings=timings,
            seconds=time.monotonic() - began,
            messages=self._chat.messages,
            interruptions=servers.interruptions,
        )

    async def _set_up(self, stack: AsyncExitStack) -> Servers:
        enter, options = stack.enter_async_context, self._options
        disk = stack.enter_context(open_disk(self._folder, mount=options.mount))
        data_dir, backup = disk.folder / "data", self._folder / "backup"
        storage: Storage = await enter(
            postgres_storage(backup, disk.folder if options.mount else None)
            if options.on_postgres
            else sqlite_storage(backup, data_dir)
        )
        model = await enter(MessagesServer(script=self._model.reply))
        github = await enter(self._github)
        environment = environment_for(github, model, data_dir, storage.database_url) | SETTINGS
        chat = await enter(self._chat.server)
        environment["GROUNDPLAN_NOTIFY"] = f"*={chat.address}"
        unguarded = options.without and ("-m", "bench.chaos.unguarded", options.without)
        nodes = await enter(Nodes(environment, disk.folder, unguarded or GROUNDPLAN))
        self._live += await nodes.start_together(POSTGRES_NODES if options.on_postgres else 1)
        return Servers(nodes, self._live, [], storage, disk)

    async def _time_neighbours(self, storage: Storage) -> list[Timing]:
        options = self._options.scenario.neighbours
        if options is None:
            return []
        _report("Neighbours")
        until_idle = partial(self._until_idle, storage)
        return await Neighbours(
            options, self._github, self._live, self._webhooks.send_now, until_idle
        ).measure()

    async def _rounds(
        self, disruptions: Disruptions, storage: Storage, deliveries: asyncio.TaskGroup
    ) -> None:
        scenario, earlier = self._options.scenario, len(self._webhooks.written)
        issues = open_issues(self._github, scenario.issues)
        numbers = range(earlier, earlier + scenario.commands)
        commands = generate_commands(issues, numbers, self._options.random("orders"))
        self._faults.is_flaky = self._model.is_flaky = True
        rounds, is_moving = len(scenario.rounds), True
        for number, disrupt in enumerate(scenario.rounds):
            start, end = number * len(commands) // rounds, (number + 1) * len(commands) // rounds
            _report(f"Round {number + 1} of {rounds}: {disrupt.__name__}")
            await asyncio.gather(self._write(commands[start:end], deliveries), disrupt(disruptions))
            # A backlog would leave most of the work for after the last kill.
            is_moving = is_moving and await _until_ended(earlier + start - (end - start), storage)

    async def _write(self, batch: list[SentCommand], deliveries: asyncio.TaskGroup) -> None:
        for command in batch:
            await self._webhooks.write_and_send(command, deliveries)
            await asyncio.sleep(ROUND_SECONDS / len(batch))

    async def _until_idle(self, storage: Storage) -> None:
        await _until_ended(len(self._webhooks.written), storage)


def _report(step: str) -> None:
    print(f"{time.strftime('%X')} {step}", file=sys.stderr)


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
