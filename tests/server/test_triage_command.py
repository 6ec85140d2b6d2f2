"""/triage and /plan --triage, through the server."""

from tests.support import triage
from tests.support.deployment import POLICY
from tests.support.triage import is_triage, suggesting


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
