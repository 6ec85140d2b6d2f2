"""`groundplan demo` at a terminal, where it stays to be browsed."""

import asyncio
import os
import pty
import re
import sys

from playwright.async_api import expect

from tests.support.deployment import clean_environment


async def test_the_demos_issue_leads_through_the_sandboxs_login_to_the_plan(page, tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "cart.py").write_text("def total():\n    return 0\n")
    (tmp_path / "issue.md").write_text("Add up the cart\n\n- [ ] `total` adds the prices.\n")
    ours, terminal = pty.openpty()
    asyncio.get_running_loop().add_reader(ours, os.read, ours, 65536)
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "app.cli", "demo", "--path", "shop", "--issue-file", "issue.md"),
        cwd=tmp_path,
        env=clean_environment(),
        stdin=terminal,
        stdout=terminal,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        told = (await demo.stderr.readuntil(b"Ctrl-C")).decode()
        await page.goto(re.search(r"The issue is open at (\S+)", told)[1])
        await page.get_by_role("link", name="Plan page").click()
        await page.get_by_label("Sign in as").select_option("maintainer")
        await page.get_by_role("button", name="Authorize").click()

        await expect(page.get_by_text("No model wrote this.")).to_be_visible()
        await expect(page.get_by_text("approved revision 2")).to_be_visible()
        await page.locator("details.citation summary").first.click()
        await expect(page.locator(".source")).to_contain_text("def total():")
    finally:
        demo.terminate()
        await demo.wait()
        asyncio.get_running_loop().remove_reader(ours)
        os.close(terminal)
        os.close(ours)
