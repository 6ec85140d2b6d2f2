"""`groundplan demo` at a terminal, where it stays to be browsed."""

import re

from playwright.async_api import expect

from tests.support.demo import running_demo


async def test_the_demos_issue_leads_through_the_sandboxs_login_to_the_plan(page, tmp_path):
    async with running_demo(tmp_path) as printed:
        issue = re.search(r"The issue is open at (\S+)", printed)[1]
        await page.set_viewport_size({"width": 360, "height": 740})
        await page.goto(issue)
        await page.locator("#new-comment").get_by_role("link", name="Plan page").click()
        await page.get_by_role("button", name="Authorize").click()

        await expect(page.get_by_text("No model wrote this.")).to_be_visible()
        await expect(page.get_by_text("approved revision 2")).to_be_visible()
        await page.locator("details.citation summary").first.click()
        await expect(page.locator(".source")).to_contain_text("def total():")

        for command, reaction, shown in (
            ("/plan", "rocket", "The latest is revision 3"),
            ("/approve 9", "confused", "was refused"),
        ):
            await page.goto(issue)
            await page.get_by_label("Add a comment").fill(command)
            posts = await page.locator(".post").count()
            await page.get_by_role("button", name="Comment").click()
            await expect(page.locator(".post").nth(posts).get_by_title(reaction)).to_be_visible()
            await page.locator("#new-comment").get_by_role("link").click()
            await expect(page.locator("main")).to_contain_text(shown)
