"""Home as a reviewer's inbox: what waits for the viewer, and why the rest does not."""

import asyncio
import re

import pytest
import sqlalchemy as sa

from app.store.tables import commands
from tests.support.deployment import ROLES
from tests.support.messages_server import http_error
from tests.support.pages import PLAN, Page, open_site

TWO_OTHERS = "approvals:\n  count: 2\n  requester_counts: false\n"
SIGN_OFF = """
signals:
  security-ok: {help: Confirm the design, from: [needs-review]}
approvals: {requires: [security-ok]}
roles: {security-ok: admin}
"""


def unfinished(connection):
    return connection.scalar(sa.select(sa.func.count()).where(commands.c.verdict.is_(None)))


async def inbox(browser, path="/"):
    """Each listed issue's number, with its heading and the text of its row."""
    rows = {}
    for part in (await browser.get(path)).html.split('<h2 class="group">')[1:]:
        heading = part.partition("<")[0]
        for row in re.findall(r"<li .*?</li>", part, re.DOTALL):
            rows[int(Page(row).values("href")[0].split("/")[-1])] = heading, Page(row).text
    return rows


async def test_a_plan_waits_only_for_those_who_can_move_it_on(site):
    bot = site.bot
    bot.set_policy(TWO_OTHERS)
    await bot.say("/plan --comment")
    await bot.say("/approve 1", by="colleague")
    await bot.say("/plan", by="owner", issue=bot.new_issue("Newer"))

    for login, heading, reason in (
        ("owner", "Waiting for you", "Needs your review."),
        ("maintainer", "Others in review", "you asked for it"),
        ("colleague", "Others in review", "you have approved it already"),
        ("triager", "Others in review", "that takes the write role"),
    ):
        rows = await inbox(await site.log_in(login))
        assert (rows[1][0], reason in rows[1][1]) == (heading, True), rows
        assert ["Private draft" in rows[number][1] for number in (1, 2)] == [False, True]
        assert list(rows) == ([1, 2] if login == "owner" else [2, 1])

    await bot.say("/approve 1", by="owner")
    await bot.say("/block Wait for *legal*.", issue=bot.repository.issues[2])
    owner = await site.log_in("owner")
    rows = await inbox(owner)
    assert "Approved by colleague, owner." in rows[1][1]
    assert "Blocked by maintainer: Wait for *legal*." in rows[2][1]
    assert "Nothing waits for you." in (await owner.get("/")).text


async def test_a_first_run_is_listed_and_an_issue_without_a_plan_has_its_reason(site):
    bot, browser = site.bot, await site.log_in("maintainer")
    await bot.say("/approve 1")
    assert "/?readiness=no-plan" in (await browser.get("/")).values("href")
    refusal = (await inbox(browser, "/?readiness=no-plan"))[1][1]
    assert "A command was refused." in refusal and "no plan" in refusal

    planning = bot.hold_the_model()
    comment = await bot.send("/plan")
    await planning.reached.wait()
    assert (await inbox(browser))[1][0] == "Under way"
    assert "No plans yet" not in (await browser.get("/")).text

    planning.release()
    await bot.ended(comment)
    assert (await inbox(browser))[1][0] == "Waiting for you"


async def test_a_signal_that_approval_needs_decides_whose_turn_it_is(site):
    site.bot.set_policy(SIGN_OFF)
    await site.bot.say("/plan")
    owner, maintainer = await site.log_in("owner"), await site.log_in("maintainer")
    assert "Needs your sign-off." in (await inbox(owner))[1][1]
    assert "that takes the admin role" in (await inbox(maintainer))[1][1]

    await site.bot.say("/security-ok", by="owner")

    assert (await inbox(maintainer))[1][0] == "Waiting for you"


async def test_labelled_issues_that_a_cap_left_out_are_listed_until_they_are_closed(deployment):
    deployment.set_policy("triggers:\n  labels: [plan me]\n")
    async with open_site(deployment, GROUNDPLAN_RUNS_PER_HOUR="1") as site:
        bot, github, browser = site.bot, site.github, await site.log_in("colleague")
        left_out = bot.new_issue()
        for issue, label, login in (
            (bot.issue, "plan me", "maintainer"),
            (left_out, "plan me", "maintainer"),
            (bot.new_issue(), "bug", "maintainer"),
            (bot.new_issue(), "plan me", "stranger"),
        ):
            await github.label(issue, login, label)
            while await bot.database.read(unfinished):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        github.requests.clear()

        rows = await inbox(browser)
        assert {number: heading for number, (heading, _) in rows.items()} == {
            1: "Waiting for you",
            2: "Labelled, but not planned",
        }
        assert "Private draft" in rows[1][1] and "GROUNDPLAN_RUNS_PER_HOUR" in rows[2][1]

        await github.close(left_out, "maintainer")
        await github.delete(bot.issue, "owner")
        rows = await inbox(browser)
        assert (list(rows), "The issue was deleted." in rows[1][1]) == ([1], True)
        assert not [each.path for each in github.requests if "/issues/" in each.path]


