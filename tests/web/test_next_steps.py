"""Comments, pages, exports and refusals offer the same commands, and the server accepts them."""

import re

import pytest

from app.errors import Failure
from app.reports.exports.export import export_plan
from app.reports.exports.formats import Format
from tests.support import plans
from tests.support.deployment import SOURCE
from tests.support.messages_server import text
from tests.support.pages import PLAN

POLICY = """
commands: {prefixed: [revise]}
states: {on-hold: {means: blocked, hint: Ask the lawyers.}}
signals:
  hold: {to: on-hold}
  release: {from: [on-hold], to: needs-review}
"""
QUESTION = {"text": "How many attempts?", "blocking": True}
# The model's answer, the commands after it, and the commands that are then offered.
STATES = {
    "needs-review": ({}, [], ["/approve 1", "/gp-revise --comment"]),
    "draft": (
        {"findings": [plans.finding(SOURCE, 1, 99)]},
        [],
        ["/gp-revise --comment", "/approve 1"],
    ),
    "needs-clarification": ({"caveats": {"questions": [QUESTION]}}, [], ["/gp-revise --comment"]),
    "blocked by the model": (
        {"caveats": {"blockers": ["The API is gone."]}},
        [],
        ["/gp-revise --comment", "/reopen-plan"],
    ),
    "blocked by a person": ({}, ["/block Not now"], ["/reopen-plan"]),
    "on-hold": ({}, ["/hold Legal"], ["/release", "/reopen-plan"]),
    "approved": ({}, ["/approve"], ["/plan-split", "/plan-check --comment", "/reopen-plan"]),
}


def offered_in(advice):
    return re.findall(r"`(/[^`]+)`", advice.rpartition("Reply ")[2])


async def offered_on(browser, part=""):
    return [command.strip() for command in (await browser.get(PLAN + part)).values("data-copy")]


async def reach(bot, answer, commands):
    """Make the plan's first revision with that answer, whatever repairs the model is asked for."""

    def reply(request):
        is_plan = plans.stage_of(request.body) == "plan"
        return text(plans.plan_answer(SOURCE, **answer) if is_plan else plans.design_answer())

    script, bot.model.script = bot.model.script, reply
    await bot.say("/plan --comment")
    bot.model.script = script
    for command in commands:
        assert (await bot.say(command)).status == "done"


@pytest.mark.parametrize("state", STATES)
async def test_every_place_offers_the_same_commands_and_each_is_accepted(site, state):
    bot, (answer, commands, expected) = site.bot, STATES[state]
    bot.set_policy(POLICY)
    await reach(bot, answer, commands)
    await bot.say("/publish")
    await bot.say("/plan-status")
    refusal = await bot.say("/approve" if state == "approved" else "/plan-split")
    report, browser = await bot.report(), await site.log_in("maintainer")

    assert report.state == state.partition(" ")[0]
    assert offered_in(report.next_step) == await offered_on(browser) == expected
    assert refusal.status == "refused" and refusal.reason.endswith(report.next_step)
    for shown in (*bot.posts[-2:], export_plan(report, Format.MARKDOWN, draft=True)):
        assert f"**Next:** {report.next_step}" in shown.splitlines()
    if state != "approved":
        with pytest.raises(Failure, match=re.escape(report.next_step)):
            export_plan(report, Format.PROMPT, draft=False)
    if state == "on-hold":
        assert report.next_step.startswith("Ask the lawyers.")
        assert "Ask the lawyers." in (await browser.get(PLAN)).text

    for index, command in enumerate(expected):
        # The commands for an approved plan can follow each other. Any other needs a new plan.
        if index and state != "approved":
            bot.issue = bot.new_issue()
            await reach(bot, answer, commands)
        assert (await bot.say(command + argument_for(bot, command))).status == "done", command


def argument_for(bot, command):
    if command.startswith("/plan-check"):
        files = {"extra.py": "@@ -0,0 +1 @@\n+a"}
        bot.model_says('{"steps": []}', '{"steps": []}')
        return f" #{bot.github.add_pull_request(bot.repository, 'Bound it', files=files).number}"
    return " Use three attempts." if "revise" in command else ""


