"""The pages as a person meets them. `page` also fails a test for anything fetched or blocked."""

import re

from playwright.async_api import expect

from tests.support import plans
from tests.support.deployment import SOURCE
from tests.support.messages_server import held, text
from tests.support.pages import PLAN
from tests.support.sample_plan import (
    ISSUE,
    MARKUP,
    MARKUP_FILE,
    MARKUP_PATH,
    markup_answer,
    ordinary_design,
    ordinary_plan,
)

PHONE = {"width": 360, "height": 740}


async def plan_twice(site):
    site.github.edit_issue(site.bot.issue, body=ISSUE)
    site.bot.model_says(ordinary_plan(), ordinary_design())
    await site.bot.say("/plan")
    site.bot.model_says(ordinary_plan("Document the default"), ordinary_design())
    await site.bot.say("/revise Reword the last step.")


async def tab_to(page, target):
    for _ in range(80):
        await page.keyboard.press("Tab")
        if await target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"The keyboard does not reach {target}")


async def test_a_maintainer_logs_in_reads_by_keyboard_and_logs_out(site, page, log_in):
    await plan_twice(site)
    await log_in("maintainer", PLAN)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Retries never stop #1")
    await expect(page.locator("#staleness")).to_contain_text("up to date")
    assert "groundplan" not in await page.evaluate("document.cookie")

    await tab_to(page, page.get_by_role("button", name="Copy /approve 2"))
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("status")).to_have_text("Copied")
    assert await page.evaluate("navigator.clipboard.readText()") == "/approve 2"
    await tab_to(page, page.locator("summary", has_text=f"{SOURCE}:1-4"))
    await page.keyboard.press("Enter")
    await expect(page.locator(".source")).to_contain_text("return reply  # retries never stop")

    await page.get_by_role("button", name="Log out").click()
    await expect(page.get_by_role("link", name="Log in with GitHub")).to_be_visible()
    await page.goto(site.url + PLAN)
    await expect(page).to_have_url(re.compile("/login/oauth/authorize"))


async def test_a_viewer_without_the_role_finds_nothing(site, page, log_in):
    await site.bot.say("/plan")
    site.github.set_role(site.bot.repository, "reader", "read")

    await log_in("reader", PLAN)

    await expect(page.get_by_role("heading", level=1)).to_have_text("Not found")
    await page.get_by_role("link", name="Go to your plans").click()
    await expect(page.get_by_role("heading", name="No plans yet")).to_be_visible()


async def test_a_run_is_followed_live_and_a_reader_is_not_interrupted(site, page, log_in):
    bot, stage = site.bot, page.locator("[aria-current=step]")
    planning, designing = bot.hold_the_model(), held(text(plans.design_answer()))
    bot.model_says(designing)
    await bot.send("/plan")
    await planning.reached.wait()
    await log_in("triager", PLAN)
    await expect(stage).to_have_text("Action plan")

    planning.release()
    await expect(stage).to_have_text("Design")
    designing.release()
    await expect(page.get_by_role("heading", name="Design Specification")).to_be_visible()

    await page.get_by_text("The issue, as it read then").click()
    await bot.say("/revise Be brief.")
    await expect(page.locator("#outdated")).to_be_in_viewport(ratio=1)
    await expect(page.locator(".menu summary")).to_have_text("Revision 1")
    await page.get_by_role("link", name="Reload it").click()
    await expect(page.locator(".menu summary")).to_have_text("Revision 2")


async def test_any_two_revisions_are_compared_and_every_page_fits_a_phone(site, page, log_in):
    await plan_twice(site)
    await log_in("triager", PLAN)

    await page.locator(".menu summary").click()
    await page.get_by_label("Revisions").get_by_role("link", name="Revision 1").click()
    await page.get_by_role("link", name="see what changed").click()
    await expect(page.locator(".added mark")).to_have_text("default")
    await page.locator("[name=from]").select_option("2")
    await page.locator("[name=to]").select_option("1")
    await page.get_by_role("button", name="Compare").click()
    await expect(page.locator(".added mark")).to_have_text("limit")

    await page.set_viewport_size(PHONE)
    await page.emulate_media(color_scheme="dark")
    for path in ("/", "/usage", PLAN, f"{PLAN}/compare", f"{PLAN}/history"):
        await page.goto(site.url + path)
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
        await expect(page.locator("body")).to_have_css("background-color", "rgb(13, 17, 23)")


async def test_markup_in_every_field_stays_text(site, page, log_in):
    bot = site.bot
    site.github.commit(bot.repository, {MARKUP_PATH: MARKUP_FILE})
    await bot.say("/plan")
    site.github.edit_issue(bot.issue, title=MARKUP, body=f"`retry` in {MARKUP_PATH}\n\n{MARKUP}")
    bot.model.script = lambda request: text(markup_answer(request.body))
    assert (await bot.say(f"/plan {MARKUP}")).status == "done"
    await bot.say(f"/block {MARKUP}")
    await bot.say(f"/plan --a{MARKUP.replace(' ', '')}")
    site.github.commit(bot.repository, {MARKUP_PATH: "changed\n"})
    await log_in("triager", PLAN)
    await page.set_viewport_size(PHONE)

    async def stays_text(at_least):
        main = page.locator("main")
        assert (await main.text_content()).count(MARKUP) >= at_least
        other_images = f"img:not([src^='{PLAN}/diagram?'])"
        await expect(
            main.locator(f"script, {other_images}, [onerror], [href*='/lure']:not([href^='#'])")
        ).to_have_count(0)
        assert await page.evaluate("window.ran") is None
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    await page.locator("details.citation summary").first.click()
    await expect(page.locator(".source")).to_contain_text(MARKUP)
    await expect(page.locator("#staleness")).to_contain_text(MARKUP_PATH)
    await stays_text(at_least=30)
    for path, at_least in ((f"{PLAN}/compare", 20), (f"{PLAN}/history", 3), ("/", 1)):
        await page.goto(site.url + path)
        await stays_text(at_least)
