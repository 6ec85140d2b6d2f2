"""What happens to the servers, their database and their disk while commands arrive."""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bench.chaos.chat import FlakyChat
from bench.chaos.disk import Disk
from bench.chaos.faults import FlakyGitHub, FlakyModel, FlakyWebhooks, RecurringEvent
from bench.chaos.observations import Backup, Period, Restore, is_acknowledged, shows_a_run
from bench.chaos.storage import Storage, read_results

ROUND_SECONDS = 3
FULL_DISK_SECONDS = 4


@dataclass
class Servers:
    nodes: Any
    live: list[Any]
    killed: list[str]
    storage: Storage
    disk: Disk
    interruptions: list[float] = field(default_factory=list)

    async def kill(self, node: Any) -> None:
        await node.kill()
        self.killed.append(node.name)
        self.interruptions.append(time.time())


class Disruptions:
    def __init__(
        self,
        servers: Servers,
        github: FlakyGitHub,
        model: FlakyModel,
        webhooks: FlakyWebhooks,
        chat: FlakyChat,
        random: Random,
    ) -> None:
        self.full_disk: Period | None = None
        self.restored: Restore | None = None
        self._servers = servers
        self._storage = servers.storage
        self._github = github
        self._model = model
        self._webhooks = webhooks
        self._chat = chat
        self._random = random
        self._backup: Backup | None = None
        self._kills = 0

    async def kill(self) -> None:
        """Kills in turn just after a plan was paid for, just after a post, and at a random time."""
        design, live = self._model.asked_for_a_design, self._servers.live
        moment = (design, self._github.posted, None)[self._kills % 3]
        self._kills += 1
        names = [node.name for node in live]
        victim = self._random.choice(names)
        if await self._wait_for_moment(moment) and moment is design:
            victim = self._model.calls[-1].node
        place = names.index(victim)
        await self._servers.kill(live[place])
        live[place] = await self._servers.nodes.start()

    async def kill_while_notifying(self) -> None:
        """Kills every node, because the chat cannot tell which one is waiting for its answer."""
        servers = self._servers
        await _next(self._chat.took_a_message, 5 * ROUND_SECONDS)
        await asyncio.gather(*map(servers.kill, servers.live))
        servers.live[:] = await servers.nodes.start_together(len(servers.live))

    async def outage(self) -> None:
        await self._wait_for_moment(self._model.asked_for_a_design)
        began = time.time()
        await self._storage.outage()
        self._servers.interruptions += [began, time.time()]

    async def fill_the_disk(self) -> None:
        await _next(self._model.asked_for_a_design, ROUND_SECONDS / 2)
        began, processes = time.time(), [node.process.pid for node in self._servers.live]
        await self._servers.disk.fill(processes, FULL_DISK_SECONDS)
        self.full_disk = Period(began, time.time())
        await self._storage.restart_if_down()

    async def back_up_and_kill(self) -> None:
        await _next(self._model.asked_for_a_design, ROUND_SECONDS / 2)
        acknowledged = set(filter(is_acknowledged, self._webhooks.written))
        self._backup = Backup(acknowledged, await self._storage.database.read(read_results))
        await self._storage.back_up()
        await self.kill()

    async def restore(self) -> None:
        """Kills every node, puts the backup in place, and delivers again what it may lack."""
        assert self._backup
        servers, webhooks = self._servers, self._webhooks
        await self._wait_for_moment(self._github.posted)
        await asyncio.gather(*map(servers.kill, servers.live))
        discarded = await self._storage.database.read(read_results)
        await self._storage.restore()
        shown = set(filter(shows_a_run, webhooks.written))
        self.restored = Restore(time.time(), self._backup, discarded, shown)
        servers.live[:] = await servers.nodes.start_together(len(servers.live))
        for command in [each for each in webhooks.written if each not in self._backup.acknowledged]:
            await webhooks.deliver_until_acknowledged(command)

    async def _wait_for_moment(self, moment: RecurringEvent | None) -> bool:
        """Waits a random time, and then for `moment`. False if that did not happen."""
        await asyncio.sleep(self._random.uniform(0.3, 1.3) * ROUND_SECONDS)
        return moment is None or await _next(moment, 2 * ROUND_SECONDS)


async def _next(moment: RecurringEvent, seconds: float) -> bool:
    try:
        await asyncio.wait_for(moment.next(), seconds)
    except TimeoutError:
        return False
    return True
