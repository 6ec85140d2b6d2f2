"""Commands are ordered by GitHub's clock: neither by their ids nor by the server's clock."""

from datetime import timedelta
from itertools import count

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
