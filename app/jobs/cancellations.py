"""Stops this node's runs once they are cancelled, whichever node got the `/plan-cancel`."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from app.store import commands
from app.store.database import Database

T = TypeVar("T")


class Cancellations:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._running: dict[int, asyncio.Task[Any]] = {}

    async def run_unless_cancelled(self, command_id: int, work: Coroutine[Any, Any, T]) -> T | None:
        task = asyncio.create_task(work)
        self._running[command_id] = task
        try:
            return await task
        except asyncio.CancelledError:
            waiter = asyncio.current_task()
            if waiter and waiter.cancelling():  # The server is shutting down.
                raise
            return None
        finally:
            del self._running[command_id]

    async def check(self) -> None:
        if not self._running:
            return
        for command_id in await self._database.read(commands.cancelled_among, list(self._running)):
            if (task := self._running.get(command_id)) and not task.cancelling():
                task.cancel()
