"""A metered `groundplan serve` process, with the sandbox and a scripted model in this one."""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from app.sandbox.content import Comment, Issue
from app.sandbox.github import Sandbox
from app.store.database import SQLITE_FILE
from bench.limits.heartbeat import GAPS_FILE
from bench.limits.inputs import Input
from bench.limits.meter import Meter
from bench.limits.rules import CAP_CPU_SECONDS, CAP_MEGABYTES, CAP_SECONDS, Measurement
from bench.limits.staging import add_command, add_issue
from tests.support import plans
from tests.support.deployment import POLICY, environment_for
from tests.support.messages_server import MessagesServer, text
from tests.support.processes import Nodes

PROGRAM = ("-m", "bench.limits.heartbeat")
OPINION = json.dumps(
    {"steps": [{"id": "S1", "judgement": "cannot tell", "reason": "Unclear.", "citations": []}]}
)
QUIET_SECONDS = 0.4
QUIET_CPU_SECONDS = 0.035


class PastCap(Exception):
    """The server took more time or memory than any trial may."""


class ScriptedPlanner:
    def __init__(self) -> None:
        self.hangs = False
        """Set for a command that is to be stopped, so that it cannot end by itself first."""

    async def reply(self, request: Any) -> Any:
        while self.hangs:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        is_check = "# Task: the" not in request.text
        return text(OPINION if is_check else plans.clean_answer(request.body))


class MeteredServer:
    def __init__(self, github: Sandbox, model: ScriptedPlanner, meter: Meter, data: Path) -> None:
        self._github = github
        self._model = model
        self._meter = meter
        self._database = data / SQLITE_FILE
        self._idle_megabytes = 0.0

    async def warm_up(self) -> None:
        """The first commands load modules and start workers, whatever their input."""
        for _ in range(2):
            await self.run(Input())

    def reset_memory_baseline(self) -> None:
        self._idle_megabytes = self._meter.samples[-1].megabytes

    async def run(self, given: Input) -> Measurement:
        command = await self._prepare(given)
        return await self._measure(command, await self._send(command))

    async def run_with_deadline(self, given: Input, seconds: float) -> Measurement:
        command = await self._prepare(given, hangs=True)
        policy = f"{given.policy}\nlimits: {{deadline_seconds: {seconds:.2f}}}\n"
        self._github.commit(command.issue.repository, {POLICY: policy})
        await self._send(command)
        return await self._measure(command, await self._wait_into_run(command, seconds))

    async def run_and_cancel(self, given: Input, seconds: float) -> Measurement:
        command = await self._prepare(given, hangs=True)
        await self._send(command)
        stopped = await self._wait_into_run(command, seconds)
        await self._github.comment(command.issue, "maintainer", "/plan-cancel")
        return await self._measure(command, stopped)

    async def _prepare(self, given: Input, *, hangs: bool = False) -> Comment:
        self._model.hangs = False
        issue = add_issue(self._github, given)
        if given.checked:
            await self._say(issue, "/plan --comment")
            self._github.clock.advance(2)  # An approval must come after the plan was posted.
            await self._say(issue, "/approve 1")
            await self._until_quiet()
        self._model.hangs = hangs
        return await add_command(self._github, issue, given)

    async def _say(self, issue: Issue, body: str) -> None:
        comment = await self._github.comment(issue, "maintainer", body)
        verdict = await self._until(lambda: self._stored(comment, "verdict"))
        assert json.loads(verdict)["status"] == "done", verdict

    async def _send(self, command: Comment) -> float:
        sent = time.monotonic()
        await self._github.deliver(command)
        return sent

    async def _wait_into_run(self, command: Comment, seconds: float) -> float:
        await self._until(lambda: self._stored(command, "status") not in ("received", "waiting"))
        await asyncio.sleep(seconds)
        return time.monotonic()

    async def _measure(self, command: Comment, since: float) -> Measurement:
        assert command.delivery
        status, told = "ignored", [command.delivery.attempts[-1].response_body]
        if command.status == 202:
            told.append(await self._until(lambda: self._stored(command, "verdict")))
            status = json.loads(told[-1])["status"]
        seconds = time.monotonic() - since
        await self._until_quiet()  # Work that outlives its command counts too.
        told += (post.body for post in command.issue.bot_comments if post.id > command.id)
        self._github.requests.clear()  # It keeps every response.
        return Measurement(
            status,
            "\n".join(told),
            seconds,
            self._meter.cpu_seconds(since),
            self._meter.peak_megabytes(since) - self._idle_megabytes,
            self._meter.longest_stall(since),
        )

    def _stored(self, command: Comment, column: str) -> Any:
        with closing(sqlite3.connect(self._database)) as database:
            query = f"SELECT {column} FROM commands WHERE id = ?"
            return database.execute(query, [command.id]).fetchone()[0]

    async def _until_quiet(self) -> None:
        await asyncio.sleep(QUIET_SECONDS)
        await self._until(
            lambda: self._meter.cpu_seconds(time.monotonic() - QUIET_SECONDS) < QUIET_CPU_SECONDS
        )

    async def _until(self, condition: Callable[[], Any]) -> Any:
        started = time.monotonic()
        while not (result := condition()):
            if time.monotonic() - started > CAP_SECONDS:
                raise PastCap(f"it was still at work after {CAP_SECONDS} s")
            if self._meter.cpu_seconds(started) > CAP_CPU_SECONDS:
                raise PastCap(f"it took over {CAP_CPU_SECONDS} CPU seconds")
            if self._meter.samples[-1].megabytes > CAP_MEGABYTES:
                raise PastCap(f"it took over {CAP_MEGABYTES} MB")
            await asyncio.sleep(0.05)
        return result


@asynccontextmanager
async def metered_server() -> AsyncIterator[MeteredServer]:
    """The server is killed on exit, which is how a cap ends its work."""
    planner = ScriptedPlanner()
    with TemporaryDirectory(prefix="groundplan-limits-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        async with Sandbox() as github, MessagesServer(script=planner.reply) as model:
            github.rate_limit = 10**9
            environment = environment_for(github, model, folder / "data")
            async with Nodes(environment, folder, PROGRAM) as nodes:
                node = await nodes.start(runs_per_hour=1000, daily_dollars=1000)
                github.webhook_url = node.webhook_url
                meter = Meter(node.process.pid, folder / GAPS_FILE)
                with meter.running():
                    server = MeteredServer(github, planner, meter, folder / "data")
                    try:
                        await server.warm_up()
                        yield server
                    finally:
                        planner.hangs = False
