"""Bounded attempts at one reply: a few tries, short waits, one deadline, every token counted."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from app.llm.diagnosis import CUT_SHORT
from app.llm.failures import ModelFailure, Setback
from app.llm.model import Block, ModelReply, Usage

logger = logging.getLogger(__name__)


@dataclass
class Progress:
    """What the attempts at one reply have left behind."""

    spent: list[Usage] = field(default_factory=list)
    paused: list[Block] = field(default_factory=list)
    """The blocks of a turn that the service paused, to be continued."""
    think_less: bool = False
    """Thinking spends the output tokens, so less of it may let a cut-off answer fit."""

    def usage(self) -> Usage:
        return Usage(
            **{kind: sum(getattr(part, kind) for part in self.spent) for kind in Usage.model_fields}
        )


Attempt = Callable[[Progress], Awaitable[ModelReply]]


@dataclass(frozen=True)
class Patience:
    deadline: float
    attempts: int = 3
    longest_wait: float = 60
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep

    async def persist(self, attempt: Attempt, progress: Progress) -> ModelReply:
        try:
            async with asyncio.timeout(self.deadline):
                return await self._repeat(attempt, progress)
        except TimeoutError:
            code = "model-timed-out"
            message = (
                f"The model gave no whole reply within {self.deadline:g} seconds "
                "(GROUNDPLAN_RUN_SECONDS)."
            )
        except ModelFailure as failure:
            code, message = failure.code, failure.message
        raise ModelFailure(code, message, progress.usage())

    async def _repeat(self, attempt: Attempt, progress: Progress) -> ModelReply:
        for tried in range(1, self.attempts):
            try:
                return await attempt(progress)
            except Setback as setback:
                if setback.code == CUT_SHORT:
                    if progress.think_less:
                        raise
                    progress.think_less = True
                await self._wait(setback, tried)
        return await attempt(progress)

    async def _wait(self, setback: Setback, tried: int) -> None:
        seconds = setback.wait
        if seconds is None:
            seconds = 2 ** (tried - 1) * random.uniform(0.75, 1.25)
        if seconds > self.longest_wait:
            raise ModelFailure(setback.code, f"{setback} It asks for a wait of {seconds:.0f} s.")
        logger.warning("%s Trying again in %.0f s.", setback, seconds)
        await self.sleep(seconds)
