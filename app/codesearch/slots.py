"""A limit on concurrent work that no single account can use up."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Slots:
    def __init__(self, *, per_account: int, accounts: int) -> None:
        """`accounts` is how many accounts can use their whole share at once."""
        self._per_account = per_account
        self._total = asyncio.Semaphore(per_account * accounts)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, account: str) -> AsyncIterator[None]:
        share = self._shares.setdefault(account, asyncio.Semaphore(self._per_account))
        async with share, self._total:
            yield
