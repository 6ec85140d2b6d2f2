import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.pages import open_site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)


@pytest.fixture
async def site(deployment):
    async with open_site(deployment) as site:
        yield site


@pytest.fixture
async def page():
    """A test fails if a script throws, the policy blocks something, or loopback is left."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "There is no chromium on PATH. .ci/browser installs it."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = await browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        page.set_default_timeout(60_000)
        errors, messages, asked = [], [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: messages.append(message.text))
        page.on("request", lambda request: asked.append(request.url))
        yield page
        await browser.close()
    assert errors == []
    assert [text for text in messages if "Content Security Policy" in text] == []
    assert [url for url in asked if not url.startswith("http://127.0.0.1:") or "lure" in url] == []


@pytest.fixture
def log_in(site, page):
    async def log_in(login, path):
        await page.goto(site.url + path)
        await page.get_by_label("Sign in as").select_option(login)
        await page.get_by_role("button", name="Authorize").click()
        await page.wait_for_url(site.url + path)

    return log_in
