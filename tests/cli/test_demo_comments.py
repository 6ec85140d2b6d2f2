import asyncio
import re

import aiohttp

from tests.support.demo import running_demo


async def test_the_check_that_the_demo_suggests_compares_its_pull_request(tmp_path):
    async with running_demo(tmp_path) as printed, aiohttp.ClientSession() as session:
        issue = re.search(r"The issue is open at (\S+)", printed)[1]
        assert "/plan-check #2 --comment" in printed
        form = {"login": "maintainer", "body": "/plan-check #2 --comment"}
        page = await (await session.post(issue, data=form)).text()
        async with asyncio.timeout(30):
            while "against revision 2" not in page:
                await asyncio.sleep(0.1)
                page = await (await session.get(issue)).text()

    assert "1 of 1 planned file touched, 1 file changed outside the plan" in page


async def test_the_demo_notifies_the_address_that_a_refusal_says_to_set(tmp_path, chat):
    demo = running_demo(tmp_path, GROUNDPLAN_NOTIFY=f"demo/shop={chat.address}")
    async with demo as printed, aiohttp.ClientSession() as session:
        assert chat.received == []
        issue = re.search(r"The issue is open at (\S+)", printed)[1]
        await session.post(issue, data={"login": "maintainer", "body": "/plan-status --notify"})
        await asyncio.wait_for(chat.arrived.wait(), 30)

    assert "Revision 2 is `approved`." in chat.received[0].text
