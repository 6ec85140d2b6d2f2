"""Nothing is lost or done twice when GitHub throttles, fails, renames or locks."""

import shutil

import pytest

from tests.support.deployment import FILES, ROLES

POSTING = ("POST", "*/issues/*/comments")


def posts_tried(bot):
    return [r for r in bot.github.requests if r.method == "POST" and r.path.endswith("/comments")]


@pytest.mark.parametrize("status", [403, 429])
async def test_retry_after_is_obeyed_and_only_the_post_is_retried(bot, status):
    limit = bot.github.faults.fail(*POSTING, status, headers={"Retry-After": "1"})
    comment = await bot.send("/plan --comment")
    await limit.reached()
    assert (await bot.report()).revision == 1

    assert (await bot.ended(comment)).status == "done"

    refused, accepted = posts_tried(bot)
    assert accepted.at - refused.at >= 1
    assert bot.github.writes.kinds() == ["comment"]
    assert len(bot.model.requests) == 2


async def test_an_exhausted_primary_limit_is_waited_out(bot):
    reset = bot.github.clock.second() + 2
    headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(reset)}
    bot.github.faults.fail(*POSTING, 403, headers=headers)

    assert (await bot.say("/plan-help")).status == "done"
    assert posts_tried(bot)[-1].at >= reset


async def test_a_rate_limit_that_is_too_long_fails_the_write(bot):
    bot.github.faults.fail(*POSTING, 429, headers={"Retry-After": "86400"})

    verdict = await bot.say("/plan-help")

    assert verdict.status == "failed"
    assert "rate limit" in verdict.reason


async def test_a_post_that_was_answered_502_is_found_among_150_comments(bot):
    slow = bot.hold_the_model()
    comment = await bot.send("/plan --comment")
    await slow.reached.wait()
    for number in range(128):
        bot.github.add_comment(bot.issue, "reporter", f"Remark {number}")
    bot.github.faults.fail(*POSTING, 502, after=True)
    looking = bot.github.faults.hold("GET", "*/issues/*/comments")
    slow.release()
    await looking.reached()
    for number in range(20):
        bot.github.add_comment(bot.issue, "reporter", f"Later remark {number}")
    looking.release()

    assert (await bot.ended(comment)).status == "done"
    assert (len(bot.issue.comments), len(posts_tried(bot))) == (150, 1)
    assert bot.issue.comments[129].user.type == "Bot"
    assert (await bot.say("/approve")).status == "done"


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("answer", ["dropped", 520, 429, "garbled"])
async def test_a_failed_post_appears_once_whether_or_not_it_took_effect(bot, answer, after):
    faults = bot.github.faults
    if answer == "dropped":
        faults.drop(*POSTING, after=after)
    elif answer == "garbled":
        faults.fail(*POSTING, 201, body="<html>A proxy", after=after)
    else:
        faults.fail(*POSTING, answer, headers={"Retry-After": "0"}, after=after)

    assert (await bot.say("/plan-help")).status == "done"
    assert bot.github.writes.kinds() == ["comment"]


async def test_a_copy_of_the_marker_by_someone_else_is_not_taken_for_our_post(bot):
    bot.github.faults.fail(*POSTING, 502)
    bot.github.clock.advance(1)  # Not late, or the first look would come before the first try.
    looking = bot.github.faults.hold("GET", "*/issues/*/comments")
    comment = await bot.send("/plan-help")
    await looking.reached()
    bot.github.add_comment(bot.issue, "reporter", f"<!-- groundplan {comment.id}.1.1 -->\nFake")
    looking.release()

    await bot.ended(comment)

    assert bot.posts[0].startswith(f"<!-- groundplan {comment.id}.1.1 -->")


@pytest.mark.parametrize("mishap", ["locked", "deleted", "archived"])
async def test_a_post_that_can_never_succeed_is_tried_once_and_the_revision_kept(bot, mishap):
    slow = bot.hold_the_model()
    comment = await bot.send("/plan --comment")
    await slow.reached.wait()
    setattr(bot.repository if mishap == "archived" else bot.issue, mishap, True)
    slow.release()

    verdict = await bot.ended(comment)

    assert (verdict.status, verdict.code) == ("failed", "write-failed")
    assert "Could not post the comment" in verdict.reason
    assert len(posts_tried(bot)) == 1
    assert (await bot.report()).revision == 1


