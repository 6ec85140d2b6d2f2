"""Installations come and go, old records are pruned, and the operator can watch."""

import asyncio
from datetime import timedelta

import aiohttp
import sqlalchemy as sa
from dbos import DBOS

from app.jobs.housekeeping import Housekeeping
from app.store import retention, tables
from app.store.tables import utc_now
from tests.support.deployment import FILES, ROLES


def cached(bot, repository):
    shelves = (bot.folder / "data" / "cache").glob(f"*{repository.id}/**/*")
    try:
        return any(path.is_file() and path.stat().st_size for path in shelves)
    except FileNotFoundError:  # It is being deleted at this moment.
        return True


async def rows(bot, table):
    count = sa.select(sa.func.count()).select_from(table)
    return await bot.database.read(lambda connection: connection.scalar(count))


async def scrape(bot, token):
    headers = {"Authorization": f"Bearer {token}"}
    async with aiohttp.request("GET", f"{bot.server.url}/metrics", headers=headers) as response:
        return response.status, await response.text()


async def test_removal_deletes_the_source_at_once_and_the_plans_after_their_time(bot):
    other = bot.github.add_repository("acme/other", FILES, roles=ROLES)
    await bot.say("/plan --comment")
    await bot.say("/plan", issue=bot.new_issue(repository=other))
    assert cached(bot, bot.repository)

    assert (await bot.github.remove_from_installation(bot.repository)).status == 202
    await bot.github.until(lambda: not cached(bot, bot.repository))
    await Housekeeping(bot.server.services).prune()
    assert cached(bot, other)
    assert await rows(bot, tables.revisions) == 2

    await bot.github.uninstall("acme")
    await bot.github.until(lambda: not cached(bot, other))
    await bot.restart(removed_days=0)
    await Housekeeping(bot.server.services).prune()
    kept = [table for table in tables.metadata.sorted_tables if await rows(bot, table)]
    assert set(kept) <= {tables.nodes}


async def test_a_command_that_is_being_admitted_does_not_undo_a_removal(bot):
    await bot.say("/plan-help")
    admitting = bot.github.faults.hold("GET", "*/commits/*")
    comment = await bot.send("/plan")
    await admitting.reached()

    await bot.github.uninstall("acme")
    admitting.release()

    assert (await bot.ended(comment)).status == "cancelled"
    assert [key for key, _, _ in await bot.database.read(retention.removed_repositories)] == [
        bot.repository.id
    ]


async def test_installing_again_in_time_keeps_the_plans(deployment):
    bot = await deployment.start(removed_days=0)
    await bot.say("/plan")
    await bot.github.uninstall("acme")
    await bot.github.install("acme")

    await Housekeeping(bot.server.services).prune()

    assert (await bot.say("/approve")).status == "done"


async def test_suspension_stops_the_installations_jobs(bot):
    slow = bot.hold_the_model()
    running = await bot.send("/plan --comment")
    await slow.reached.wait()
    queued = await bot.send("/revise --comment use a setting")
    await bot.reacted(queued, "eyes")

    await bot.github.suspend("acme")

    assert [(await bot.ended(each)).status for each in (running, queued)] == ["cancelled"] * 2
    assert (len(bot.model.requests), bot.posts) == (1, [])
    await bot.github.unsuspend("acme")
    assert (await bot.say("/plan")).status == "done"


async def test_the_operator_can_limit_the_app_to_named_organizations(deployment):
    bot = await deployment.start(organizations="Acme, partner")
    outside = bot.new_issue(repository=bot.github.add_repository("other/x", FILES, roles=ROLES))

    assert (await bot.send("/plan-help", issue=outside)).status == 200
    assert bot.github.requests == []
    assert (await bot.say("/plan-help")).status == "done"


async def test_pruning_deletes_old_jobs_and_decisions_but_not_what_approval_needs(bot):
    await bot.say("/plan --comment --label")
    soon = utc_now() + timedelta(minutes=1)
    async with asyncio.timeout(30):
        while await DBOS.list_workflows_async():
            await bot.server.services.engine.prune(soon)

    await bot.database.write(retention.prune_history, soon)

    assert [await rows(bot, table) for table in (tables.commands, tables.model_calls)] == [0, 0]
    await bot.github.edit_comment(bot.issue.bot_comments[0], "Something else.", by="colleague")
    assert (await bot.say("/approve")).code == "posted-text-changed"


async def test_metrics_are_behind_a_token_and_name_no_repository(deployment):
    bot = await deployment.start()
    assert (await scrape(bot, "anything"))[0] == 404
    await bot.restart(metrics_token="let-me-in")
    await bot.say("/plan --comment")
    slow = bot.hold_the_model()
    await bot.send("/plan")
    await slow.reached.wait()

    assert (await scrape(bot, "wrong"))[0] == 401
    _, text = await scrape(bot, "let-me-in")

    lines = (line.rpartition(" ") for line in text.splitlines() if not line.startswith("#"))
    values = {name.removeprefix("groundplan_"): float(value) for name, _, value in lines}
    assert values['queue_depth{status="running"}'] == 1
    assert values['stage_seconds_count{stage="design"}'] == 1
    assert values['writes_total{kind="comment",status="confirmed"}'] == 1
    for name in ("queue_age_seconds", "model_dollars_total", 'model_tokens_total{kind="output"}'):
        assert values[name] > 0
    assert any(name.startswith("github_rate_limit_remaining") for name in values)
    assert "acme" not in text
    assert "maintainer" not in text
