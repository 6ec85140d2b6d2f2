"""python -m bench.pages [--plans N] [--repositories N] [--requests N] [--database-url URL]"""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from app.sandbox.github import Sandbox
from app.store.opening import open_database
from app.web.access_control import RECHECK_SECONDS
from bench.pages.stock import fill
from tests.support.deployment import ROLES, Deployment
from tests.support.messages_server import MessagesServer
from tests.support.pages import open_site
from tests.support.sample_plan import ISSUE, ordinary_design, ordinary_plan

TARGET_MS = 150
TARGETED = ("home", "plan")


def main(
    plans: Annotated[int, typer.Option(min=100)] = 10_000,
    repositories: Annotated[int, typer.Option(min=2)] = 50,
    requests: Annotated[int, typer.Option(min=2, max=200, help="For each row.")] = 60,
    database_url: Annotated[str | None, typer.Option(help="An empty PostgreSQL database.")] = None,
) -> None:
    """Time the pages over HTTP. Exits 1 if a home or plan page's p95 is above 150 ms."""
    with TemporaryDirectory() as folder:
        p95 = asyncio.run(_run(Path(folder), plans, repositories, requests, database_url))
    if missed := [name for name, ms in p95.items() if name.startswith(TARGETED) and ms > TARGET_MS]:
        raise SystemExit(f"Above {TARGET_MS} ms: {'; '.join(missed)}")


async def _run(
    folder: Path, plans: int, repositories: int, requests: int, database_url: str | None
) -> dict[str, float]:
    async with Sandbox() as github, MessagesServer() as model:
        deployment = Deployment(github, model, folder, database_url)
        names = await _stock(deployment, plans, repositories)
        async with open_site(deployment) as site:
            gc.freeze()  # As `groundplan serve` does once it has started.
            return await _measure(site, names, plans, requests)


async def _measure(site: Any, names: list[str], plans: int, requests: int) -> dict[str, float]:
    browser, chance = await site.log_in("triager"), random.Random(0)

    def any_plan() -> str:
        index = chance.randrange(plans)
        return f"/plans/{names[index % len(names)]}/{index + 2}"

    rows: dict[str, Callable[[], str]] = {
        "home": lambda: "/",
        "home, last page": lambda: f"/?page={plans}",
        "home, filtered": lambda: f"/?repository={chance.choice(names)}",
        "plan": any_plan,
        "history": lambda: f"{any_plan()}/history",
        "usage": lambda: "/usage",
    }
    for index, name in enumerate(names):
        await _milliseconds(browser, f"/plans/{name}/{index + 2}")
    print(f"{'page':<34}{'median ms':>10}{'p95 ms':>10}{'CPU ms':>10}")
    p95 = {}
    for name, path in rows.items():
        await _milliseconds(browser, path())
        p95[name] = _told(name, [await _milliseconds(browser, path()) for _ in range(requests)])
    for name in TARGETED:
        times = []
        for _ in range(min(requests, 40)):
            await site.pass_time(RECHECK_SECONDS + 5)
            times.append(await _milliseconds(browser, rows[name]()))
        p95[f"{name}, access checked again"] = _told(f"{name}, access checked again", times)
    return p95


async def _stock(bot: Any, plans: int, repositories: int) -> list[str]:
    await bot.start()
    bot.github.edit_issue(bot.issue, body=ISSUE)
    bot.model_says(ordinary_plan(), ordinary_design())
    await bot.say("/plan")
    storage = bot.server.services.settings.server
    await bot.stop()
    more = (bot.github.add_repository(f"acme/r{n}", roles=ROLES) for n in range(1, repositories))
    every = [bot.repository, *more]
    async with open_database(storage) as database:
        await database.write(fill, [repository.id for repository in every], plans)
    return [repository.full_name for repository in every]


async def _milliseconds(browser: Any, path: str) -> tuple[float, float]:
    """On the wall clock, and of this process's CPU, which the client and the sandbox share."""
    wall, cpu = time.perf_counter(), time.process_time()
    async with browser.session.get(browser.url + path, allow_redirects=False) as response:
        await response.read()
    if response.status != 200:
        raise SystemExit(f"{path} answered {response.status}.")
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def _told(name: str, times: list[tuple[float, float]]) -> float:
    walls, cpus = zip(*times, strict=True)
    p95: float = statistics.quantiles(walls, n=20, method="inclusive")[-1]
    median, cpu = statistics.median(walls), statistics.median(cpus)
    print(f"{name:<34}{median:>10.0f}{p95:>10.0f}{cpu:>10.0f}", flush=True)
    return p95


typer.run(main)
