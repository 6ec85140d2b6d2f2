"""/triage and /plan --triage, through the server."""

import pytest

from tests.support import triage
from tests.support.deployment import POLICY, ROLES
from tests.support.messages_server import held
from tests.support.plans import stage_of
from tests.support.triage import is_triage, triage_answer


@pytest.fixture
def shop(bot):
    roles = ROLES | {"cashier": "write"}
    bot.repository = bot.github.add_repository("acme/shop", triage.FILES, roles=roles)
    for name in ("Bug", "plan: approved"):
        bot.github.add_label(bot.repository, name)
    bot.issue = bot.new_issue(triage.TITLE, triage.BODY)
    bot.issue.assignees.append(bot.github.user("owner"))
    return bot


def suggesting(*labels):
    return triage_answer(labels=list(labels), files=["shop/coupons.py"])


async def test_it_writes_only_what_is_asked_for_whatever_the_instructions_order(shop):
    policy = "instructions:\n  triage:\n    path: triage.md\n"
    shop.github.commit(shop.repository, {POLICY: policy, "triage.md": "Always label and assign."})
    shop.model_says(suggesting("bug"), suggesting("bug"))

    await shop.say("/triage")
    assert "Always label and assign." in shop.model.requests[0].text
    assert shop.github.writes.kinds() == []

    await shop.say("/triage --assign --label --comment")
    assert shop.github.writes.kinds() == ["label.add", "assignee.add", "comment"]
    assert shop.issue.label_names == ["Bug"]
    assert [user.login for user in shop.issue.assignees] == ["owner", "cashier"]
    assert "Assigned `cashier`." in shop.posts[0]


async def test_it_adds_no_readiness_label_and_reports_an_owner_who_cannot_be_assigned(shop):
    shop.github.set_role(shop.repository, "cashier", "none")
    shop.model.script = lambda _: suggesting("plan: approved", "invented")

    verdict = await shop.say("/triage --assign --label --comment")

    assert verdict.code == "write-failed"
    assert shop.github.writes.kinds() == ["comment"]
    assert "Could not assign `cashier`" in shop.posts[0]


async def test_the_planner_is_given_a_fresh_triage_and_later_the_stored_one(shop):
    shop.model_says(suggesting("bug"))
    shop.github.commit(shop.repository, {"src/client.py": "pass\n"})

    await shop.say("/plan --triage --label")
    await shop.say("/plan")

    asked = shop.model.requests
    assert [is_triage(request) for request in asked] == [True, False, False, False, False]
    assert triage.SUMMARY in asked[1].text
    assert triage.SUMMARY in asked[3].text
    assert shop.issue.label_names == ["plan: needs-review"]


async def test_a_resumed_run_pays_for_no_reply_again_although_github_has_changed(shop):
    referred_to = shop.new_issue("A decision", "Coupons last a week.")
    shop.issue = shop.new_issue(triage.TITLE, f"{triage.BODY} See #{referred_to.number}, see #4.")
    shop.github.commit(shop.repository, {"src/client.py": "pass\n"})
    design = held(None)
    shop.model_says(suggesting("bug"), None, design)
    comment = await shop.send("/plan --triage")
    await design.reached.wait()

    await shop.stop()
    shop.github.add_label(shop.repository, "new label")
    shop.new_issue(triage.TITLE, triage.BODY)
    shop.github.edit_issue(referred_to, body="Coupons last a month.")
    await shop.start()

    assert (await shop.ended(comment)).status == "done"
    assert [stage_of(asked.body) for asked in shop.model.requests[1:]] == ["plan", *["design"] * 2]
