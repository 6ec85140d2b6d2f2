"""`/usage`: runs and spend by day and repository, against the operator's caps."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from aiohttp import web

from app.store import ledger
from app.store.ledger import DailySpend
from app.store.tables import utc_now
from app.web.pages.chart import Chart, chart_of
from app.web.pages.request import PageRequest

DAYS = 30
COLOURS = 6
"""The repositories that spent least share the last colour."""


@dataclass(frozen=True)
class Total:
    runs: int
    dollars: float

    @classmethod
    def of(cls, rows: Iterable[DailySpend]) -> "Total":
        listed = list(rows)
        return cls(sum(row.runs for row in listed), sum(row.dollars for row in listed))


@dataclass(frozen=True)
class InstallationUsage:
    """The usage of those repositories of one installation that the viewer may see."""

    name: str
    total: Total
    today: Total
    repositories: list[tuple[str, int, Total]]
    """The name, colour and total of each."""
    rows: list[DailySpend]
    spend: Chart
    runs: Chart


async def show(page: PageRequest) -> web.Response:
    database, settings, now = page.services.database, page.services.settings.server, utc_now()
    days = [now.date() - timedelta(days=back) for back in reversed(range(DAYS))]
    visible = await page.access_control.repositories(page.viewer)
    names = {each.repository.id: each.repository.full_name for each in visible}
    installations = {each.repository.id: each.installation_id for each in visible}
    by_installation = defaultdict(list)
    for row in await database.read(ledger.spend_by_day, names.keys(), _start_of(days[0])):
        by_installation[installations[row.repository_id]].append(row)
    accounts = [
        _installation_usage(rows, names, days, settings.daily_dollars)
        for rows in by_installation.values()
    ]
    login = page.viewer.person.login
    return await page.respond(
        "usage",
        accounts=sorted(accounts, key=lambda account: account.name.lower()),
        names=names,
        days=days,
        daily_dollars=settings.daily_dollars,
        runs_per_hour=settings.runs_per_hour,
        own_runs=len(await database.read(ledger.runs_by, login, now - timedelta(hours=1))),
    )


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _installation_usage(
    rows: Sequence[DailySpend], names: Mapping[int, str], days: Sequence[date], cap: float
) -> InstallationUsage:
    by_repository = defaultdict(list)
    for row in rows:
        by_repository[row.repository_id].append(row)
    totals = {key: Total.of(own) for key, own in by_repository.items()}
    ranked = sorted(totals, key=lambda key: (-totals[key].dollars, -totals[key].runs, names[key]))
    colours = {key: min(rank, COLOURS - 1) for rank, key in enumerate(ranked)}
    return InstallationUsage(
        name=names[ranked[0]].partition("/")[0],
        total=Total.of(rows),
        today=Total.of(row for row in rows if row.day == days[-1]),
        repositories=[(names[key], colours[key], totals[key]) for key in ranked],
        rows=sorted(rows, key=lambda row: (days[-1] - row.day, names[row.repository_id])),
        spend=chart_of(days, ((r.day, colours[r.repository_id], r.dollars) for r in rows), cap),
        runs=chart_of(days, ((r.day, colours[r.repository_id], r.runs) for r in rows)),
    )
