"""A reaction never delays or fails a command."""

from app.jobs.engine import QUICK_JOBS_PER_INSTALLATION

REACTING = ("POST", "*/reactions")


async def test_a_reaction_that_fails_or_hangs_does_not_hold_up_the_command(bot):
    bot.github.faults.hold(*REACTING)
    bot.github.faults.fail(*REACTING, 500, times=None)

    assert (await bot.say("/plan --comment")).status == "done"
    assert bot.github.writes.kinds(reactions=True) == ["comment"]


async def test_reactions_that_hang_hold_up_no_other_command(bot, monkeypatch):
    monkeypatch.setattr("app.publishing.reactions.LONGEST_WAIT_SECONDS", 3600)
    hanging = bot.github.faults.hold(*REACTING, times=None)
    issues = [bot.new_issue() for _ in range(2 * QUICK_JOBS_PER_INSTALLATION + 1)]

    comments = [await bot.send("/plan-help", issue=issue) for issue in issues]
    await bot.github.until(lambda: all(issue.bot_comments for issue in issues), 25)

    hanging.release()
    for comment in comments:
        await bot.reacted(comment, "eyes", "rocket")
        assert comment.reaction_names == ["eyes", "rocket"]


async def test_a_limit_on_reactions_stops_them_and_no_requested_write(deployment):
    bot = await deployment.start(drain_seconds=5)
    limit = bot.github.faults.fail(*REACTING, 429, headers={"Retry-After": "600"})

    await bot.say("/plan-help")
    await limit.reached()
    await bot.say("/plan-help")
    await bot.stop()

    assert bot.github.writes.kinds(reactions=True) == ["comment", "comment"]


async def test_the_operator_can_switch_reactions_off(deployment):
    bot = await deployment.start(reactions=False)

    await bot.say("/plan")
    await bot.stop()

    assert bot.github.writes == []
