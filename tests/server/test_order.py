"""Commands are ordered by GitHub's clock: neither by their ids nor by the server's clock."""

import time
from datetime import timedelta
from email.utils import formatdate
from itertools import count

import pytest

from app.github.api import GitHubClock
from app.store import tables


async def test_the_order_holds_where_ids_fall_with_time(bot):
    bot.github.next_id = count(2_000_000_000, -1).__next__

    async def write(body, by="maintainer"):
        bot.github.clock.advance(2)
        return await bot.send(body, by, deliver=False)

    await write("Keep the old signature.", "reporter")
    cancelled, cancel = await write("/plan"), await write("/plan-cancel")
    old, new = await write("/plan the old way"), await write("/plan --comment the new way")
    await write("An afterthought.", "reporter")

    comments = (cancel, cancelled, new, old)
    codes = [(await bot.redeliver(comment)).code for comment in comments]

    assert codes == ["stopped", "cancelled", "done", "overtaken"]
    assert "Keep the old signature." in bot.model.requests[0].text
    assert "An afterthought." not in bot.model.requests[0].text
    assert (await bot.redeliver(await write("/approve"))).status == "done"


async def test_a_plan_made_while_the_servers_clock_was_fast_can_be_approved(bot):
    await bot.say("/plan --comment")
    in_an_hour = tables.revisions.update().values(stored_at=tables.utc_now() + timedelta(hours=1))
    await bot.database.write(lambda connection: connection.execute(in_an_hour))

    assert (await bot.say("/approve 1")).status == "done"


@pytest.mark.parametrize(("before", "after"), [(3600, 0), (-3600, 0), (0, 3600)])
def test_setting_the_servers_clock_does_not_move_githubs(monkeypatch, before, after):
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() + before)
    clock = GitHubClock()
    clock.observe(formatdate(true_time(), usegmt=True))

    monkeypatch.setattr(time, "time", lambda: true_time() + after)

    assert clock.seconds() == pytest.approx(true_time(), abs=60)
    assert clock.offset == pytest.approx(-after, abs=60)
