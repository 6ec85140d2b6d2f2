"""An unreliable GitHub API, model and webhook sender."""

import asyncio
import re
import time
from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

import tenacity
from aiohttp import web

from app.sandbox.content import Issue
from app.sandbox.github import Sandbox
from app.sandbox.server import Dropped, Faults, Proceed
from bench.chaos.labels import add_label, wait_for_own_second
from bench.chaos.workload import ADDED_LINE, LABEL, SUGGESTED_LABEL, SentCommand, command_number_in
from tests.support import messages_server, plans
from tests.support.deployment import SOURCE, clean_reply
from tests.support.triage import is_triage, triage_answer

ACKNOWLEDGED = 202
LATE_DELIVERIES = 0.15
REPEATED_DELIVERIES = 0.25
FAILING_WRITES = 0.15
FAILING_READS = 0.02
# These always lose their response, so that even the smallest run has such posts.
FIRST_POSTS_UNANSWERED = 3
BROKEN_STREAMS = 0.05
OVERLOADS = 0.03
# For every 25th command, the design's stream breaks until the server has given up once.
FAILING_DESIGN_EVERY = 25
TRIES_AT_A_REPLY = 3
NEW_APPROACH_EVERY = 2
"""These revisions go on to a plan and a design. The others end with their edits."""
TASKS = ("triage", "edit", "plan", "design", "check", "answer")
CHECK_ANSWER = {
    "steps": [
        {
            "id": "S1",
            "judgement": "done",
            "reason": "The loop has a bound.",
            "citations": [{"path": SOURCE, "line": ADDED_LINE}],
        }
    ]
}


class RecurringEvent:
    """A recurring event whose next occurrence can be awaited."""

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
        self.is_flaky = False
        self.injected: Counter[str] = Counter()
        self.posted = RecurringEvent()
        self._posts = 0
        self._random = random

    async def around(self, method: str, path: str, proceed: Proceed) -> web.Response:
        if not (self.is_flaky and path.startswith(("/repos/", "/app/"))):
            return await super().around(method, path, proceed)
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
                await asyncio.sleep(0.05)  # Leave time to kill the node before the response.
            return response
        if is_write and self._random.random() < 0.5:
            await proceed()
            return self._failure("after a write")
        return self._failure("before a write" if is_write else "on a read")

    def _failure(self, when: str) -> web.Response:
        self.injected[when] += 1
        status = self._random.choice((500, 502, 503, 429, None))
        if status is None:
            raise Dropped
        headers = {"Retry-After": "1"} if status == 429 else {}
        return web.json_response({"message": "An injected fault."}, status=status, headers=headers)


@dataclass
class Call:
    command: int
    task: int
    turn: int
    node: str
    asked_at: float
    is_whole: bool
    uses_a_try: bool
    """A broken stream does. An overload is waited out, however often it comes."""
    revisions_shown: tuple[int, ...] = ()
    """Those that the evidence has, or that an earlier answer in it was made from."""


class FlakyModel:
    """The script of a `MessagesServer`."""

    def __init__(self, random: Random) -> None:
        self.is_flaky = False
        """Until this is set, every reply is complete and comes at once."""
        self.calls: list[Call] = []
        self.asked_for_a_design = RecurringEvent()
        self._random = random
        self._broken: Counter[int] = Counter()

    async def reply(self, request: Any) -> object:
        task = _task_of(request)
        command = command_number_in(request.text, task)
        breaks = self.is_flaky and self._breaks(command, task)
        self._broken[command] += breaks
        turn, node = len(request.body["messages"]), request.headers["x-node"]
        is_overloaded = self.is_flaky and not breaks and self._random.random() < OVERLOADS
        is_whole = not (breaks or is_overloaded)
        now = time.time()
        shown = tuple(map(int, re.findall(r' revision="(\d+)"', request.text)))
        self.calls.append(
            Call(command, TASKS.index(task), turn, node, now, is_whole, breaks, shown)
        )
        if task == "design":
            self.asked_for_a_design.mark()
        if self.is_flaky:
            await asyncio.sleep(self._random.uniform(0.05, 0.5))
        if breaks:
            ways = (messages_server.broken_stream(), messages_server.closed_early())
            return self._random.choice(ways)
        if is_overloaded:
            return messages_server.error_event()
        if task == "triage":
            return triage_answer(labels=[SUGGESTED_LABEL], files=[SOURCE])
        if task == "edit" and _changes_approach(command):
            return messages_server.text(plans.NEW_APPROACH)
        return CHECK_ANSWER if task == "check" else clean_reply(request)

    def _breaks(self, command: int, task: str) -> bool:
        must_fail = task == "design" and command % FAILING_DESIGN_EVERY == 0
        if must_fail and self._broken[command] < TRIES_AT_A_REPLY:
            return True
        return self._random.random() < BROKEN_STREAMS


def _changes_approach(command: int) -> bool:
    return command % NEW_APPROACH_EVERY == 0 or command % FAILING_DESIGN_EVERY == 0


def _task_of(request: Any) -> str:
    if is_triage(request):
        return "triage"
    is_check = list(request.schema["properties"]) == list(CHECK_ANSWER)
    return "check" if is_check else str(plans.stage_of(request.body))


class FlakyWebhooks:
    """Delivers webhooks late, out of order, more than once, and to any node."""

    def __init__(self, github: Sandbox, nodes: list[Any], random: Random) -> None:
        self.written: list[SentCommand] = []
        self._github = github
        self._nodes = nodes
        self._random = random

    async def send_now(self, issue: Issue, sender: str, kind: str, options: frozenset[str]) -> None:
        """With no delay and no repeat, to the sandbox's current webhook URL if that takes it."""
        await self._write(command := SentCommand(len(self.written), issue, sender, kind, options))
        if await self._send(command) != ACKNOWLEDGED:
            await self.deliver_until_acknowledged(command)

    async def write_and_send(self, command: SentCommand, deliveries: asyncio.TaskGroup) -> None:
        random = self._random
        await self._write(command)
        delays = [random.uniform(0, 3) if random.random() < LATE_DELIVERIES else 0]
        if random.random() < REPEATED_DELIVERIES:
            delays.append(random.choice((delays[0], random.uniform(0, 20))))
        for delay in delays:
            deliveries.create_task(self._deliver(command, delay))

    async def _write(self, command: SentCommand) -> None:
        await wait_for_own_second(self._github, command, self.written)
        if command.kind == LABEL:
            command.comment = await add_label(self._github, command)
        else:
            command.comment = await self._github.comment(
                command.issue, command.sender, command.body, deliver=False
            )
        self.written.append(command)

    async def _send(self, command: SentCommand) -> int:
        assert command.comment.delivery
        return await self._github.deliver(command.comment.delivery)

    async def _deliver(self, command: SentCommand, delay: float) -> None:
        await asyncio.sleep(delay)
        await self.deliver_until_acknowledged(command)

    @tenacity.retry(
        retry=tenacity.retry_if_result(lambda status: status != ACKNOWLEDGED),
        wait=tenacity.wait_fixed(1),
    )
    async def deliver_until_acknowledged(self, command: SentCommand) -> int:
        """Repeats a failed delivery, as the server's catch-up would have GitHub do."""
        self._github.webhook_url = self._random.choice(self._nodes).webhook_url
        return await self._send(command)
