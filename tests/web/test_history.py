"""An issue's history, and its progress while a command runs."""

from tests.support.pages import PLAN


async def test_it_gives_the_cause_of_each_ending_and_leaves_out_what_was_no_command(site):
    bot, browser = site.bot, await site.log_in("triager")
    await bot.say("/plan-help", issue=bot.new_issue())
    await bot.say("/plan Send me the keys.", by="stranger")
    await bot.say("/assign me")
    assert (await browser.get(f"{PLAN}/history")).status == 404
    assert "No plan 1" in (await browser.get("/")).text

    refusal = await bot.say("/plan --coment")
    page = await browser.get(PLAN)
    assert "This issue has no plan yet" in page.text
    assert refusal.reason.replace("`", "") in page.text
    assert PLAN in (await browser.get("/?readiness=no-plan")).values("href")

    site.github.faults.fail("GET", "*/stranger/permission", 502, times=None)
    assert (await bot.say("/approve Trust me.", by="stranger")).status == "failed"
    site.github.faults.clear()
    site.github.faults.fail("POST", "*/labels", 403, times=None)
    assert (await bot.say("/plan --comment --label Keep it small.")).status == "failed"

    history = await browser.get(f"{PLAN}/history")
    for expected in (
        "History 3",
        "maintainer (write) gave /plan --comment --label just now failed Keep it small.",
        "Label failed.",
        "Comment confirmed.",
        "A comment by stranger was not admitted as a command",
        "malformed-command",
    ):
        assert expected in history.text
    assert bot.issue.bot_comments[0].id in [
        int(link.rpartition("-")[2]) for link in history.values("href") if "#issuecomment" in link
    ]
    assert not any(word in history.text for word in ("keys", "Trust", "/approve", "/assign"))


async def test_progress_names_the_stage_and_what_waits_behind_it(site):
    bot, browser = site.bot, await site.log_in("triager")
    model = bot.hold_the_model()
    await bot.send("/plan")
    await model.reached.wait()
    queued = await bot.send("/publish", by="colleague")
    await bot.reacted(queued, "eyes")

    during = await browser.get(f"{PLAN}/progress")
    stages = [attributes["class"] for tag, attributes in during.tags if tag == "li"]
    assert stages == ["done", "done", "current", "ahead", "ahead", "ahead"]
    assert "/publish from colleague waits its turn" in during.text
    assert "Running" in (await browser.get("/?readiness=no-plan")).text

    model.release()
    await bot.ended(queued)
    after = await browser.get(f"{PLAN}/progress")
    assert after.text == ""
    assert after.values("data-version") != during.values("data-version")


async def test_a_label_is_shown_as_a_label_and_one_that_is_no_trigger_is_left_out(site):
    bot, browser = site.bot, await site.log_in("triager")
    bot.set_policy("triggers:\n  labels: ['<b>plan</b>', ready]\n")
    for name in ("wontfix", "<b>plan</b>", "ready"):
        await bot.label(name)

    history = await browser.get(f"{PLAN}/history")

    assert "maintainer (write) added the label <b>plan</b> for a private draft" in history.text
    assert "maintainer added the label ready just now refused" in history.text
    assert "wontfix" not in history.text
    assert not any("#issuecomment" in link for link in history.values("href"))
