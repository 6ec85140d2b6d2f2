"""One function for each figure. Each starts a server of its own."""

import asyncio
import sys
from collections.abc import Iterator
from functools import partial
from itertools import repeat, takewhile
from pathlib import Path
from statistics import median
from typing import Any

from bench.load import probot
from bench.load.client import Answers, delivery, send_all
from bench.load.rig import Rig, rig

Figures = dict[str, Any]

CONNECTIONS = 32
CHATTER = "Thanks, that looks right to me. I will try it and/or report back tomorrow."
CHATTER_REQUESTS = 30_000
TURNS = 10
COMMANDS = 4_000
QUICK = "/plan-help"
PLANS_IN_FLIGHT = 50
SLOW_MODEL_SECONDS = 20


async def no_command(_large: Path) -> Figures:
    async with rig() as server, probot.probot(server.github, server.folder) as probot_url:
        payload = await server.payload(server.new_issue(), CHATTER)
        signed = partial(delivery, payload, server.github.webhook_secret)
        targets = {
            "groundplan": (server.url, signed(), Answers()),
            "probot": (probot_url, signed(probot.PATH), Answers()),
        }
        for url, request, _ in targets.values():  # To warm up.
            await send_all(url, repeat(request, CHATTER_REQUESTS // 5), CONNECTIONS)
        for _turn in range(TURNS):  # So that a machine whose speed drifts favours neither.
            for url, request, answers in targets.values():
                some = repeat(request, CHATTER_REQUESTS // TURNS)
                answers.add(await send_all(url, some, CONNECTIONS))
        return {
            name: answers.summary() | {"request_bytes": len(request)}
            for name, (_, request, answers) in targets.items()
        }


async def commands(_large: Path) -> Figures:
    """The jobs are live: the server works on these commands while it takes more."""
    async with rig() as server:
        await server.plan()
        answers = await send_all(server.url, await _commands(server, COMMANDS), CONNECTIONS)
        return answers.summary() | {"stored": sum(server.statuses().values()) - 1}


async def while_indexing(large: Path) -> Figures:
    async with rig(large) as server:
        payload = await server.payload(server.new_issue(), CHATTER)
        request = delivery(payload, server.github.webhook_secret)
        stored = await _commands(server, 2_000)
        planning = asyncio.create_task(server.plan())

        def meanwhile(requests: Iterator[bytes]) -> Iterator[bytes]:
            return takewhile(lambda _: not planning.done(), requests)

        chatter, commanded = await asyncio.gather(
            send_all(server.url, meanwhile(repeat(request, 100_000)), 2, pause=0.01),
            send_all(server.url, meanwhile(stored), 1, pause=0.2),
        )
        await planning
        return {"no_command": chatter.summary(), "commands": commanded.summary()}


async def one_plan(large: Path) -> Figures:
    async with rig(large) as server:
        cold = await server.plan()
        # The scripted plans all change one file, so each overlaps with every earlier one.
        with_one_overlap = await _requests_of_a_plan(server)
        warm = [await server.plan() for _ in range(7)]
        return {
            "cold_seconds": round(cold, 2),
            "warm_median_seconds": round(median(warm), 2),
            "warm_slowest_seconds": round(max(warm), 2),
            "github_requests_with_one_overlap": with_one_overlap,
            "github_requests_with_nine_overlaps": await _requests_of_a_plan(server),
        }


async def _requests_of_a_plan(server: Rig) -> int:
    await asyncio.sleep(1)
    server.github.requests.clear()
    await server.plan()
    await asyncio.sleep(1)  # For the last reaction.
    return len(server.github.requests)


async def plans_in_flight(large: Path) -> Figures:
    async with rig(large, SLOW_MODEL_SECONDS) as server:
        await server.plan()
        alone = await server.plan()
        together = asyncio.gather(*(server.plan() for _ in range(PLANS_IN_FLIGHT)))
        peak = 0.0
        while not together.done():
            peak = max(peak, server.megabytes())
            await asyncio.sleep(0.25)
        slowest = max(await together)
        return {
            "one_seconds": round(alone, 1),
            "all_seconds": round(slowest, 1),
            "ratio": round(slowest / alone, 2),
            "peak_megabytes": round(peak),
        }


async def memory(_large: Path) -> Figures:
    """10,000 commands, one in twenty a posted plan, with the memory after every thousand."""
    async with rig() as server:
        await server.plan()  # A sender who is not yet known may have only 50 commands waiting.
        after = []
        for _ in range(10):
            answers = await send_all(server.url, await _commands(server, 1_000, plans=True), 4)
            assert answers.statuses == {202: 1_000}, answers.statuses
            await server.drained()
            after.append(round(server.megabytes()))
            print(f"{after[-1]} MB after {len(after)},000 commands", file=sys.stderr, flush=True)
            server.github.requests.clear()
        return {"megabytes": after, "ended": server.statuses()}


async def _commands(server: Rig, count: int, plans: bool = False) -> Iterator[bytes]:
    """Over a hundred issues. Each is admitted, run, stored and reacted to."""
    issues = [server.new_issue() for _ in range(100)]
    bodies = ("/plan --comment" if plans and n < count // 20 else QUICK for n in range(count))
    payloads = [await server.payload(issues[n % 100], body) for n, body in enumerate(bodies)]
    return iter([delivery(payload, server.github.webhook_secret) for payload in payloads])


TRIALS = {
    trial.__name__: trial
    for trial in (no_command, commands, while_indexing, one_plan, plans_in_flight, memory)
}
