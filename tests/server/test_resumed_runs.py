"""A resumed run pays for no stored reply again, whatever GitHub would answer by then."""

import pytest

from tests.support import triage
from tests.support.messages_server import held
from tests.support.plans import stage_of
from tests.support.triage import is_triage, suggesting


class Run:
    """`/plan --triage` on an issue that refers to one issue that exists and one that does not."""

    def __init__(self, bot):
        self.bot, self.github = bot, bot.github
        self.referred_to = bot.new_issue("A decision", "Coupons last a week.")
        body = f"{triage.BODY} See #{self.referred_to.number}, see #4."
        bot.issue = bot.new_issue(triage.TITLE, body)
        bot.github.commit(bot.repository, {"src/client.py": "pass\n"})

    async def up_to_the_design(self, during_triage=lambda: None):
        judging, designing = held(suggesting("bug")), held(None)
        self.bot.model_says(judging, None, designing)
        self.comment = await self.bot.send("/plan --triage")
        await judging.reached.wait()
        during_triage()
        judging.release()
        await designing.reached.wait()
        await self.bot.stop()

    def edit_the_reference(self):
        self.github.edit_issue(self.referred_to, body="Coupons last a month.")

    async def calls_once_resumed(self):
        before = len(self.bot.model.requests)
        await self.bot.start()
        assert (await self.bot.ended(self.comment)).status == "done"
        assert (await self.bot.record(self.comment)).reads is None
        since = self.bot.model.requests[before:]
        return ["triage" if is_triage(asked) else stage_of(asked.body) for asked in since]


@pytest.fixture
def run(shop):
    return Run(shop)


async def test_changes_made_while_the_server_was_down_cost_no_reply(run):
    await run.up_to_the_design()
    run.github.add_label(run.bot.repository, "new label")
    run.bot.new_issue(triage.TITLE, triage.BODY)
    run.edit_the_reference()

    assert await run.calls_once_resumed() == ["design"]


async def test_changes_between_two_reads_of_one_run_cost_no_reply(run):
    await run.up_to_the_design(during_triage=run.edit_the_reference)

    assert await run.calls_once_resumed() == ["design"]


@pytest.mark.parametrize("path", ["*/issues/{referred_to}", "/search/issues"])
async def test_a_read_that_failed_at_first_costs_no_reply(run, path):
    path = path.format(referred_to=run.referred_to.number)
    fault = run.github.faults.fail("GET", path, 502, times=None)
    await run.up_to_the_design()
    run.github.faults.clear()

    assert fault.hits
    assert await run.calls_once_resumed() == ["design"]


@pytest.mark.parametrize("was_read_at_first", [True, False])
async def test_history_that_only_one_of_the_runs_has_costs_no_reply(run, was_read_at_first):
    await run.bot.restart(history_commits=100 if was_read_at_first else 0)
    await run.up_to_the_design()
    run.bot.environment["GROUNDPLAN_HISTORY_COMMITS"] = "0" if was_read_at_first else "100"

    assert await run.calls_once_resumed() == ["design"]
    was_missing = "history was not read" in str(run.bot.model.requests[-1].body)
    assert was_missing != was_read_at_first
