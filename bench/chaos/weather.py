"""GitHub and the model on a bad day, each keeping count of what it did."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from aiohttp import web

from app.sandbox.faults import Dropped, Faults, Proceed
from bench.chaos.workload import SUGGESTED_LABEL, order_number_in
from tests.support import messages_server, plans
from tests.support.deployment import SOURCE, clean_reply
from tests.support.triage import is_triage, triage_answer

FAILING_WRITES = 0.15
FAILING_READS = 0.02
# Whatever the dice say, so that even the smallest run has posts whose answer is lost.
FIRST_POSTS_UNANSWERED = 3
BROKEN_STREAMS = 0.05
OVERLOADS = 0.03
# The design of every such order breaks until the server gives up, once.
DOOMED_EVERY = 25
TRIES_AT_A_REPLY = 3
STAGES = ("triage", "plan", "design")


class Moment:
    """Something that happens again and again, and whose next time can be waited for."""

    def __init__(self) -> None:
        self._happened = asyncio.Event()

    def mark(self) -> None:
        self._happened.set()

    async def next(self) -> None:
        self._happened.clear()
        await self._happened.wait()


class FlakyGitHub(Faults):
    def __init__(self, random: Random) -> None:
        super().__init__()
        self.struck: Counter[str] = Counter()
        self.posted = Moment()
        self._posts = 0
        self._random = random

    async def around(self, method: str, path: str, proceed: Proceed) -> web.Response:
        if not path.startswith(("/repos/", "/app/")):
            return await proceed()
        is_write = method != "GET" and path.startswith("/repos/")
        is_post = is_write and path.endswith("/comments")
        self._posts += is_post
        if is_post and self._posts <= FIRST_POSTS_UNANSWERED:
            await proceed()
            return self._failure("after a write")
        if self._random.random() >= (FAILING_WRITES if is_write else FAILING_READS):
            response = await proceed()
            if is_post:
                self.posted.mark()
                await asyncio.sleep(0.05)  # The answer is on its way: a bad time to die.
            return response
        if is_write and self._random.random() < 0.5:
            await proceed()
            return self._failure("after a write")
        return self._failure("before a write" if is_write else "on a read")

    def _failure(self, when: str) -> web.Response:
        self.struck[when] += 1
        status = self._random.choice((500, 502, 503, 429, None))
        if status is None:
            raise Dropped
        headers = {"Retry-After": "1"} if status == 429 else {}
        return web.json_response({"message": "A bad day."}, status=status, headers=headers)


@dataclass
class Call:
    order: int
    stage: int
    turn: int
    node: str
    asked_at: float
    is_whole: bool
    uses_a_try: bool
    """A broken stream does. An overload is waited out, however often it comes."""


class FlakyModel:
    """The script of a `MessagesServer`."""

    def __init__(self, random: Random) -> None:
        self.calls: list[Call] = []
        self.asked_for_a_design = Moment()
        self._random = random
        self._broken: Counter[int] = Counter()

    async def reply(self, request: Any) -> object:
        order = order_number_in(request.text)
        stage = "triage" if is_triage(request) else plans.stage_of(request.body)
        breaks = self._breaks(order, stage)
        self._broken[order] += breaks
        turn, node = len(request.body["messages"]), request.headers["x-node"]
        is_overloaded = not breaks and self._random.random() < OVERLOADS
        is_whole = not (breaks or is_overloaded)
        now = time.time()
        self.calls.append(Call(order, STAGES.index(stage), turn, node, now, is_whole, breaks))
        if stage == "design":
            self.asked_for_a_design.mark()
        await asyncio.sleep(self._random.uniform(0.05, 0.5))
        if breaks:
            ways = (messages_server.broken_stream(), messages_server.closed_early())
            return self._random.choice(ways)
        if is_overloaded:
            return messages_server.error_event()
        if stage == "triage":
            return triage_answer(labels=[SUGGESTED_LABEL], files=[SOURCE])
        return clean_reply(request)

    def _breaks(self, order: int, stage: str) -> bool:
        is_doomed = stage == "design" and order % DOOMED_EVERY == 0
        if is_doomed and self._broken[order] < TRIES_AT_A_REPLY:
            return True
        return self._random.random() < BROKEN_STREAMS
