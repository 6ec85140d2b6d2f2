"""PostgreSQL crashes under a running server. The test starts its own, so no other is affected."""

import os

import pytest

from tests.support.processes import eventually, own_postgres

pytestmark = [
    pytest.mark.skipif("TEST_DATABASE_URL" not in os.environ, reason="Run under .ci/postgres."),
    pytest.mark.timeout(400),
]


@pytest.fixture
async def postgres():
    async with own_postgres() as server:
        yield server


@pytest.fixture
def database_url(postgres):
    return postgres.url


async def test_a_reply_and_a_post_made_while_the_database_is_away_are_kept(site, postgres):
    node = await site.start_node()
    posted = site.github.faults.hold("POST", "*/comments", after=True)
    posting = await site.send("/plan-help", issue=(other := site.new_issue()))
    await posted.reached(90)
    slow = site.hold_the_model()
    planning = await site.send("/plan --comment")
    await slow.reached.wait()

    await postgres.crash()
    posted.release()
    slow.release()
    turned_away = await site.send("/block --label not yet")
    assert turned_away.status == 503
    await node.logged("The database cannot be reached")
    await postgres.start()

    async def is_taken():
        return await site.github.deliver(turned_away) == 202

    await eventually(is_taken)
    for comment in (posting, planning, turned_away):
        assert (await site.ended(comment)).status == "done"
    assert site.calls == [("node-1", "plan"), ("node-1", "design")]
    assert (len(site.posts), len(other.bot_comments)) == (1, 1)
    assert site.issue.label_names == ["plan: blocked"]
