"""What bounds a command's work: the deadline, a cancel, the thread's limits and the job slots."""

import pytest

from app.github import threads
from app.jobs.engine import QUICK_JOBS_PER_INSTALLATION
from tests.support.deployment import FILES, ROLES

BEFORE_THE_MODEL = [("POST", "*/git-upload-pack"), ("GET", "*/issues/1/comments")]


@pytest.mark.parametrize("request_", BEFORE_THE_MODEL)
async def test_a_cancel_and_the_deadline_end_work_that_hangs(bot, request_):
    bot.github.clock.advance(2)
    hanging = bot.github.faults.hold(*request_, times=None)
    comment = await bot.send("/plan")
    await hanging.reached()

    await bot.say("/plan-cancel")
    assert (await bot.ended(comment)).status == "cancelled"

    bot.set_policy("limits:\n  deadline_seconds: 1\n")
    assert (await bot.say("/plan")).code == "deadline"
    assert bot.model.requests == []


async def test_the_longest_comments_of_a_huge_thread_are_left_out_and_named(bot):
    for _ in range(threads.MOST_CHARACTERS_KEPT // 60_000 + 3):
        bot.github.add_comment(bot.issue, "stranger", "word " * 12_000)
    bot.github.add_comment(bot.issue, "owner", "Keep the old signature.")

    await bot.say("/plan")

    assert "longest comments were not read: 3." in (await bot.report()).markdown
    assert "Keep the old signature." in bot.model.requests[0].text


async def test_a_thread_past_its_limit_is_named_and_can_still_be_approved(bot, monkeypatch):
    monkeypatch.setattr(threads, "MOST_COMMENTS_READ", 10)
    for number in range(11):
        bot.github.add_comment(bot.issue, "stranger", f"Remark {number}")
    bot.github.clock.advance(120)

    await bot.say("/plan")
    assert "past the limit of 10 comments" in (await bot.report()).markdown

    refusal = await bot.say("/approve 1")
    assert (refusal.code, "Reply `/publish 1`" in refusal.reason) == ("thread-too-long", True)
    await bot.say("/publish 1")
    assert (await bot.say("/approve 1")).status == "done"


async def test_hanging_jobs_leave_slots_for_another_installation(deployment):
    bot = await deployment.start(runs_at_once=2)
    posting = bot.github.faults.hold("POST", "/repos/acme/*/comments", times=None)
    for body in ["/plan --comment"] * 3 + ["/plan-status"] * 2 * QUICK_JOBS_PER_INSTALLATION:
        await bot.send(body, issue=bot.new_issue())
    await bot.github.until(lambda: posting.hits > QUICK_JOBS_PER_INSTALLATION, 90)
    elsewhere = bot.new_issue(
        repository=bot.github.add_repository("other/demo", FILES, roles=ROLES)
    )

    for body in ("/plan-status", "/plan --comment"):
        assert (await bot.say(body, issue=elsewhere)).status == "done"
    assert len(bot.model.requests) == 4


async def test_twenty_hanging_installations_leave_room_for_another(bot):
    checking = bot.github.faults.hold("GET", "/repos/stuck-*/permission", times=None)
    for number in range(20):
        issue = bot.new_issue(repository=bot.github.add_repository(f"stuck-{number}/demo"))
        for _ in range(QUICK_JOBS_PER_INSTALLATION):
            await bot.send("/plan-status", by=f"stranger-{number}", issue=issue)
    await bot.github.until(lambda: checking.hits >= 20 * QUICK_JOBS_PER_INSTALLATION, 90)

    assert (await bot.say("/plan-status")).status == "done"


async def test_stored_jobs_of_an_owner_who_is_no_longer_served_are_refused(bot):
    labelling = bot.github.faults.hold("GET", "/repos/*/labels/*")
    decided = await bot.send("/plan --comment --label", issue=bot.new_issue())
    await labelling.reached()
    slow = bot.hold_the_model()
    running, waiting = await bot.send("/plan --comment"), await bot.send("/publish")
    await slow.reached.wait()

    await bot.restart(organizations="other")

    for comment in (decided, running, waiting):
        verdict = await bot.ended(comment)
        assert (verdict.status, verdict.code) == ("refused", "owner-not-served")
    assert (len(bot.model.requests), bot.github.writes.kinds()) == (3, [])
