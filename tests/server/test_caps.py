"""The server's caps on spending, checked before each call."""

from tests.support.deployment import FILES, ROLES


async def test_the_daily_cap_stops_an_installation_before_its_next_call(deployment):
    bot = await deployment.start(daily_dollars=0.000001)

    verdicts = [await bot.say("/plan"), await bot.say("/plan", by="colleague")]

    assert [verdict.code for verdict in verdicts] == ["daily-cap", "daily-cap"]
    assert len(bot.model.requests) == 1

    elsewhere = bot.github.add_repository("other/demo", FILES, roles=ROLES)
    await bot.say("/plan", issue=bot.new_issue(repository=elsewhere))
    assert len(bot.model.requests) == 2


async def test_one_person_may_start_only_so_many_runs_an_hour(deployment):
    bot = await deployment.start(runs_per_hour=1)

    assert (await bot.say("/plan")).status == "done"
    await bot.restart()
    assert (await bot.say("/revise use a setting")).code == "rate-limit"
    assert len(bot.model.requests) == 2

    assert (await bot.say("/approve")).status == "done"
    assert (await bot.say("/plan", by="colleague")).status == "done"
