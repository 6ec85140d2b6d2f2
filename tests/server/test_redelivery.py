"""A delivery that comes twice, or late."""

import asyncio

import pytest

from tests.support.messages_server import http_error


async def test_one_delivery_twice_at_once_and_after_a_restart_runs_once(bot):
    comment = await bot.send("/plan --comment", deliver=False)

    await asyncio.gather(*(bot.github.deliver(comment) for _ in range(3)))
    await bot.ended(comment)
    await bot.restart()
    await bot.redeliver(comment)

    assert {attempt.status_code for attempt in comment.delivery.attempts} == {202}
    assert (await bot.record(comment)).attempt == 1
    assert len(bot.model.requests) == 2
    assert bot.github.writes.kinds() == ["comment"]


async def test_a_failed_command_runs_again_and_a_finished_one_does_not(bot):
    bot.model_says(http_error(400))
    comment = await bot.send("/plan")
    assert (await bot.ended(comment)).status == "failed"
    await bot.reacted(comment, "eyes", "confused")

    assert (await bot.redeliver(comment)).status == "done"
    await bot.reacted(comment, "eyes", "rocket")
    await bot.redeliver(comment)

    assert len(bot.model.requests) == 3
    assert (await bot.report()).revision == 1


async def test_where_only_the_post_failed_only_the_post_is_done_again(bot):
    outage = bot.github.faults.fail("POST", "*/issues/*/comments", 500, times=None)
    comment = await bot.send("/plan --comment --label")
    assert (await bot.ended(comment)).code == "write-failed"
    outage.clear()

    assert (await bot.redeliver(comment)).status == "done"

    assert len(bot.model.requests) == 2
    assert bot.github.writes.kinds() == ["label.create", "label.add", "comment"]


async def test_a_failed_write_is_dropped_once_a_newer_command_has_changed_the_plan(bot):
    outage = bot.github.faults.fail("POST", "*/issues/*/labels", 500, times=None)
    comment = await bot.send("/plan --comment --label")
    await bot.ended(comment)
    outage.clear()
    await bot.say("/approve --label")

    assert (await bot.redeliver(comment)).code == "overtaken"
    assert bot.issue.label_names == ["plan: approved"]
    assert len(bot.posts) == 1


async def test_a_refusal_is_final(bot):
    comment = await bot.send("/approve --comment")
    assert (await bot.ended(comment)).code == "no-plan"
    await bot.say("/plan")

    assert (await bot.redeliver(comment)).code == "no-plan"
    assert bot.github.writes.kinds() == ["comment"]


async def test_a_command_keeps_its_place_while_its_role_cannot_be_checked(bot):
    await bot.say("/plan")
    outage = bot.github.faults.fail("GET", "*/maintainer/permission", 503, times=40)
    await bot.send("/block unsafe")

    assert (await bot.say("/approve", by="colleague")).code == "not-in-this-state"
    assert outage.hits == 40


async def test_after_a_long_outage_it_fails_shows_in_the_status_and_can_be_redelivered(bot):
    outage = bot.github.faults.fail("GET", "*/permission", 503, times=None)
    comment = await bot.send("/plan --comment")
    assert (await bot.ended(comment)).code == "github-unavailable"
    assert bot.github.writes == []
    outage.clear()

    await bot.say("/plan-status")
    assert f"#issuecomment-{comment.id})" in bot.posts[0].partition("**Not run:**")[2]
    assert (await bot.redeliver(comment)).status == "done"


@pytest.mark.parametrize("delay", ["ten minutes", "a restart"])
async def test_a_late_command_whose_comment_was_deleted_is_refused(bot, delay):
    comment = await bot.send("/plan --comment", deliver=False)
    await bot.github.delete_comment(comment)
    if delay == "a restart":
        await bot.restart()
    else:
        bot.github.clock.advance(600)

    assert (await bot.redeliver(comment)).code == "comment-deleted"
    assert (bot.github.writes, bot.model.requests) == ([], [])


@pytest.mark.parametrize(
    ("body", "sender", "code"),
    [
        ("/plan --misspelt", "maintainer", "malformed-command"),
        ("/approve", "triager", "not-permitted"),
    ],
)
async def test_a_command_that_could_never_run_is_told_why_however_late(bot, body, sender, code):
    bot.set_policy("roles:\n  plan-status: triage\n")
    late = await bot.send(body, by=sender, deliver=False)
    await bot.say("/plan")

    assert (await bot.redeliver(late)).code == code


async def test_a_late_command_is_refused_after_a_newer_one_changed_the_plan(bot):
    late = await bot.send("/plan the old way", deliver=False)
    await bot.say("/plan the new way")

    assert (await bot.redeliver(late)).code == "overtaken"
    assert (await bot.report()).revision == 1
