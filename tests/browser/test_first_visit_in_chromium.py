"""From `setup` to the inbox, as somebody who has never seen Groundplan."""

import asyncio

import pytest
from playwright.async_api import expect

from app.cli.setup.options import resolve_app_options
from app.cli.setup.register import register
from app.domain.revision import Readiness
from app.jobs.services import Settings
from app.sandbox.github import Sandbox
from app.web.server import free_port, serving
from tests.support.deployment import FILES

PHONE = {"width": 360, "height": 740}
# WCAG's ratio for each label, badge and count. A canvas blends the translucent backgrounds.
CONTRASTS = """() => [...document.querySelectorAll(".label, .badge, .count")].map((element) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const paint = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const layers = [];
  for (let at = element; at; at = at.parentElement) layers.unshift(getComputedStyle(at));
  const back = layers.map((style) => paint(style.backgroundColor)).at(-1);
  const text = paint(layers.at(-1).color);
  return Math.max(back / text, text / back);
})"""


@pytest.mark.parametrize("installed", [False, True], ids=["new", "as in the demo"])
async def test_setup_against_the_sandbox_gives_a_server_that_plans(
    page, tmp_path, capsys, installed
):
    async with Sandbox(api_prefix="/api/v3") as github:
        shop = github.add_repository(
            "acme/shop", FILES, installed=installed, roles={"ada": "admin"}
        )
        github.add_issue(shop, "Retries never stop", "`fetch` retries for ever.")
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        options = resolve_app_options(url, "acme", None, False, github.server_url, None)
        setup = asyncio.create_task(register(options, tmp_path / ".env", 0, open_browser=False))
        address = (await github.until(lambda: capsys.readouterr().out)).split()[-1]

        for wrong in ("other", "registered?code=1&state=2"):
            await page.goto(address + wrong)
            await page.get_by_role("link", name="Start again").click()
        await page.get_by_role("button", name="Continue to GitHub").click()
        await page.get_by_label("Name").fill("Our planner")
        await page.get_by_role("button", name="Create GitHub App").click()
        await page.get_by_role("button", name="Install").click()
        await expect(page.get_by_role("heading")).to_have_text("Our planner is installed")
        await setup
        (installation,) = github.installations.values()
        assert installation.permissions == github.app.permissions

        environment = {"GROUNDPLAN_MODEL": "none", "GROUNDPLAN_DATA_DIR": str(tmp_path / "data")}
        async with serving(Settings.load(environment, tmp_path), "127.0.0.1", port):
            await page.goto(f"{github.server_url}/acme/shop")
            await page.get_by_role("link", name="All issues").click()
            await page.get_by_role("link", name="Retries never stop").click()
            await page.get_by_label("Add a comment").fill("/plan")
            await page.get_by_role("button", name="Comment").click()
            await expect(page.get_by_title("rocket")).to_be_visible()
            await page.get_by_role("link", name="Plan page").click()
            await page.get_by_role("button", name="Cancel").click()
            await page.get_by_role("link", name="Log in with GitHub").click()
            await page.get_by_role("button", name="Authorize").click()
            await expect(page.get_by_text("No model wrote this.")).to_be_visible()


async def test_the_inbox_fits_a_phone_and_every_label_can_be_read(site, page, log_in):
    await site.bot.say("/plan", issue=site.bot.new_issue("Unbroken" * 30))
    await page.set_viewport_size(PHONE)
    await log_in("maintainer", "/usage")
    await page.get_by_role("link", name="Plans", exact=True).click()
    await expect(page.get_by_role("heading", name="Waiting for you")).to_be_visible()
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    row = page.locator(".plan-row")
    await row.evaluate("row => row.insertAdjacentHTML('beforeend', '<b class=badge></b>')")
    await row.hover()
    for scheme in ("light", "dark"):
        await page.emulate_media(color_scheme=scheme)
        for tone in Readiness:
            await row.evaluate("(row, tone) => row.className = `plan-row ${tone}`", tone.value)
            assert min(await page.evaluate(CONTRASTS)) >= 4.5, (scheme, tone)
