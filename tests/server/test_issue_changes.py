"""An issue that is renamed, closed, reopened, transferred or deleted."""

from datetime import timedelta
from itertools import permutations

import pytest

from app.store import issue_states, retention
from app.store.records import IssueKey
from app.store.tables import utc_now


async def facts_of(bot, issue=None):
    issue = issue or bot.issue
    key = IssueKey(repository_id=issue.repository.id, issue=issue.number)
    return await bot.database.read(issue_states.get, key)


async def seen(bot, issue=None):
    facts = await facts_of(bot, issue)
    return facts.title, facts.issue_state


@pytest.mark.parametrize("seconds_apart", [5, 0])
async def test_the_latest_change_counts_in_every_order_of_arrival(bot, seconds_apart):
    github = bot.github
    github.clock.freeze()
    for order in permutations(range(3)):
        issue = bot.new_issue()
        changes = [await github.close(issue, "owner", deliver=False)]
        github.clock.advance(seconds_apart)
        changes.append(await github.edit(issue, "owner", title="New", deliver=False))
        github.clock.advance(seconds_apart)
        changes.append(await github.reopen(issue, "stale[bot]", deliver=False))

        for place in (*order, 0):
            assert await github.deliver(changes[place]) == 202

        assert await seen(bot, issue) == ("New", "open")
    assert bool(github.requests) == (seconds_apart == 0)


async def test_where_github_cannot_settle_a_tie_the_last_to_arrive_counts(bot):
    bot.github.clock.freeze()
    bot.github.faults.fail("GET", "*/issues/1", 502, times=None)
    await bot.github.close(bot.issue, "owner")

    assert (await bot.github.reopen(bot.issue, "owner")).status == 202
    assert (await facts_of(bot)).issue_state == "open"


async def test_an_older_command_undoes_no_change_and_an_older_label_starts_nothing(bot):
    github = bot.github
    bot.set_policy("triggers: {labels: ready}")
    github.clock.freeze()
    label = await github.label(bot.issue, "maintainer", "ready", deliver=False)
    comment = await bot.send("/plan", deliver=False)
    await github.edit(bot.issue, "owner", title="New")
    await github.close(bot.issue, "owner")

    await github.deliver(label)
    assert (await bot.label_ended(label)).code == "issue-not-open"
    assert (await bot.redeliver(comment)).code == "done"
    assert await seen(bot) == ("New", "closed")


async def test_without_the_event_the_next_command_brings_the_change(bot):
    bot.github.app.events.remove("issues")
    await bot.say("/plan-help")
    assert await bot.github.edit(bot.issue, "owner", title="New") is None
    await bot.github.close(bot.issue, "owner")

    await bot.say("/plan-help")

    assert await seen(bot) == ("New", "closed")


@pytest.mark.parametrize("state", ["transferred", "deleted"])
async def test_an_issue_that_is_gone_stops_its_run_keeps_its_plan_and_stays_gone(bot, state):
    github = bot.github
    await bot.say("/plan")
    slow = bot.hold_the_model()
    running = await bot.send("/plan --comment")
    await slow.reached.wait()
    github.clock.advance(5)
    closed = await github.close(bot.issue, "owner", deliver=False)

    if state == "deleted":
        await github.delete(bot.issue, "owner")
    else:
        await github.transfer(bot.issue, "owner", github.add_repository("acme/other", {"a": "b"}))
    await github.deliver(closed)

    assert (await bot.ended(running)).status == "cancelled"
    slow.release()
    facts = await facts_of(bot)
    assert facts.issue_state == state
    assert facts.moved_to == ("acme/other#1" if state == "transferred" else None)
    assert ((await bot.report()).revision, github.writes.kinds()) == (1, [])


async def test_only_titles_and_states_are_kept_and_only_with_a_plan_for_good(bot):
    other = bot.new_issue()
    await bot.say("/plan")
    assert (await bot.github.edit(other, "owner", body="More")).status == 200
    assert await facts_of(bot, other) is None
    await bot.github.close(other, "owner")

    await bot.database.write(retention.prune_history, utc_now() - timedelta(days=1))
    assert await facts_of(bot, other)
    await bot.database.write(retention.prune_history, utc_now() + timedelta(days=1))

    assert await facts_of(bot, other) is None
    assert await facts_of(bot)
