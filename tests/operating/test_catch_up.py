"""An outage from end to end, and the bounds on asking for what was missed."""

from itertools import count
from types import SimpleNamespace

import pytest

from app.config.server_settings import CatchUpSettings
from app.github.api import connect
from app.github.app import GitHubApp
from app.jobs.catch_up import CatchUp
from app.sandbox.accounts import signing_key
from tests.support.operator import redelivered

MINUTE, HOUR = 60, 3600


@pytest.fixture
async def new_node(deployment):
    """A catch-up that remembers nothing, as after a restart. No server listens."""
    github = deployment.github
    async with connect(github.api_url) as connection:
        app = GitHubApp(connection, github.app_id, signing_key(), write_interval=0)
        yield lambda **settings: CatchUp(SimpleNamespace(github=app), CatchUpSettings(**settings))


async def test_after_an_outage_the_server_catches_up_by_itself(bot):
    github, second, third = bot.github, bot.new_issue(), bot.new_issue()
    await bot.stop()
    too_old = await bot.send("/plan-help")
    github.clock.advance(25 * HOUR)
    planned = await bot.send("/plan --comment")
    blocked = await bot.send("/block Wait for the release")
    deleted = await bot.send("/plan --comment", issue=second)
    await github.delete_comment(deleted)
    overtaken = await bot.send("/plan the old way", issue=third)
    github.clock.advance(HOUR)

    looking = github.faults.hold("GET", "/app/hook/deliveries")
    await bot.start(catch_up_seconds=3600)
    await looking.reached()
    await bot.say("/plan the new way", issue=third)
    looking.release()
    missed = (planned, blocked, deleted, overtaken)
    await github.until(lambda: all(comment.status == 202 for comment in missed))

    codes = [(await bot.ended(comment)).code for comment in missed]
    assert codes == ["done", "done", "comment-deleted", "overtaken"]
    assert redelivered(github) == [comment.delivery.guid for comment in missed]
    assert github.writes.kinds() == ["comment"]
    assert (await bot.report()).readiness == "blocked"
    assert (await bot.report(third)).revision == 1
    assert await bot.record(too_old) is None


async def test_it_scans_again_at_intervals_after_a_failed_scan(deployment):
    github = deployment.github
    refusal = github.faults.fail("GET", "/app/hook/deliveries", 403)
    await deployment.start(catch_up_seconds=0.2)
    await refusal.reached()

    comment = await deployment.send("/plan-help", deliver=False)
    github.webhook_url, url = None, github.webhook_url
    await github.deliver(comment)
    github.webhook_url = url

    await deployment.reacted(comment, "eyes", "rocket")
    assert redelivered(github) == [comment.delivery.guid]


async def test_the_comment_that_was_written_first_goes_first_where_ids_fall(deployment, new_node):
    deployment.github.next_id = count(2_000_000_000, -1).__next__
    planned = await deployment.send("/plan")
    deployment.github.clock.advance(2)
    await deployment.send("/publish")

    await new_node().once()

    assert redelivered(deployment.github) == [planned.delivery.guid]


async def test_an_issues_comments_arrive_in_order_after_a_failed_redelivery(deployment, new_node):
    planned = await deployment.send("/plan")
    await new_node().once()
    published = await deployment.send("/publish")

    await deployment.start(catch_up_seconds=3600)
    await deployment.github.until(lambda: published.status == 202)

    assert [(await deployment.ended(each)).code for each in (planned, published)] == ["done"] * 2


@pytest.mark.parametrize("can_read_issues", [True, False])
async def test_a_comment_waits_for_earlier_ones_until_their_tries_run_out(
    deployment, new_node, can_read_issues
):
    github, node = deployment.github, new_node(tries=2)
    first = await deployment.send("/plan", deliver=False)
    second = await deployment.send("/publish", deliver=False)
    for comment in (second, first) if can_read_issues else (first, second):
        await github.deliver(comment)
    elsewhere = await deployment.send("/plan", issue=deployment.new_issue())
    if not can_read_issues:
        github.faults.fail("GET", "/app/hook/deliveries/*", 403, times=None)

    def tries():
        return [len(each.delivery.attempts) - 1 for each in (first, second, elsewhere)]

    for _ in range(2):
        await node.once()
        assert tries() == [1, 0, int(can_read_issues)]
    github.clock.advance(6 * MINUTE)
    for _ in range(2):
        await node.once()
    assert tries()[:2] == [2, 1]