async def test_a_renamed_repository_keeps_its_plan_and_a_redirected_post_is_sent_on(bot):
    slow = bot.hold_the_model()
    comment = await bot.send("/plan --comment")
    await slow.reached.wait()
    bot.github.rename(bot.repository, "renamed")
    slow.release()
    await bot.ended(comment)

    assert [request.status for request in posts_tried(bot)] == [301, 201]
    await bot.say("/approve")
    report = await bot.report()
    assert (report.repository, report.approval.revision) == ("acme/renamed", 1)


@pytest.mark.parametrize("headers", [{}, {"Location": "http://127.0.0.1:1/elsewhere"}])
async def test_a_redirect_that_cannot_be_followed_is_no_success(bot, headers):
    bot.github.faults.fail(*POSTING, 301, headers=headers)

    assert (await bot.say("/plan-help")).code == "write-failed"
    assert bot.posts == []


async def test_writes_are_paced_within_an_installation_also_after_a_limit(deployment):
    bot = await deployment.start(write_interval=0.5, reactions=False)
    await bot.say("/plan-help")
    bot.github.requests.clear()
    limit = bot.github.faults.fail(*POSTING, 429, headers={"Retry-After": "3"})
    comments = [await bot.send("/plan-help", issue=bot.new_issue()) for _ in range(4)]
    await limit.reached()

    for comment in comments:
        await bot.ended(comment)

    # Some intervals after the limit has ended. A slow machine only makes it later.
    assert bot.github.writes[-1].at - posts_tried(bot)[0].at >= 3 + 2 * 0.5


async def test_a_post_is_found_where_it_begins_a_new_page(bot):
    bot.github.faults.fail(*POSTING, 502)
    bot.github.faults.fail(*POSTING, 502, after=True)
    for number in range(99):
        bot.github.add_comment(bot.issue, "reporter", f"Remark {number}")

    assert (await bot.say("/plan-help")).status == "done"
    assert (len(bot.issue.comments), len(bot.posts)) == (101, 1)


async def test_a_throttled_or_busy_installation_holds_up_no_other(deployment):
    bot = await deployment.start(runs_at_once=3, installation_runs_at_once=2)
    limit = bot.github.faults.fail(
        "POST", "/repos/acme/*/comments", 429, headers={"Retry-After": "900"}
    )
    crowd = [await bot.send("/plan --comment", issue=bot.new_issue()) for _ in range(8)]
    await limit.reached()
    elsewhere = bot.github.add_repository("other/demo", FILES, roles=ROLES)

    verdict = await bot.say("/plan --comment", issue=bot.new_issue(repository=elsewhere))

    assert verdict.status == "done"
    assert sum([(await bot.record(comment)).verdict is None for comment in crowd]) >= 6


async def test_a_warm_plan_asks_little_of_github_and_asks_conditionally(bot):
    await bot.reacted(await bot.send("/plan --comment"), "eyes", "rocket")
    bot.github.requests.clear()
    bot.github.clock.advance(1)  # A command from the second of the server's start counts as late.

    await bot.reacted(await bot.send("/plan --comment"), "eyes", "rocket")

    assert len(bot.github.requests) <= 12
    assert 304 in {request.status for request in bot.github.requests}


async def test_a_cache_that_is_damaged_or_gone_rebuilds_itself(bot):
    await bot.say("/plan")
    cache = bot.folder / "data" / "cache"

    for file in [path for path in cache.glob("*/**/*") if path.is_file()]:
        file.unlink()
        file.write_bytes(b"damaged")
    assert (await bot.say("/plan")).status == "done"
    shutil.rmtree(cache)
    assert (await bot.say("/plan")).status == "done"

    assert all("retries never stop" in asked.text for asked in bot.model.requests)
