"""Runs functions in child processes, because a process can be killed and a thread cannot.

No library fits. pebble, loky and anyio start workers that import from the current folder, which
may be an untrusted checkout. pebble and anyio leave a cancelled worker's git running. loky cannot
cancel a running call, and one crash fails all of its other calls.
"""

import asyncio
import contextlib
import os
import pickle
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

from app.codesearch.worker_process import (
    LENGTH,
    IndexProgress,
    OnProgress,
    Raised,
    Returned,
    encode_message,
)
from app.errors import Failure

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# -P keeps the current folder, which may be an untrusted checkout, off the import path.
COMMAND = (sys.executable, "-P", "-c", "from app.codesearch.worker_process import *; serve()")
FULL_PRIORITY_SECONDS = 3
LOW_PRIORITY = 10


class WorkerProcess:
    """A child process. It is not bound to an event loop, so any loop may make the next call."""

    def __init__(self) -> None:
        self.has_low_priority = False
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        with theirs:
            self._process = subprocess.Popen(
                COMMAND, stdin=theirs.fileno(), stdout=theirs.fileno(), process_group=0
            )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def run(self, call: bytes, on_progress: OnProgress | None) -> Returned | Raised:
        try:
            await asyncio.get_running_loop().sock_sendall(self._socket, call)
            while isinstance(message := await self._receive(), IndexProgress):
                if on_progress:
                    on_progress(message)
        except (EOFError, ConnectionError):
            raise Failure(
                "worker-stopped",
                "The process that reads the repository stopped; it may have run out of memory.",
            ) from None
        return message

    async def _receive(self) -> IndexProgress | Returned | Raised:
        header = await self._read(LENGTH.size)
        payload = await self._read(*LENGTH.unpack(header))
        return cast(IndexProgress | Returned | Raised, pickle.loads(payload))

    async def _read(self, size: int) -> bytearray:
        data = bytearray(size)
        unfilled = memoryview(data)
        while unfilled:
            count = await asyncio.get_running_loop().sock_recv_into(self._socket, unfilled)
            if not count:
                raise EOFError
            unfilled = unfilled[count:]
        return data

    def lower_priority(self) -> None:
        """Applies to the worker and its git. An unprivileged process can never raise it again."""
        self.has_low_priority = True
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.setpriority(os.PRIO_PGRP, self._process.pid, LOW_PRIORITY)

    async def stop(self) -> None:
        """Kill the worker's whole process group, including any git that it started."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._socket.close()
        while self.alive:  # noqa: ASYNC110
            await asyncio.sleep(0.002)


class WorkerPool:
    """Starts a worker for each concurrent call and keeps some idle. Callers limit concurrency."""

    def __init__(self, idle_limit: int) -> None:
        self._idle: list[WorkerProcess] = []
        self._idle_limit = idle_limit

    async def call(
        self,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        on_progress: OnProgress | None = None,
        yields: bool = False,
    ) -> Result:
        """`function` must be importable by name. Cancelling the call kills its worker.

        A call that `yields` leaves an idle worker to others, and runs at a low priority once it
        has proved to be long.
        """
        call = encode_message((function, arguments))
        worker = await self._take(leave=1 if yields else 0)
        timer = asyncio.get_running_loop().call_later(FULL_PRIORITY_SECONDS, worker.lower_priority)
        if not yields:
            timer.cancel()
        try:
            outcome = await worker.run(call, on_progress)
        except BaseException:
            await worker.stop()
            raise
        finally:
            timer.cancel()
        await self._put_back(worker)
        if isinstance(outcome, Raised):
            raise outcome.error
        return cast(Result, outcome.value)

    async def close(self) -> None:
        """Stop the idle workers now, and each busy one as its call ends."""
        idle, self._idle, self._idle_limit = self._idle, [], 0
        await asyncio.gather(*(worker.stop() for worker in idle))

    async def _take(self, leave: int) -> WorkerProcess:
        """The most recently used worker, after the `leave` that are kept ready for other calls."""
        while len(self._idle) > leave:
            if (worker := self._idle.pop(-1 - leave)).alive:
                return worker
            await worker.stop()
        return WorkerProcess()

    async def _put_back(self, worker: WorkerProcess) -> None:
        if len(self._idle) < self._idle_limit and not worker.has_low_priority:
            self._idle.append(worker)
        else:
            await worker.stop()