async def test_nothing_is_sent_while_earlier_comments_could_not_be_listed(deployment, new_node):
    github, node = deployment.github, new_node()
    planned = await deployment.send("/plan")
    for _ in range(100):
        await github.deliver(github.webhooks.prepare("ping", {}))
    await deployment.send("/publish")
    github.faults.fail("GET", "/app/hook/deliveries", 403, skip=1)

    await node.once()
    await node.once()

    assert redelivered(github) == [planned.delivery.guid]


async def test_tries_are_spaced_and_bounded_across_restarts(deployment, new_node):
    await deployment.send("/plan")
    tries = []

    for minutes in (0, 4, 2, 19, 2, 600):
        deployment.github.clock.advance(minutes * MINUTE)
        await new_node(tries=3).once()
        tries.append(len(redelivered(deployment.github)))

    assert tries == [1, 1, 2, 2, 3, 3]


async def test_a_redelivery_does_not_make_an_old_comment_young(deployment, new_node):
    comment, node = await deployment.send("/plan"), new_node(hours=2)
    deployment.github.clock.advance(1.5 * HOUR)
    await node.once()
    deployment.github.clock.advance(HOUR)

    await node.once()
    await new_node(hours=2).once()

    assert redelivered(deployment.github) == [comment.delivery.guid]


async def test_a_request_that_leaves_no_attempt_is_not_made_for_ever(deployment, new_node):
    await deployment.send("/plan")
    deployment.github.faults.fail("POST", "*/attempts", 422, times=None)
    node = new_node(tries=2)

    for _ in range(4):
        await node.once()

    assert len(redelivered(deployment.github)) == 2


async def test_of_other_events_only_changes_that_undo_no_later_one_are_asked_for(
    deployment, new_node
):
    github = deployment.github
    other = github.add_repository("acme/other", {"a": "b"})
    await github.edit_comment(await deployment.send("Hello", deliver=False), "/plan")
    await github.deliver(github.webhooks.prepare("ping", {}))
    removals = [await github.remove_from_installation(r) for r in (deployment.repository, other)]
    await github.suspend("acme")
    resumed = await github.unsuspend("acme")

    await new_node().once()

    assert redelivered(github) == [each.guid for each in (*removals, resumed)]


async def test_an_addition_supersedes_only_a_removal_of_the_same_repository(deployment, new_node):
    github = deployment.github
    other = github.add_repository("acme/other", {"a": "b"})
    await github.remove_from_installation(other)
    await github.install("acme")
    for_good = await github.remove_from_installation(deployment.repository)
    del github.repositories[deployment.repository.id]
    github.add_repository("acme/new", {"a": "b"}, installed=False)
    await github.install("acme")
    changes = [e for e in github.webhooks.deliveries if e.event == "installation_repositories"]

    await new_node().once()

    assert [each.payload["action"] for each in changes] == ["removed", "added", "removed", "added"]
    assert changes[2] is for_good
    assert redelivered(github) == [each.guid for each in changes[1:]]


async def test_a_change_that_cannot_be_read_does_not_hold_up_the_rest(deployment, new_node):
    github = deployment.github
    await github.remove_from_installation(github.add_repository("acme/other", {"a": "b"}))
    await github.install("acme")
    missed = await deployment.send("/plan")
    github.faults.fail("GET", "/app/hook/deliveries/*", 403, times=None)

    await new_node().once()

    assert redelivered(github)[1:] == [missed.delivery.guid]


async def test_one_refusal_does_not_hold_up_the_rest(deployment, new_node):
    refused, other = await deployment.send("/plan"), await deployment.send("/plan")
    deployment.github.faults.fail("POST", "*/attempts", 422)

    await new_node().once()

    assert (len(refused.delivery.attempts), len(other.delivery.attempts)) == (1, 2)


async def test_a_later_scan_reads_only_what_is_new(deployment, new_node):
    github, node = deployment.github, new_node()
    for _ in range(150):
        await github.deliver(github.webhooks.prepare("ping", {}))
        github.clock.advance(10)
    await node.once()
    assert "cursor" in github.requests[-1].query
    github.requests.clear()

    await node.once()

    # Pages are counted, not requests: one that times out on a busy machine is rightly repeated.
    assert {request.query.get("cursor") for request in github.requests} == {None}


async def test_an_interval_of_zero_turns_it_off(deployment, new_node):
    await new_node(seconds=0).run()

    assert deployment.github.requests == []
