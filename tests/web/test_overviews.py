"""The home page and the usage page."""

from datetime import timedelta

import sqlalchemy as sa

from app.store.tables import issues, model_calls, utc_now
from tests.support.deployment import FILES
from tests.support.pages import open_site


def listed(page):
    return [link.removeprefix("/plans/acme/") for link in page.values("href") if "/plans/" in link]


def add_copies(connection, readinesses):
    """Of the first issue, as numbers 2 and up, each a minute older than the last."""
    first = dict(connection.execute(sa.select(issues)).mappings().one())
    for number, readiness in enumerate(readinesses, 2):
        earlier = utc_now() - timedelta(minutes=number)
        connection.execute(
            issues.insert(),
            first | {"issue": number, "readiness": readiness, "updated_at": earlier},
        )


async def test_home_puts_those_that_wait_first_and_filters_and_pages(site):
    bot = site.bot
    await bot.say("/plan")
    await bot.database.write(add_copies, ["approved", "blocked", *["draft"] * 24])
    other = site.github.add_repository("acme/other", FILES, roles={"owner": "admin"})
    await bot.say("/plan", by="owner", issue=bot.new_issue(repository=other))
    owner, triager = await site.log_in("owner"), await site.log_in("triager")

    first = await owner.get("/")
    assert listed(first) == ["other/1", "demo/1", *(f"demo/{n}" for n in range(4, 27))]
    assert "All plans 28 Needs review 2 Needs clarification 0 Draft 24 Blocked 1" in first.text
    assert listed(await owner.get("/?page=2")) == ["demo/27", "demo/3", "demo/2"]
    assert listed(await owner.get("/?page=99")) == ["demo/27", "demo/3", "demo/2"]
    assert listed(await owner.get("/?repository=ACME/other")) == ["other/1"]
    assert listed(await owner.get("/?repository=acme/demo&readiness=needs-review")) == ["demo/1"]
    assert "/?repository=acme%2Fdemo&page=2" in (
        (await owner.get("/?repository=acme/demo")).values("href")
    )
    assert listed(await triager.get("/?readiness=needs-review")) == ["demo/1"]
    assert "No plan matches" in (await triager.get("/?repository=acme/other")).text
    assert [(await owner.get(f"/?{q}")).status for q in ("page=0", "readiness=%00")] == [400, 400]


async def test_usage_adds_up_by_day_and_repository_what_the_viewer_may_see(deployment):
    async with open_site(deployment, GROUNDPLAN_DAILY_DOLLARS="7") as site:
        bot, owner = site.bot, await site.log_in("owner")
        assert "Each account may spend $7.00 a day" in (await owner.get("/usage")).text
        other = site.github.add_repository("acme/other", FILES, roles={"maintainer": "write"})
        await bot.say("/plan", by="owner")
        await bot.say("/plan", issue=bot.new_issue(repository=other))
        earlier = utc_now() - timedelta(days=3)

        def backdate(connection):
            connection.execute(model_calls.update().values(dollars=1.25))
            call = dict(
                connection.execute(sa.select(model_calls).order_by("id")).mappings().first()
            )
            for key, moment in ((901, earlier), (902, earlier - timedelta(days=40))):
                changes = {"id": key, "command_id": key, "made_at": moment}
                connection.execute(model_calls.insert(), call | changes)

        await bot.database.write(backdate)
        page = await owner.get("/usage")

    for expected in (
        "Spent today $2.50 of $7.00",
        "last hour 1 of 20",
        "$3.75 for 2 runs",
        f"{earlier.date()}: $1.25",
        "Daily cap",
    ):
        assert expected in page.text
    assert "acme/other" not in page.text
