"""Real servers that share one PostgreSQL, and nothing else."""

import asyncio
import os
import signal

import pytest

from tests.support.deployment import FILES, ROLES

pytestmark = [
    pytest.mark.skipif("TEST_DATABASE_URL" not in os.environ, reason="Run under .ci/postgres."),
    pytest.mark.timeout(400),
]


async def test_nodes_that_start_together_share_order_cancellation_and_budgets(site):
    nodes = await site.nodes.start_together(3, runs_per_hour=2)
    assert [line for node in nodes for line in node.log if line["level"] != "info"] == []

    slow = site.hold_the_model()
    bodies = ("/plan --comment", "/revise --comment use a setting", "/block --comment not yet")
    line = [await site.at(node).send(body) for node, body in zip(nodes, bodies, strict=True)]
    await slow.reached.wait()
    for node in nodes:
        await site.at(node).github.deliver(line[0])
    await site.say("/plan-status")
    assert len(site.calls) == 1
    slow.release()
    reasons = [(await site.ended(comment)).reason for comment in line]
    assert reasons == [
        "Stored revision 1, `needs-review`.",
        "Stored revision 2, `needs-review`.",
        "Recorded `/block`: revision 2 is `blocked`.",
    ]
    assert (len(site.calls), len(site.posts)) == (3, 4)

    for node in nodes:
        assert (await site.at(node).say("/plan")).code == "rate-limit"

    slow = site.hold_the_model()
    running = await site.send("/plan --comment", by="colleague")
    await slow.reached.wait()
    (runner,) = (node for node in nodes if node.name == site.calls[-1][0])
    # Paused, it cannot be the one that handles the cancellation.
    runner.send(signal.SIGSTOP)
    await site.at(next(node for node in nodes if node is not runner)).say("/plan-cancel")
    runner.send(signal.SIGCONT)
    assert (await site.ended(running)).status == "cancelled"
    assert (len(site.calls), len(site.posts)) == (4, 4)


async def test_a_dead_nodes_work_is_finished_by_a_node_with_an_empty_cache(site):
    first = await site.start_node(takeover_seconds=3)
    design = site.hold_the_design()
    planning = await site.send("/plan --comment")
    await design.reached.wait()
    queued = await site.send("/block --label not yet")

    await first.kill()
    await site.start_node(takeover_seconds=3)

    assert [(await site.ended(each)).status for each in (planning, queued)] == ["done", "done"]
    assert site.calls == [("node-1", "plan"), ("node-1", "design"), ("node-2", "design")]
    assert len(site.posts) == 1
    assert site.issue.label_names == ["plan: blocked"]


async def test_a_paused_node_that_wakes_after_a_takeover_neither_posts_nor_pays(site):
    settings = {"takeover_seconds": 3, "reactions": False}
    sleeper = await site.start_node(**settings)
    repository = site.github.add_repository("acme/other", FILES, roles=ROLES)
    other = site.new_issue(repository=repository)
    plan = site.hold_the_model()
    planning = await site.send("/plan --comment", issue=other)
    await plan.reached.wait()
    design = site.hold_the_design()
    posting = await site.send("/plan --comment")
    await design.reached.wait()
    # The last request before a node's first post is for a token that can write.
    token = site.github.faults.hold("POST", "*/access_tokens")
    design.release()
    await token.reached(90)

    sleeper.send(signal.SIGSTOP)
    token.release()
    plan.release()
    successors_design = site.hold_the_design()
    await site.start_node(**settings)
    assert (await site.ended(posting)).status == "done"
    await successors_design.reached.wait()

    # It wakes to one job that is finished and one that is not.
    sleeper.send(signal.SIGCONT)
    await sleeper.logged(r"(?s)no longer owned.*no longer owned")
    successors_design.release()

    assert (await site.ended(planning)).status == "done"
    assert (len(site.posts), len(other.bot_comments)) == (1, 1)
    assert [stage for node, stage in site.calls if node == "node-1"] == ["plan", "plan", "design"]


async def test_a_reservation_holds_back_another_node_until_its_own_node_dies(site):
    """The waiting run has the survivor's only place, so the dead node's job cannot resume."""
    settings = {"takeover_seconds": 3, "daily_dollars": 1, "runs_at_once": 1, "run_seconds": 30}
    first = await site.start_node(**settings)
    slow = site.hold_the_model()
    holding = await site.send("/plan")
    await slow.reached.wait()
    await site.start_node(**settings)
    waiting = await site.send("/plan", issue=site.new_issue())
    while (await site.record(waiting)).stage != "plan":  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    await asyncio.sleep(0.5)
    assert site.calls == [("node-1", "plan")]

    await first.kill()

    assert [(await site.ended(each)).status for each in (waiting, holding)] == ["done", "done"]
