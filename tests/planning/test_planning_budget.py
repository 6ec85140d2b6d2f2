import asyncio

import pytest

from app.domain.model_calls import Usage
from app.domain.revision import Readiness
from app.errors import Failure
from app.llm.budget import Budget
from app.llm.connect import open_model
from app.llm.limits import Limits
from app.llm.model import ModelRequest
from app.llm.prices import Prices
from tests.support.messages_server import MessagesServer, text
from tests.support.plans import ScriptedModel, clean_answer, needs_answer, plan_answer, stage_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

A_DOLLAR = Usage(output_tokens=50_000)


class Silent:
    name = "silent"

    def __init__(self):
        self.asked = asyncio.Event()

    async def ask(self, request, on_usage):
        self.asked.set()
        await asyncio.Event().wait()


async def test_tokens_and_dollars_add_up_over_the_calls(plan):
    usage = Usage(input_tokens=1000, cache_write_tokens=200, cache_read_tokens=30, output_tokens=4)
    cost = (await plan(ScriptedModel(usage=usage))).cost

    assert (cost.calls, cost.usage.input_tokens, cost.usage.cache_read_tokens) == (2, 2000, 60)
    assert cost.dollars == pytest.approx(2 * (4000 + 1000 + 12 + 80) / 1e6)


@pytest.mark.parametrize(
    ("limits", "code", "calls"),
    [
        (Limits(dollars=0.01), "run-cap", 0),
        (Limits(dollars=1.05), "run-cap", 1),
        (Limits(calls=1), "call-limit", 1),
        (Limits(deadline_seconds=0), "deadline", 0),
    ],
)
async def test_each_cap_is_checked_before_the_call(plan, limits, code, calls):
    model = ScriptedModel(usage=A_DOLLAR)
    with pytest.raises(Failure) as caught:
        await plan(model, limits=limits)

    assert (caught.value.code, len(model.requests)) == (code, calls)


async def test_a_reply_may_be_no_longer_than_the_money_left(plan):
    async with (
        MessagesServer(script=lambda request: text(clean_answer(request.body))) as server,
        open_model(server.settings()) as model,
    ):
        await plan(model, limits=Limits(output_tokens=64_000))
        await plan(model, limits=Limits(dollars=0.3))

    assert server.requests[0].body["max_tokens"] == 64_000
    assert 4_000 <= server.requests[3].body["max_tokens"] < server.requests[2].body["max_tokens"]
    assert server.requests[2].body["max_tokens"] < 15_000


async def test_a_call_that_fails_is_counted():
    model = ScriptedModel(Failure("model-refused", "It declined."), usage=A_DOLLAR)
    budget = Budget(Limits(), Prices.of(4, 20))
    with pytest.raises(Failure):
        await budget.ask(model, ModelRequest(system=(), messages=()), "plan")

    assert (budget.cost("plan").calls, budget.cost("plan").dollars) == (1, 1)


@pytest.mark.parametrize("limits", [Limits(dollars=2.2), Limits(calls=2)])
async def test_the_plans_repairs_leave_enough_for_the_design(plan, limits):
    model = ScriptedModel(plan_answer("gone.py"), usage=A_DOLLAR)
    revision = await plan(model, limits=limits)

    assert list(map(stage_of, model.requests)) == ["plan", "design"]
    assert revision.readiness is Readiness.DRAFT


async def test_the_deadline_ends_a_call_that_hangs(plan):
    with pytest.raises(Failure, match="deadline"):
        await plan(Silent(), limits=Limits(deadline_seconds=0.3))


async def test_a_run_can_be_cancelled_in_mid_call(plan):
    model = Silent()
    run = asyncio.create_task(plan(model))
    asked = asyncio.create_task(model.asked.wait())
    await asyncio.wait([run, asked], return_when=asyncio.FIRST_COMPLETED)
    run.cancel()

    with pytest.raises(asyncio.CancelledError):
        await run


def reads_while_it_may(request):
    if request.may_call_tools:
        return [("list_folder", {})]
    return clean_answer(request)


@pytest.mark.parametrize("calls", range(2, 8))
async def test_a_policys_call_limit_holds_in_a_deep_run_and_leaves_a_whole_plan(plan, calls):
    model = ScriptedModel(*[reads_while_it_may] * 100)
    revision = await plan(model, deep=True, limits=Limits(calls=calls))

    assert len(model.requests) == calls
    assert revision.readiness is Readiness.NEEDS_REVIEW


async def test_without_a_call_limit_every_turn_can_be_used(plan):
    model = ScriptedModel(needs_answer("src/ledger.py"), *[reads_while_it_may] * 100)
    await plan(model, limits=Limits(tool_turns=10))

    assert sum(request.may_call_tools for request in model.requests) == 2 * 10
