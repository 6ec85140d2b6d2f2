"""Times one installation's commands, in turn with quiet neighbours and with troubled ones."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import Any

from app.sandbox.content import Issue, Repository
from app.sandbox.github import Sandbox
from bench.chaos.observations import Timing
from bench.chaos.workload import MAINTAINER, NOISY, STRANGER, generated_files, open_issue
from tests.support.deployment import FILES, ROLES

TIMED = ("/plan-status", "/plan")
# Far past any delay from a loaded machine, and within the retries of a request that hangs.
STARVED_SECONDS = 45
LONGEST_THROTTLE_SECONDS = 30
# More than one installation's share of a node's slots for admissions and replies.
HANGING_COMMANDS = 5
CROWD = 20


class Trouble(StrEnum):
    HANGING = "hangs"
    THROTTLED = "is throttled"
    HUGE = "fetches a huge repository"
    CROWD = "hangs, with nineteen others"


@dataclass(frozen=True)
class NeighbourOptions:
    troubles: tuple[Trouble, ...]
    turns: int
    pairs: int
    """How often each command is timed in one turn, when quiet and again when disturbed."""
    huge_files: int


class Starved(Exception):
    """A timed command got no answer, so further ones would only wait as long."""


class Neighbours:
    def __init__(
        self,
        options: NeighbourOptions,
        github: Sandbox,
        nodes: list[Any],
        send: Callable[[Issue, str, str, frozenset[str]], Awaitable[None]],
        until_idle: Callable[[], Awaitable[object]],
    ) -> None:
        self._options = options
        self._github = github
        self._faults = github.faults
        self._nodes = nodes
        self._send = send
        self._until_idle = until_idle
        self._quiet = self._add_repository("quiet/client")
        self._noisy = self._add_repository(f"{NOISY}/client")
        self._crowd = [github.add_repository(f"crowd-{n}/client") for n in range(CROWD)]
        self._huge = github.add_repository(f"{NOISY}/huge")
        self._copies = count()
        self._quiet_seconds = 0.0
        """How long the latest quiet timings took together."""

    async def measure(self) -> list[Timing]:
        options = self._options
        timings: list[Timing] = []
        await self._warm_up()
        try:
            for _ in range(options.turns):
                for trouble in options.troubles:
                    began = time.monotonic()
                    await self._time_pairs(timings, trouble, None)
                    self._quiet_seconds = time.monotonic() - began
                    async with self._disturbance(trouble) as is_going_on:
                        await self._time_pairs(timings, trouble, is_going_on)
                    await self._until_idle()
        except Starved:
            await self._until_idle()
        return timings

    async def _warm_up(self) -> None:
        """Any node may take a job, so each is sent several."""
        files = generated_files(self._options.huge_files)
        await asyncio.to_thread(self._github.commit, self._huge, FILES | files)
        for node in self._nodes * 2:
            for repository in (self._quiet, self._noisy):
                await self._command(repository, "/plan", node)
        await self._until_idle()

    async def _time_pairs(
        self, timings: list[Timing], trouble: Trouble, is_going_on: Callable[[], bool] | None
    ) -> None:
        for pair in range(self._options.pairs):
            for kind in TIMED:
                if is_going_on and not is_going_on():
                    return
                seconds = await self._time(kind, self._nodes[pair % len(self._nodes)])
                timings.append(Timing(trouble, kind, bool(is_going_on), seconds))
                if seconds == math.inf:
                    raise Starved

    async def _time(self, kind: str, node: Any) -> float:
        """From writing the comment until GitHub has the answer."""
        began = time.monotonic()
        issue = await self._command(self._quiet, kind, node)
        try:
            await self._github.until(lambda: issue.bot_comments, STARVED_SECONDS)
        except TimeoutError:
            return math.inf
        seconds = time.monotonic() - began
        # The end of its job would otherwise slow the next timed command.
        await asyncio.sleep(0.1)
        return seconds

    def _disturbance(self, trouble: Trouble) -> AbstractAsyncContextManager[Callable[[], bool]]:
        """Yields a function that tells whether the trouble is still going on."""
        return {
            Trouble.HANGING: self._hang,
            Trouble.THROTTLED: self._throttle,
            Trouble.HUGE: self._fetch_huge,
            Trouble.CROWD: self._hang_in_a_crowd,
        }[trouble]()

    @asynccontextmanager
    async def _hang(self) -> AsyncIterator[Callable[[], bool]]:
        """First runs and replies hang, and then the admissions of further commands too."""
        for pattern in (f"/repos/{NOISY}/*/issues/*", f"/repos/{NOISY}/*"):
            self._faults.hold("GET", pattern, times=None)
            await self._keep_busy()
        try:
            yield lambda: True
        finally:
            self._faults.clear()

    @asynccontextmanager
    async def _throttle(self) -> AsyncIterator[Callable[[], bool]]:
        """The limit states its real end, so a slow machine cannot use up a request's tries."""
        held = self._faults.hold("GET", f"/repos/{NOISY}/*/issues/*", times=None)
        await self._keep_busy()
        seconds = min(math.ceil(1.5 * self._quiet_seconds), LONGEST_THROTTLE_SECONDS)
        headers = {"Retry-After": str(seconds)}
        limit = self._faults.fail("*", f"/repos/{NOISY}/*", 429, headers=headers, times=None)
        held.release()
        await self._command(self._noisy, "/plan-status", self._nodes[0])
        await limit.reached(STARVED_SECONDS)
        ends = asyncio.get_running_loop().call_later(seconds, limit.clear).when()
        yield lambda: time.monotonic() < ends

    @asynccontextmanager
    async def _fetch_huge(self) -> AsyncIterator[Callable[[], bool]]:
        """A new repository with the same commit is cold on every node."""
        copy = self._github.add_repository(f"{NOISY}/huge-{next(self._copies)}", roles=ROLES)
        copy.git = self._huge.git
        fetch = self._faults.hold("POST", f"/{copy.full_name}*/git-upload-pack")
        issue = await self._command(copy, "/plan", self._nodes[0])
        await fetch.reached(STARVED_SECONDS)
        fetch.release()
        yield lambda: not issue.bot_comments
        await self._send(issue, MAINTAINER, "/plan-cancel", frozenset())

    @asynccontextmanager
    async def _hang_in_a_crowd(self) -> AsyncIterator[Callable[[], bool]]:
        """A stranger's comments are enough, because each needs a check of its sender's role."""
        held = self._faults.hold("GET", "/repos/crowd-*", times=None)
        self._github.webhook_url = self._nodes[0].webhook_url
        for repository in self._crowd:
            issue = open_issue(self._github, repository)
            for _ in range(HANGING_COMMANDS - 1):
                await self._send(issue, STRANGER, "/plan-status", frozenset())
        await held.reached(STARVED_SECONDS)
        await self._until_requests_stop()
        try:
            yield lambda: True
        finally:
            held.release()

    async def _keep_busy(self) -> None:
        for node in self._nodes:
            for kind in ("/plan", *["/plan-status"] * HANGING_COMMANDS):
                await self._command(self._noisy, kind, node)
        await self._until_requests_stop()

    async def _until_requests_stop(self) -> None:
        """Starting the neighbour's jobs is ordinary load, which `bench.load` measures."""
        seen = 0
        while seen < (seen := len(self._github.requests)):  # noqa: ASYNC110
            await asyncio.sleep(0.3)

    async def _command(self, repository: Repository, kind: str, node: Any) -> Issue:
        issue = open_issue(self._github, repository)
        self._github.webhook_url = node.webhook_url
        await self._send(issue, MAINTAINER, kind, frozenset(["comment"] if kind == "/plan" else []))
        return issue

    def _add_repository(self, name: str) -> Repository:
        return self._github.add_repository(name, FILES, roles=ROLES)