async def test_without_the_issues_event_home_asks_github_once_a_minute(site):
    bot, github = site.bot, site.github
    github.app.events = ["issue_comment"]
    renamed, closed, deleted, moved = bot.issue, *(bot.new_issue() for _ in range(3))
    for issue in (renamed, closed, deleted, moved):
        await bot.say("/plan", issue=issue)
    github.edit_issue(renamed, title="A better title")
    github.close_issue(closed)
    deleted.deleted = True
    await github.transfer(moved, "owner", github.add_repository("acme/other", roles=ROLES))
    browser = await site.log_in("maintainer")

    rows = await inbox(browser)

    assert (rows[1][0], rows[1][1].startswith("A better title")) == ("Waiting for you", True)
    assert "The issue was closed." in rows[2][1] and "The issue was deleted." in rows[3][1]
    assert list(await inbox(browser, "/?readiness=needs-review")) == [1]
    assert set(await inbox(browser, "/?readiness=closed")) == {2, 3, 4}
    assert "The issue was transferred." in rows[4][1]
    closed.state = "open"
    assert (await inbox(browser))[2][0] == "No longer open"
    await site.pass_time(61)
    assert (await inbox(browser))[2][0] == "Waiting for you"


@pytest.mark.parametrize(
    ("status", "message"), [(502, "Down"), (404, "Not Found"), (410, "Issues are disabled")]
)
async def test_an_issue_that_github_does_not_describe_stays_as_it_was(site, status, message):
    site.github.app.events = ["issue_comment"]
    await site.bot.say("/plan")
    fault = site.github.faults.fail(
        "GET", "*/issues/1", status, body={"message": message}, times=None
    )

    assert (await inbox(await site.log_in("maintainer")))[1][0] == "Waiting for you"
    assert fault.hits


async def test_a_suspended_account_says_so_and_a_repository_that_is_added_again_returns(site):
    github, browser = site.github, await site.log_in("triager")
    await site.bot.say("/plan")
    assert list(await inbox(browser)) == [1]

    await github.suspend("acme")
    home, plan, absent = [await browser.get(path) for path in ("/", PLAN, "/plans/acme/none/1")]
    assert "suspended on acme" in home.text and PLAN not in home.values("href")
    assert (plan.status, plan.html, "suspended on acme" in plan.text) == (404, absent.html, True)
    assert "suspended" not in (await (await site.log_in("stranger")).get(PLAN)).text
    await github.unsuspend("acme")
    await site.pass_time(10)
    assert list(await inbox(browser)) == [1]

    for remove in (
        lambda: github.remove_from_installation(site.bot.repository),
        lambda: github.uninstall("acme"),
    ):
        await remove()
        await site.pass_time(10)
        assert await inbox(browser) == {}
        await github.install("acme")
        assert list(await inbox(browser)) == [1]
        assert (await browser.get(PLAN)).status == 200


async def test_later_commands_do_not_hide_why_a_run_made_no_plan(site):
    bot, typed = site.bot, site.bot.new_issue()
    bot.set_policy("triggers: {labels: needs-plan}")
    bot.model_says(http_error(400), http_error(400))
    await bot.label("needs-plan")
    await bot.say("/plan", issue=typed)
    maintainer = await site.log_in("maintainer")
    banner = "/plan from maintainer (by the label needs-plan), failed."
    assert banner in (await maintainer.get(PLAN)).text

    for issue in (bot.issue, typed):
        await bot.say("/publish", issue=issue)
        await bot.say("/plan-status", issue=issue)

    rows = await inbox(maintainer, "/?readiness=no-plan")
    assert [heading for heading, _ in rows.values()] == ["Labelled, but not planned", "No plan"]
    assert all("The model service rejected the request" in text for _, text in rows.values())
