"""Staleness in `/plan-status` and `/approve`, and the policy that refuses a stale plan."""

from app.jobs.services import with_staleness
from tests.support import plans
from tests.support.deployment import FILES, SOURCE

EDITED = FILES[SOURCE].replace("while True", "for _ in range(3)")
REFUSING = "approvals:\n  refuse_stale: true\nsignals:\n  lgtm:\n    to: approved\n"


async def plan_with_a_citation(bot, command):
    bot.model_says(plans.plan_answer(SOURCE, findings=[plans.finding(SOURCE, 2, 3)]))
    assert (await bot.say(command)).status == "done"


async def test_a_drafts_paths_are_counted_and_named_only_once_it_is_posted(bot):
    await plan_with_a_citation(bot, "/plan")
    bot.github.commit(bot.repository, {"README.md": "# Unrelated\n"})
    await bot.say("/plan-status")
    assert "**Staleness:** up to date" in bot.posts[0]

    bot.github.commit(bot.repository, {SOURCE: EDITED})
    approved = await bot.say("/approve --comment")
    await bot.say("/plan-status")

    assert approved.reason.startswith("Approved revision 1. Staleness: stale.")
    for post in bot.posts[1:]:
        assert "**Staleness:** stale. Since it was planned, 1 file" in post
        assert "client" not in post

    await bot.say("/publish")
    await bot.say("/plan-status")

    assert f"- `{SOURCE}` has changed; cited lines touched: 2-3." in bot.posts[-1]
    assert bot.github.writes.kinds() == ["comment"] * 5
    assert len(bot.model.requests) == 2


async def test_a_new_design_does_not_renew_a_plan_whose_issue_was_edited(bot):
    await bot.say("/plan")
    bot.github.edit_issue(bot.issue, body="`fetch` must also log each attempt.")
    found = []

    for command in ("/revise --design name the setting", "/revise take in the edit"):
        assert (await bot.say(command)).status == "done"
        found.append(
            (await with_staleness(bot.server.services, await bot.report())).staleness.status
        )

    assert found == ["stale", "up to date"]


async def test_a_failure_to_compute_it_stops_neither_status_nor_approval(bot):
    await bot.say("/plan")
    bot.github.commit(bot.repository, {"README.md": "# Unrelated\n"})
    bot.github.faults.fail("GET", f"*/contents/{SOURCE}", 502, times=None)

    await bot.say("/approve --comment")
    await bot.say("/plan-status")

    assert (await bot.report()).approval.revision == 1
    assert ["**Staleness:** unknown. GitHub could not" in post for post in bot.posts] == [True] * 2

    bot.github.faults.clear()
    report = await with_staleness(bot.server.services, await bot.report())
    assert report.staleness.status == "up to date"


async def test_a_policy_refuses_a_stale_plan_by_any_word_and_fails_closed(bot):
    bot.set_policy(REFUSING)
    await plan_with_a_citation(bot, "/plan --comment")
    bot.github.commit(bot.repository, {SOURCE: EDITED})

    for command in ("/lgtm", "/approve --comment --label"):
        verdict = await bot.say(command)
        assert (verdict.status, verdict.code) == ("refused", "stale-plan")
    assert f"`{SOURCE}` has changed; cited lines touched" in bot.posts[-1]

    bot.github.commit(bot.repository, {SOURCE: FILES[SOURCE]})
    bot.github.faults.fail("GET", f"*/contents/{SOURCE}", 502, times=None)
    approval = await bot.send("/approve")
    verdict = await bot.ended(approval)

    assert (verdict.status, verdict.code) == ("failed", "staleness-unknown")
    assert "it answered 502" in verdict.reason
    assert (await bot.report()).approval is None

    bot.github.faults.clear()
    assert (await bot.redeliver(approval)).reason == "Approved revision 1."
    assert bot.github.writes.kinds() == ["comment", "comment"]
