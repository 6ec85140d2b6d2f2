"""What bounds a command's work: the deadline, a cancel, the thread's limits and the job slots."""

import pytest

from app.domain.discussion_limits import MAX_THREAD_CHARACTERS
from app.github import session, threads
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


async def test_a_huge_thread_keeps_its_newest_comments_and_its_members(bot, monkeypatch):
    monkeypatch.setattr(threads, "MOST_COMMENTS_SEARCHED", 5)
    bot.github.add_comment(bot.issue, "owner", "Keep the old signature.")
    for _ in range(MAX_THREAD_CHARACTERS // 60_000 + 3):
        bot.github.add_comment(bot.issue, "stranger", "word " * 12_000)
    bot.github.add_comment(bot.issue, "stranger", "The longest is the newest. " + "word " * 12_000)
    bot.github.clock.advance(120)

    await bot.say("/plan")

    assert "and not read: 4 older comments." in (await bot.report()).markdown
    assert "Keep the old signature." in bot.model.requests[0].text
    assert "The longest is the newest." in bot.model.requests[0].text


async def test_a_page_of_comments_that_is_too_large_is_read_in_smaller_ones(bot, monkeypatch):
    monkeypatch.setattr(session, "LARGEST_RESPONSE_MEGABYTES", 0.3)
    for body in ["The first.", *["+1"] * 99, *['"' * 3000] * 60, "The last."]:
        bot.github.add_comment(bot.issue, "owner", body)
    slow = bot.hold_the_model()

    command = await bot.send("/plan")
    await slow.reached.wait()

    read = (await bot.record(command)).thread.comments
    assert [each.id for each in read] == [each.id for each in bot.issue.comments[:-1]]
    assert any(each.query.get("per_page") == "20" for each in bot.github.requests)
    slow.release()


async def test_a_thread_too_long_to_search_is_named_and_can_still_be_approved(bot, monkeypatch):
    monkeypatch.setattr(threads, "MOST_COMMENTS_SEARCHED", 10)
    for number in range(11):
        bot.github.add_comment(bot.issue, "stranger", f"Remark {number}")
    bot.github.clock.advance(120)
    await bot.say("/plan")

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