async def test_a_page_and_a_refusal_offer_what_that_person_can_do(site):
    bot = site.bot
    bot.set_policy("approvals: {count: 2, requester_counts: false}")
    refusal = await bot.say("/approve")
    assert offered_in(refusal.reason) == ["/plan --comment", "/plan"]
    assert await offered_on(await site.log_in("maintainer")) == offered_in(refusal.reason)
    await bot.say("/plan --comment")
    await bot.say("/approve 1", by="colleague")

    for login in ("maintainer", "colleague"):
        refusal = await bot.say("/approve 1", by=login)
        assert await offered_on(await site.log_in(login)) == ["/revise --comment"]
        assert offered_in(refusal.reason) == ["/revise --comment"]
    assert await offered_on(await site.log_in("triager")) == []
    assert await offered_on(await site.log_in("owner")) == ["/approve 1", "/revise --comment"]
    assert (await bot.say("/approve 1", by="owner")).reason == "Approved revision 1."


async def test_offered_commands_keep_a_readiness_label_true(site):
    bot, browser = site.bot, await site.log_in("maintainer")
    await bot.say("/plan --comment --label")
    expected = ["/approve 1 --label", "/revise --comment --label"]
    assert offered_in(bot.posts[-1]) == offered_in((await bot.report()).next_step) == expected
    assert (
        offered_in((await bot.say("/plan-split")).reason) == await offered_on(browser) == expected
    )
    assert (await browser.get(PLAN)).values("data-command") == ["/revise --comment --label"]

    await bot.say("/approve 1 --label")
    assert await offered_on(browser) == [
        "/plan-split",
        "/plan-check --comment",
        "/reopen-plan --label",
    ]
    await bot.say("/reopen-plan")
    triager = await site.log_in("triager")
    warning = "The issue is labelled plan: approved, but the plan is needs-review."
    assert warning in (await triager.get(PLAN)).text and await offered_on(triager) == []
    await bot.say((await offered_on(browser))[-1])
    assert bot.issue.label_names == ["plan: needs-review"]
    assert "is labelled" not in (await browser.get(PLAN)).text

    bot.issue.labels.clear()
    assert await offered_on(browser) == ["/approve 1", "/revise --comment"]


async def test_the_first_command_follows_failed_checks_staleness_and_a_split(site):
    bot, browser = site.bot, await site.log_in("maintainer")
    await reach(bot, STATES["draft"][0], ["/approve 1", "/reopen-plan"])
    assert await offered_on(browser) == ["/revise --comment", "/approve 1"]
    assert "This revision has 1 failed check." in (await browser.get(PLAN)).text

    await bot.say("/approve 1")
    site.github.edit_issue(bot.issue, body="Something else.")
    assert (await offered_on(browser, "/staleness"))[:2] == ["/revise --comment", "/plan-split"]
    await bot.say("/plan-split")
    assert await offered_on(browser) == ["/plan-check --comment", "/reopen-plan"]
    assert offered_in((await bot.report()).next_step) == await offered_on(browser)

    await bot.github.delete_comment(bot.issue.bot_comments[0], by="colleague")
    assert (await offered_on(browser))[0] == "/publish 1"
    assert await offered_on(await site.log_in("triager"), "/staleness") == []


async def test_a_recheck_reads_files_again_only_once_the_branch_has_moved(site):
    bot, browser = site.bot, await site.log_in("triager")
    await bot.say("/plan")
    site.github.commit(bot.repository, {SOURCE: "changed\n"})
    assert f"{SOURCE} has changed" in (await browser.get(f"{PLAN}/staleness")).text

    site.github.faults.fail("GET", "*/contents/*", 403, times=None)
    assert f"{SOURCE} has changed" in (await browser.get(f"{PLAN}/staleness")).text
    site.github.commit(bot.repository, {SOURCE: "changed again\n"})
    assert "unknown." in (await browser.get(f"{PLAN}/staleness")).text
