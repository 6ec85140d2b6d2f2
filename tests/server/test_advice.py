"""Messages claim no more than happened, and their advice works when it is typed."""

import re

from tests.server.test_check import ANSWER, OPINION, pull_request
from tests.support.pages import PLAN, open_site


def first_advice(text):
    return re.search(r"Reply `([^`]+)`", text)[1]


async def test_advice_names_the_real_revision_and_keeps_the_options_and_the_prefix(bot):
    bot.set_policy("commands:\n  prefix: gp-\n  prefixed: [approve]\n")
    await bot.say("/plan")
    await bot.say("/revise use a setting")

    for mistake in ("1 --label", "7 --label", "--label if tests pass", "1 2 --label"):
        reason = (await bot.say(f"/gp-approve {mistake}")).reason
        (advice,) = set(re.findall(r"`(/gp-approve [^`]+)`", reason))
        assert advice == "/gp-approve 2 --label"

    assert (await bot.say(advice)).status == "done"
    assert bot.issue.label_names == ["plan: approved"]


async def test_a_refused_post_is_not_claimed_and_githubs_reason_stays_text(bot):
    await bot.say("/plan")
    refusal = {"message": "Validation Failed", "errors": ["Ask @owner", {"message": "Too rude"}]}
    fault = bot.github.faults.fail("POST", "*/comments", 422, body=refusal, times=None)

    for command in ("/plan-status", "/plan-help", "/publish"):
        comment = await bot.send(command)
        reason = (await bot.ended(comment)).reason
        assert reason.startswith("Could not post the comment. GitHub answered 422")
        assert "Too rude" in reason
        assert " @owner" not in reason
    fault.clear()
    await bot.say("/approve")

    assert (await bot.redeliver(comment)).reason.startswith("Its failed writes were not tried")


async def test_a_label_that_github_will_not_create_is_not_added(bot):
    refusal = {"message": "Validation Failed", "errors": [{"field": "name", "code": "invalid"}]}
    bot.github.faults.fail("POST", "/repos/acme/demo/labels", 422, body=refusal)

    assert "Validation Failed (name: invalid)" in (await bot.say("/plan --label")).reason
    assert bot.issue.label_names == []


async def test_a_post_that_changes_after_approval_is_reported_until_it_is_published(deployment):
    async with open_site(deployment) as site:
        bot, browser = site.bot, await site.log_in("maintainer")
        pull_request(bot)
        await bot.say("/plan --comment")
        await bot.say("/approve")
        (post,) = bot.issue.bot_comments

        async def reports():
            await bot.say("/plan-status")
            pages = [(await browser.get(PLAN + part)).text for part in ("", "/staleness")]
            return bot.posts[-1], *pages

        await bot.github.edit_comment(post, post.body.replace("Add", "Drop"), by="colleague")
        for text in await reports():
            assert "revision 1 has been edited" in text
            assert "/publish 1" in text

        await bot.github.delete_comment(post, by="colleague")
        status, *pages = await reports()
        assert all("has been deleted" in text for text in (status, *pages))
        bot.model_says(ANSWER)
        await bot.say("/plan-check #2 --comment")
        assert OPINION["reason"] not in bot.posts[-1]

        await bot.say(first_advice(status))
        assert not any("posted text" in text for text in await reports())

        bot.github.faults.fail("GET", "*/issues/comments/*[0-9]", 403, times=None)
        assert "could not be checked" in (await browser.get(f"{PLAN}/staleness")).text

        bot.github.faults.clear()
        bot.github.faults.hold("GET", "*/issues/comments/*[0-9]")
        assert "too slow to check" in (await browser.get(PLAN)).text
