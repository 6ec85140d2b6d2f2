"""A label from the policy's `triggers.labels` starts a private draft."""

import asyncio
from collections import Counter

import pytest

from app.github.issue_webhooks import label_trigger
from app.store import commands
from tests.support.messages_server import http_error

TRIGGERS = "triggers:\n  labels: [Needs-Plan, ready]\n"


@pytest.fixture
def bot(bot):
    bot.set_policy(TRIGGERS)
    return bot


async def test_it_writes_nothing_and_publish_posts_the_draft_at_no_cost(bot):
    bot.github.clock.freeze()
    bot.github.add_comment(bot.issue, "reporter", "It happens behind a proxy.")
    delivery = await bot.github.label(bot.issue, "maintainer", "needs-plan", deliver=False)

    await asyncio.gather(*(bot.github.deliver(delivery) for _ in range(3)))
    assert (await bot.label_ended(delivery)).code == "done"
    await bot.restart()
    await bot.github.deliver(delivery)

    assert delivery.attempts[-1].response_body == "Already stored."
    assert "behind a proxy" in bot.model.requests[0].text
    assert bot.github.writes == []
    assert all(token.permissions.get("issues") != "write" for token in bot.github.minted)
    assert (await bot.say("/publish")).code == "done"
    assert "Action Plan" in bot.posts[0]
    assert len(bot.model.requests) == 2


@pytest.mark.parametrize(
    ("policy", "by", "code"),
    [
        ("", "maintainer", "not-a-trigger"),
        (TRIGGERS, "stranger", "role-too-low"),
        (TRIGGERS, "triager", "role-too-low"),
        (TRIGGERS + "roles: {plan: admin}", "maintainer", "not-permitted"),
        (TRIGGERS + "teams: {plan: acme/core}", "maintainer", "not-permitted"),
        (TRIGGERS + "commands: {disabled: plan}", "maintainer", "plan-disabled"),
        (TRIGGERS + "roles: {plan: triage}\ncommands: {prefixed: plan}", "triager", "done"),
    ],
)
async def test_the_policy_decides_as_for_plan(bot, policy, by, code):
    bot.set_policy(policy)

    await bot.github.submit_form(bot.repository, by, "Retries", "`fetch` loops.", ["ready"])

    labeled, opened = bot.github.webhooks.deliveries[-2:]
    assert ((await bot.label_ended(labeled)).code, opened.status) == (code, 200)
    assert (bool(bot.model.requests), bot.github.writes) == (code == "done", [])


async def test_another_label_costs_no_role_lookup_and_keeps_no_text(bot):
    delivery = await bot.github.label(bot.issue, "maintainer", "bug")

    assert (await bot.label_ended(delivery)).code == "not-a-trigger"
    record = await bot.database.read(commands.get, label_trigger(delivery.payload).id)
    assert record.event.issue.body == ""
    assert not any(request.path.endswith("/permission") for request in bot.github.requests)


async def test_bots_and_closed_issues_start_nothing(bot):
    bot.github.set_role(bot.repository, "sorter[bot]", "admin")
    bot.set_policy("triggers: {labels: [ready, 'plan: needs-review']}")
    await bot.github.label(bot.issue, "sorter[bot]", "ready")
    await bot.github.label(bot.new_issue(state="closed"), "maintainer", "ready")
    await bot.say("/plan --label", issue=bot.new_issue())
    await bot.github.settle()

    deliveries = bot.github.webhooks.deliveries
    assert [each.status for each in deliveries if each.event == "issues"] == [200, 200, 200]


async def test_two_labels_together_make_one_plan_and_a_later_one_none(bot):
    names = ("needs-plan", "ready")
    verdicts = await asyncio.gather(*map(bot.label, names))
    await bot.github.unlabel(bot.issue, "colleague", "ready")

    assert sorted(verdict.code for verdict in verdicts) == ["already-planned", "done"]
    assert (await bot.label("ready", by="colleague")).code == "already-planned"
    assert len(bot.model.requests) == 2


async def test_a_plan_under_way_gets_no_second_but_a_question_is_waited_for(bot):
    slow = bot.hold_the_model()
    planning = await bot.send("/plan")
    await slow.reached.wait()
    assert (await bot.label("ready")).code == "already-planned"
    slow.release()
    await bot.ended(planning)

    other, slow = bot.new_issue(), bot.hold_the_model()
    await bot.send("/plan-ask Why?", issue=other)
    await slow.reached.wait()
    delivery = await bot.github.label(other, "maintainer", "ready")
    slow.release()
    assert (await bot.label_ended(delivery)).code == "done"


