"""The server's caps on spending, reserved before each call and settled after it."""

import asyncio

import pytest
import sqlalchemy as sa

from app.store import ledger
from app.store.tables import model_calls
from tests.support.deployment import FILES, ROLES, SOURCE, clean_reply
from tests.support.messages_server import Reply, held, http_error, trickling
from tests.support.plans import plan_answer


async def ledger_of(bot):
    query = sa.select(model_calls).order_by(model_calls.c.id)
    return await bot.database.read(lambda connection: connection.execute(query).all())


async def eventually(condition):
    async with asyncio.timeout(60):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_the_daily_cap_stops_an_installation_before_its_next_call(deployment):
    bot = await deployment.start(daily_dollars=0.5)
    bot.model_says(Reply(plan_answer(SOURCE), output_tokens=21_000))

    verdicts = [await bot.say("/plan"), await bot.say("/plan", by="colleague")]

    assert [verdict.code for verdict in verdicts] == ["daily-cap", "daily-cap"]
    assert [request.body["max_tokens"] < 25_000 for request in bot.model.requests] == [True]

    elsewhere = bot.github.add_repository("other/demo", FILES, roles=ROLES)
    assert (await bot.say("/plan", issue=bot.new_issue(repository=elsewhere))).status == "done"


async def test_one_person_may_start_only_so_many_runs_an_hour(deployment):
    bot = await deployment.start(runs_per_hour=1)

    assert (await bot.say("/plan")).status == "done"
    await bot.restart()
    assert (await bot.say("/revise use a setting")).code == "rate-limit"
    assert len(bot.model.requests) == 2

    assert (await bot.say("/approve")).status == "done"
    assert (await bot.say("/plan", by="colleague")).status == "done"


async def test_a_burst_cannot_pass_the_hourly_cap_while_the_first_replies_are_slow(deployment):
    bot, release = await deployment.start(runs_per_hour=2), asyncio.Event()
    bot.model.script = lambda request: held(clean_reply(request), until=release)
    comments = [await bot.send("/plan", issue=bot.new_issue()) for _ in range(6)]

    async def four_have_ended():
        return sum([bool((await bot.record(each)).verdict) for each in comments]) == 4

    await eventually(four_have_ended)
    release.set()

    verdicts = [await bot.ended(comment) for comment in comments]
    assert sum(verdict.code == "rate-limit" for verdict in verdicts) == 4
    assert sum(verdict.status == "done" for verdict in verdicts) == 2
    assert len(bot.model.requests) == 4


async def test_a_run_that_cost_nothing_gives_its_place_back(deployment):
    bot = await deployment.start(runs_per_hour=1)
    bot.model_says(http_error(401))

    assert (await bot.say("/plan")).code == "model-key-rejected"
    assert (await bot.say("/plan")).status == "done"


async def test_a_call_that_only_a_reservation_holds_back_waits_for_it(deployment):
    bot = await deployment.start(daily_dollars=1)
    slow = bot.hold_the_model()
    first = await bot.send("/plan")
    await slow.reached.wait()
    second = await bot.send("/plan", issue=bot.new_issue())

    async def second_wants_the_model():
        return (await bot.record(second)).stage == "plan"

    await eventually(second_wants_the_model)
    await asyncio.sleep(0.4)
    assert len(bot.model.requests) == 1
    slow.release()

    assert [(await bot.ended(each)).status for each in (first, second)] == ["done", "done"]
    assert {request.body["max_tokens"] for request in bot.model.requests} == {32_000}
    assert {row.reserved for row in await ledger_of(bot)} == {None}


async def test_a_cancelled_stream_is_estimated_and_counts_toward_the_caps(deployment):
    bot = await deployment.start(runs_per_hour=1)
    bot.model_says(stream := trickling(30_000))
    running = await bot.send("/plan")
    await stream.reached.wait()
    await asyncio.sleep(0.5)
    await bot.say("/plan-cancel")
    await bot.ended(running)

    (row,) = await ledger_of(bot)
    assert row.tokens_out >= 30_000
    assert row.dollars > 0.6
    assert (await bot.say("/plan")).code == "rate-limit"


async def test_a_call_settled_after_its_command_has_ended_is_counted_and_keeps_no_reply(bot):
    slow = bot.hold_the_model()
    running = await bot.send("/plan")
    await slow.reached.wait()
    await bot.database.write(ledger.close, running.id)
    bot.model_says(design := held(None))
    slow.release()
    await design.reached.wait()

    late, _ = await ledger_of(bot)
    assert (late.reply, late.reserved) == (None, None)
    assert late.dollars > 0


async def test_an_overload_during_the_design_does_not_lose_the_plan(bot):
    bot.model_says(None, *[http_error(529, retry_after=0)] * 4)

    assert (await bot.say("/plan")).status == "done"
    assert [row.task for row in await ledger_of(bot)] == ["plan", "design"]


async def test_triage_and_the_plan_share_one_call_limit(bot):
    bot.set_policy("limits:\n  calls: 2\n")
    bot.model_says({"summary": "It never stops.", "kind": "bug"})

    assert (await bot.say("/plan --triage")).code == "call-limit"
    assert len(bot.model.requests) == 2


async def test_after_a_change_of_model_the_revision_names_both_and_their_true_cost(bot):
    bot.model_says(None, design := held(None))
    comment = await bot.send("/plan")
    await design.reached.wait()
    await bot.restart(model="claude-haiku-5-5")
    await bot.ended(comment)

    stored = (await bot.report()).content
    paid = [row for row in await ledger_of(bot) if row.tokens_out]
    assert [row.model for row in paid] == ["claude-opus-5-5", "claude-haiku-5-5"]
    assert stored.model == "claude-opus-5-5, claude-haiku-5-5"
    assert stored.cost.dollars == pytest.approx(sum(row.dollars for row in paid))
    assert stored.cost.calls == 2
