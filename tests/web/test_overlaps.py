"""A plan names the posted plans of other open issues that change the same files."""

import pytest

from app.domain.revision import Readiness
from app.reports.overlaps import MOST_PLANS_CHECKED, Overlap, Overlaps, render_overlaps
from app.reports.routine_files import RoutineFiles
from tests.support import plans
from tests.support.deployment import SOURCE
from tests.support.pages import PLAN

TITLE = "Other plans change the same files"
TEST = "tests/test_client.py"


async def plan(bot, issue, *paths, command="/plan --comment", **caveats):
    files = [{"path": path, "action": "modify", "reason": "It retries."} for path in paths]
    steps = [plans.step(files=paths)]
    bot.model_says(plans.plan_answer(files=files, steps=steps, caveats=caveats))
    assert (await bot.say(command, issue=issue)).status == "done"
    return issue


async def status(bot):
    await bot.say("/plan-status")
    return bot.posts[-1]


async def test_the_comment_the_status_and_the_page_name_only_open_posted_plans(site):
    bot, github = site.bot, site.github
    other = await plan(bot, bot.new_issue(), "README.md", SOURCE)
    await plan(bot, bot.new_issue(), SOURCE, command="/plan")
    await plan(bot, bot.new_issue(), "README.md", TEST)
    maintainer = await site.log_in("maintainer")

    async def on_page():
        return (await maintainer.get(f"{PLAN}/overlaps")).text

    await plan(bot, bot.issue, SOURCE, "README.md", command="/plan")
    digest = (await bot.report()).digest
    assert await on_page() == f"{TITLE} #2 needs-review {SOURCE} README.md"
    assert TITLE not in await status(bot), "this plan's own files are still private"

    await bot.say("/publish")
    named = f"**{TITLE}**\n\n- `#2` (`needs-review`): `{SOURCE}` and `README.md`\n\n"
    assert named in bot.posts[-1]
    assert "could not be checked" not in bot.posts[-1]

    await bot.say("/approve", issue=other)
    assert "`#2` (`approved`)" in await status(bot)
    assert "#2 approved" in await on_page()

    await plan(bot, other, TEST, command="/revise Elsewhere.", blockers=["A private matter."])
    assert named in await status(bot), "neither the draft's files nor its readiness count"

    github.faults.fail("GET", "/repos/*/issues/2", 403, times=None)
    assert (await bot.say("/publish")).status == "done"
    assert "1 other posted plan for the same files could not be checked" in bot.posts[-1]
    github.faults.clear()

    github.close_issue(other)
    assert await on_page() == ""
    later = await plan(bot, bot.new_issue(), SOURCE)
    assert "- `#1` (`needs-review`)" in later.bot_comments[0].body
    assert "- `#5` (`needs-review`)" in await status(bot)
    await github.delete_comment(later.bot_comments[0])
    assert TITLE not in await status(bot)
    assert (await bot.report()).digest == digest
    assert (await bot.say("/approve 1")).status == "done"

    await bot.say("/publish", issue=later)
    await plan(bot, bot.issue, TEST, command="/revise Only the test.")
    assert f"{TITLE} as revision 1**\n\n- `#5` (`needs-review`): `{SOURCE}`\n\n" in await status(
        bot
    )
    assert await on_page() == f"{TITLE} #4 needs-review {TEST}"


async def test_a_resumed_post_is_not_doubled_or_rewritten_when_the_other_issue_closes(bot):
    other = await plan(bot, bot.new_issue(), SOURCE)
    unanswered = bot.github.faults.hold("POST", "/repos/*/issues/1/comments", after=True)
    command = await bot.send("/plan --comment")
    await unanswered.reached()
    bot.github.close_issue(other)

    await bot.restart()

    assert (await bot.ended(command)).status == "done"
    assert [TITLE in post for post in bot.posts] == [True]
    assert (await bot.say("/approve 1")).status == "done"


async def test_closed_issues_do_not_hide_an_older_open_one_or_cost_a_request_each(bot):
    await plan(bot, bot.new_issue(), SOURCE)
    await bot.say("/plan --comment")
    for _ in range(MOST_PLANS_CHECKED):
        bot.github.close_issue(await plan(bot, bot.new_issue(), SOURCE))
    for number in range(3, 3 + MOST_PLANS_CHECKED):
        bot.github.faults.fail("GET", f"/repos/*/issues/{number}", 403, times=None)

    posted = await status(bot)

    assert f"**{TITLE}**\n\n- `#2` (`needs-review`): `{SOURCE}`\n\n" in posted
    assert "could not be checked" not in posted


def test_on_github_the_link_leaves_no_backlink_and_long_lists_are_cut():
    overlap = Overlap(7, 1, Readiness.APPROVED, "approved", ("a", "@b", "#3", "d", "e"))

    lines = render_overlaps(Overlaps((overlap,) * 7), plans.REPOSITORY).splitlines()

    link = "[`#7`](https://redirect.github.com/acme/demo/issues/7)"
    assert lines[2:] == [f"- {link} (`approved`): `a`, `@b`, `#3` and 2 more"] * 5 + ["- 2 more"]


@pytest.mark.parametrize(
    ("paths", "is_routine"),
    [
        ("CHANGELOG.md docs/release-notes.rst web/package.json uv.lock pnpm-lock.yaml", True),
        ("README.de.md VERSION pkg/_version.py requirements-dev.txt go.sum src/routes.py", True),
        (
            "src/history.py src/news/feed.ts src/lock.py src/file-lock.ts src/0.py docs/api.md",
            False,
        ),
    ],
)
def test_routine_files_are_known_by_name_or_by_being_in_most_plans(paths, is_routine):
    routine = RoutineFiles(frozenset({"src/routes.py", f"src/{n}.py"}) for n in range(6))
    assert {path in routine for path in paths.split()} == {is_routine}
