"""Real processes on loopback: `groundplan serve`, and a PostgreSQL that may be crashed.

async with Nodes(environment_for(github, model, data_dir), folder) as nodes:
    node = await nodes.start(drain_seconds=5)
    github.webhook_url = node.webhook_url
    await node.kill()
"""

import asyncio
import json
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from tests.support.deployment import clean_environment

ROOT = Path(__file__).parents[2]
GROUNDPLAN = ("-m", "app.cli")
PATIENCE_SECONDS = 120


async def eventually(check, seconds=PATIENCE_SECONDS):
    """Wait for the coroutine function `check` to give something true, and return that."""
    async with asyncio.timeout(seconds):
        while not (result := await check()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return result


class Node:
    def __init__(self, name, process, log_file):
        self.name = name
        self.process = process
        self.log_file = log_file
        self.url = None

    @property
    def webhook_url(self):
        return f"{self.url}/webhook"

    @property
    def output(self):
        return self.log_file.read_text()

    @property
    def log(self):
        return [json.loads(line) for line in self.output.splitlines()]

    async def logged(self, pattern):
        async def found():
            has_ended = self.process.returncode is not None
            match = re.search(pattern, self.output)
            assert match or not has_ended, f"{self.name} has ended:\n{self.output}"
            return match

        return await eventually(found)

    async def listening(self):
        self.url = (await self.logged(r"Listening on (http://[\d.:]+)"))[1]
        return self

    def send(self, number):
        self.process.send_signal(number)

    async def kill(self):
        with suppress(ProcessLookupError):
            self.send(signal.SIGKILL)
        await self.process.wait()


class Nodes:
    """Starts servers, and kills those that are left at the end. With a DATABASE_URL each has an
    empty data folder of its own. Each names itself to the model in the header `x-node`."""

    def __init__(self, environment, folder, program=GROUNDPLAN):
        self.started = []
        self._environment = clean_environment() | environment | {"PYTHONPATH": str(ROOT)}
        self._folder = folder
        self._program = program

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for node in self.started:
            await node.kill()

    async def start(self, **settings):
        return await (await self.spawn(**settings)).listening()

    async def start_together(self, count, **settings):
        spawned = [await self.spawn(**settings) for _ in range(count)]
        return [await node.listening() for node in spawned]

    async def spawn(self, **settings):
        """`daily_dollars=1` stands for GROUNDPLAN_DAILY_DOLLARS=1."""
        name = f"node-{len(self.started) + 1}"
        if self._environment["DATABASE_URL"]:
            settings["data_dir"] = self._folder / name
        own = {f"GROUNDPLAN_{key.upper()}": str(value) for key, value in settings.items()}
        environment = self._environment | own | {"ANTHROPIC_CUSTOM_HEADERS": f"x-node: {name}"}
        command = (sys.executable, *self._program, "serve", "--port", "0")
        log_file = self._folder / f"{name}.log"
        with log_file.open("w") as log:
            process = await asyncio.create_subprocess_exec(
                *command, cwd=self._folder, env=environment, stdin=DEVNULL, stdout=log, stderr=log
            )
        self.started.append(Node(name, process, log_file))
        return self.started[-1]


class Postgres:
    def __init__(self, url, control):
        self.url = url
        self._control = control

    async def crash(self):
        await self._run("stop")

    async def start(self):
        await self._run("start")

    async def _run(self, action):
        process = await asyncio.create_subprocess_exec(self._control, action, stdin=DEVNULL)
        assert await process.wait() == 0, f"PostgreSQL did not {action}."


@asynccontextmanager
async def own_postgres():
    """A server that nobody else uses. It lasts until its standard input is closed."""
    announce = 'echo "$TEST_DATABASE_URL $TEST_DATABASE_CONTROL"; cat'
    process = await asyncio.create_subprocess_exec(
        ROOT / ".ci/postgres", "sh", "-c", announce, stdin=PIPE, stdout=PIPE
    )
    try:
        announced = (await process.stdout.readline()).decode().strip()
        assert announced, "PostgreSQL did not start."
        yield Postgres(*announced.split(" ", 1))
    finally:
        process.stdin.close()
        await process.wait()
