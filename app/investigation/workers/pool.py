"""Runs functions in child processes, which can be killed where threads cannot."""

import asyncio
import contextlib
import os
import pickle
import signal
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

from app.errors import Failure
from app.investigation.workers.channel import LENGTH, OnProgress, Progress, Raised, Returned, framed

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# -P keeps the current folder, which may be a stranger's checkout, off the import path.
COMMAND = (sys.executable, "-P", "-c", "from app.investigation.workers.process import *; serve()")


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._calls = cast(asyncio.StreamWriter, process.stdin)
        self._replies = cast(asyncio.StreamReader, process.stdout)

    @classmethod
    async def start(cls) -> "Worker":
        pipe = asyncio.subprocess.PIPE
        return cls(
            await asyncio.create_subprocess_exec(
                *COMMAND, stdin=pipe, stdout=pipe, start_new_session=True
            )
        )

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def ask(self, call: bytes, on_progress: OnProgress | None) -> Returned | Raised:
        try:
            self._calls.write(call)
            while isinstance(message := await self._receive(), Progress):
                if on_progress:
                    on_progress(message)
        except (asyncio.IncompleteReadError, ConnectionError):
            raise Failure(
                "worker-stopped",
                "The process that reads the repository stopped; it may have run out of memory.",
            ) from None
        return message

    async def _receive(self) -> Progress | Returned | Raised:
        header = await self._replies.readexactly(LENGTH.size)
        payload = await self._replies.readexactly(*LENGTH.unpack(header))
        return cast(Progress | Returned | Raised, pickle.loads(payload))

    async def stop(self) -> None:
        """Kill its whole process group, so that git goes too."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._calls.close()
        await self._replies.read()
        await self._process.wait()


class WorkerPool:
    """Starts workers as calls overlap, and keeps a few warm. Callers bound the overlap."""

    def __init__(self, idle_limit: int) -> None:
        self._idle: list[Worker] = []
        self._idle_limit = idle_limit

    async def call(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        on_progress: OnProgress | None = None,
    ) -> Result:
        """`function` must be importable by name. Cancelling the call kills its worker."""
        call = framed((function, arguments))
        worker = await self._take()
        try:
            outcome = await worker.ask(call, on_progress)
        except BaseException:
            await worker.stop()
            raise
        await self._put_back(worker)
        if isinstance(outcome, Raised):
            raise outcome.error
        return cast(Result, outcome.value)

    async def close(self) -> None:
        """Stop the idle workers now, and each busy one as its call ends."""
        idle, self._idle, self._idle_limit = self._idle, [], 0
        await asyncio.gather(*(worker.stop() for worker in idle))

    async def _take(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            await worker.stop()
        return await Worker.start()

    async def _put_back(self, worker: Worker) -> None:
        if len(self._idle) < self._idle_limit:
            self._idle.append(worker)
        else:
            await worker.stop()
