"""/plan-split S1+S2 S3: one issue for each group, and none for the other steps."""

from tests.server.test_split import ERROR, LIMIT, LOG, OPENING, approve, opened, titles
from tests.support.deployment import SOURCE
from tests.support.plans import step

DOCUMENT = step(4, "Document the limit", files=[SOURCE], depends_on=["S3"])


def blockers(bot):
    return {issue.number: [each.number for each in issue.blocked_by] for issue in opened(bot)}


async def test_groups_are_made_once_and_later_splits_and_revisions_build_on_them(bot):
    await approve(bot, LIMIT, ERROR, LOG, DOCUMENT)

    command = await bot.send("/plan-split s4, s2 + S1 --comment")
    await bot.ended(command)

    assert "Created #2 for `S1+S2` and #3 for `S4`." in bot.posts[0]
    assert "Not named, and given no issue: `S3`." in bot.posts[0]
    assert titles(bot) == ["Add the retry limit; Raise on the last attempt", "Document the limit"]
    assert "### `S2` Raise on the last attempt\n" in opened(bot)[0].body
    assert "Steps `S1` and `S2` of the approved plan for #1" in opened(bot)[0].body
    assert blockers(bot) == {2: [], 3: [2]}, "S4 waits for S1 and S2 through S3"
    assert "- #2" in opened(bot)[1].body
    assert LOG["title"] not in "".join([*bot.posts, *(issue.body for issue in opened(bot))])

    writes = bot.github.writes.summary()
    await bot.redeliver(command)
    assert "Kept #2 for `S1+S2` and #3" in (await bot.say("/plan-split 1 S1+S2 S4")).reason
    for groups, taken in {
        "S2+S3": "`S1+S2` already has #2.",
        "S3+S4": "`S4` already has #3.",
    }.items():
        refused = await bot.say(f"/plan-split {groups}")
        assert (refused.status, refused.code) == ("refused", "step-has-issue")
        assert taken in refused.reason
    assert (await bot.say("/plan-split S1 S3")).code == "step-has-issue"
    assert bot.github.writes.summary() == writes

    assert "Created #4 for `S3`. Kept #2 for `S1+S2`" in (await bot.say("/plan-split")).reason
    assert blockers(bot) == {2: [], 3: [2, 4], 4: [2]}

    await approve(bot, LIMIT, LOG | {"depends_on": ["S1"]}, DOCUMENT, command="/revise drop S2")
    revised = (await bot.say("/plan-split S1")).reason
    assert "although one of its steps has left the plan: #2." in revised
    assert "left untouched" not in revised
    assert len(opened(bot)) == 3


async def test_cycles_and_unknown_steps_are_refused_by_name(bot):
    await approve(bot, LIMIT, ERROR, LOG, DOCUMENT)

    cycle = await bot.say("/plan-split S1+S3 S2 S4")
    assert (cycle.status, cycle.code) == ("refused", "groups-form-cycle")
    assert cycle.reason.startswith("`S1+S3` and `S2` would form a cycle")
    assert "`S1+S4` and `S2` would" in (await bot.say("/plan-split S1+S4 S2")).reason
    assert "has no step `S7`. It has `S1`," in (await bot.say("/plan-split S1+S7")).reason
    assert "`/plan-split 1 S1+S2 S3`" in (await bot.say("/plan-split 1+2 3")).reason
    assert bot.github.writes.kinds() == []

    assert (await bot.say("/plan-split S1+S3")).status == "done"
    assert (await bot.say("/plan-split")).code == "groups-form-cycle"
    assert "Created #3 for `S4`" in (await bot.say("/plan-split S4")).reason
    assert blockers(bot) == {2: [], 3: [2]}


async def test_a_group_is_opened_after_its_blockers_and_once_although_the_server_stops(bot):
    await approve(bot, LIMIT, ERROR | {"depends_on": []}, LOG)
    unanswered = bot.github.faults.hold(*OPENING, skip=1, after=True)
    command = await bot.send("/plan-split S1+S3 S2")
    await unanswered.reached()

    await bot.restart()

    assert "Created #2 for `S2` and #3 for `S1+S3`." in (await bot.ended(command)).reason
    assert blockers(bot) == {2: [], 3: [2]}
    assert "- #2" in opened(bot)[1].body


async def test_a_group_that_github_never_confirmed_is_found_before_other_groups_are_made(bot):
    await approve(bot, LIMIT, ERROR, LOG)
    bot.github.faults.fail(*OPENING, 502, after=True)
    bot.github.faults.fail("GET", "/repos/*/issues", 403, skip=1, times=None)
    assert (await bot.say("/plan-split S1+S2")).status == "failed"
    bot.github.faults.clear()

    assert "`S1+S2` already has #2." in (await bot.say("/plan-split S2+S3")).reason
    assert "Created #3 for `S3`. Kept #2 for `S1+S2`" in (await bot.say("/plan-split")).reason
    assert len(opened(bot)) == 2