async def test_a_label_that_waited_behind_an_unadmitted_plan_makes_no_second(bot):
    role = bot.github.faults.hold("GET", "*/colleague/permission")
    await bot.send("/plan", by="colleague")
    await role.reached()
    bot.github.clock.advance(2)
    delivery = await bot.github.label(bot.issue, "maintainer", "ready")
    key = label_trigger(delivery.payload).id
    while (await bot.database.read(commands.get, key)).status != "waiting":  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    role.release()

    assert (await bot.label_ended(delivery)).code == "already-planned"
    assert (await bot.report()).revision == 1


async def test_a_failure_is_silent_is_reported_by_status_and_can_be_redelivered(bot):
    bot.model_says(http_error(400))
    delivery = await bot.github.label(bot.issue, "maintainer", "ready")
    assert (await bot.label_ended(delivery)).status == "failed"
    assert bot.github.writes == []

    await bot.say("/plan-status")
    await bot.github.deliver(delivery)

    assert "from a label | `maintainer` | **failed**" in bot.posts[0]
    assert (await bot.label_ended(delivery)).code == "done"


async def test_an_outage_is_waited_out_and_an_invalid_policy_refuses_silently(bot):
    bot.github.faults.fail("GET", "*/contents/*", 502, times=15)
    assert (await bot.label("ready")).code == "done"

    bot.set_policy(TRIGGERS + "nonsense: 1")
    assert (await bot.label("ready", issue=bot.new_issue())).code == "invalid-policy"
    assert (await bot.label("bug", issue=bot.new_issue())).status == "ignored"
    assert bot.github.writes == []


async def test_a_late_label_must_still_be_on_an_open_issue(bot):
    github, issues = bot.github, [bot.new_issue() for _ in range(4)]
    late = [await github.label(each, "maintainer", "ready", deliver=False) for each in issues]
    await github.unlabel(issues[0], "maintainer", "ready")
    github.close_issue(issues[1])
    issues[2].deleted = True
    github.clock.advance(120)
    await bot.say("/plan-help")  # The server learns the time from GitHub's answers.

    await asyncio.gather(*map(github.deliver, late))

    codes = [(await bot.label_ended(each)).code for each in late]
    assert codes == ["label-removed", "issue-not-open", "issue-not-open", "done"]


async def test_a_late_label_tells_a_transferred_issue_from_a_renamed_repository(bot):
    github, issues = bot.github, [bot.issue, bot.new_issue()]
    late = [await github.label(each, "maintainer", "ready", deliver=False) for each in issues]
    other = github.add_repository("acme/other", {"a.py": ""})
    github.add_label(other, "ready")
    await github.transfer(issues[0], "owner", other, deliver=False)
    github.rename(bot.repository, "acme/renamed")
    github.clock.advance(120)
    await bot.say("/plan-help", issue=issues[1])

    await asyncio.gather(*map(github.deliver, late))

    assert [(await bot.label_ended(each)).code for each in late] == ["issue-not-open", "done"]


async def test_of_fifty_labels_those_past_the_cap_fail_with_the_reason(bot):
    await bot.restart(runs_per_hour=3)
    issues = [bot.new_issue() for _ in range(50)]

    verdicts = await asyncio.gather(*(bot.label("ready", issue=each) for each in issues))

    assert Counter(verdict.code for verdict in verdicts) == {"done": 3, "rate-limit": 47}
    assert (len(bot.model.requests), bot.github.writes) == (6, [])


@pytest.mark.parametrize(
    ("part", "field", "value", "status"),
    [
        (None, "label", None, 200),
        (None, "sender", None, 200),
        (None, "installation", None, 200),
        (None, "action", ["labeled"], 200),
        ("issue", "pull_request", {}, 200),
        (None, "issue", None, 400),
        ("label", "name", 7, 400),
        ("label", "name", "\ud800", 400),
        ("issue", "number", 2**40, 400),
        ("issue", "updated_at", "2026-12-01T10:00:00", 400),
        ("issue", "updated_at", "0001-01-01T00:00:00+05:00", 400),
    ],
)
async def test_odd_payloads_are_ignored_or_refused(bot, part, field, value, status):
    delivery = await bot.github.label(bot.issue, "maintainer", "ready", deliver=False)
    (delivery.payload[part] if part else delivery.payload)[field] = value

    assert await bot.github.deliver(delivery) == status
