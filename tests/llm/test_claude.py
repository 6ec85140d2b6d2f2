import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from typing import Literal

import pytest
from aiohttp import web
from app.llm.attempts import Patience
from app.llm.failures import ModelFailure
from pydantic import BaseModel, Field

from app.config.model_settings import ModelSettings
from app.llm.connect import open_model
from app.llm.model import Message, ModelRequest, ToolSpec
from tests.support.messages_server import (
    API_KEY,
    MessagesServer,
    Reply,
    broken_stream,
    closed_early,
    error_event,
    held,
    http_error,
    stopped,
    text,
    tool_calls,
)

DONE = {"done": True}
READ = ToolSpec(name="read", description="Reads a file.", input_schema={"type": "object"})
READ_A = tool_calls(("read", {"path": "src/a.py"}))


def user(*blocks):
    return Message(role="user", content=blocks)


def request(**changes):
    fields = {
        "system": ({"type": "text", "text": "Plan."},),
        "messages": (user({"type": "text", "text": "The issue."}),),
        "output_schema": {"type": "object", "properties": {"done": {"type": "boolean"}}},
    }
    return ModelRequest(**fields | changes)


@asynccontextmanager
async def scripted(*replies, deadline=30, **settings):
    """Waits are noted in `server.waits` and take no time."""

    async def note(seconds):
        server.waits.append(seconds)

    async with MessagesServer(*replies) as server:
        server.waits = []
        async with open_model(server.settings(**settings), Patience(deadline, sleep=note)) as model:
            yield server, model


async def failure_of(model, **changes):
    with pytest.raises(ModelFailure) as raised:
        await model.ask(request(**changes))
    return raised.value


async def test_an_answer_is_the_text_after_the_thinking():
    async with scripted({"done": "naïve ✓"}, effort="high", output_tokens=900) as (server, model):
        reply = await model.ask(request())
    (sent,) = server.requests
    assert reply.text == '{"done": "naïve ✓"}'
    assert [block["type"] for block in reply.message.content] == ["thinking", "text"]
    assert reply.usage.input_tokens == sent.usage["input_tokens"] > 0
    assert reply.usage.output_tokens == sent.usage["output_tokens"] > 0
    assert (sent.body["model"], sent.body["max_tokens"]) == ("claude-opus-5-5", 900)
    assert sent.body["output_config"]["effort"] == "high"


async def test_a_tool_loop_sends_its_history_back_and_reads_the_cache():
    evidence = {"type": "text", "text": "evidence " * 500, "cache_control": {"type": "ephemeral"}}
    calls = tool_calls(("read", {"path": "a.py"}), ("read", {"path": "b.py"}))
    async with scripted(calls, DONE) as (server, model):
        first = await model.ask(request(system=(evidence,), tools=(READ,)))
        results = [
            {"type": "tool_result", "tool_use_id": call.id, "content": "x = 1"}
            for call in first.tool_calls
        ]
        history = (*request().messages, first.message, user(*results))
        last = await model.ask(
            request(system=(evidence,), messages=history, tools=(READ,), may_call_tools=False)
        )
    assert [call.arguments["path"] for call in first.tool_calls] == ["a.py", "b.py"]
    assert last.usage.cache_read_tokens == first.usage.cache_write_tokens > 1000
    assert [sent.may_call_tools for sent in server.requests] == [True, False]


async def test_a_full_schema_is_reduced_to_one_that_the_service_accepts():
    class Cat(BaseModel):
        kind: Literal["cat"]
        lives: int = Field(9, ge=1, le=9)

    class Dog(BaseModel):
        kind: Literal["dog"]
        title: str = Field("", max_length=40)

    class Home(BaseModel):
        pet: Cat | Dog = Field(discriminator="kind")
        cats: list[Cat] = Field([], min_length=2, max_length=3)

    schema = Home.model_json_schema()
    schema["properties"] |= {f"note{n}": {"type": "string"} for n in range(30)}
    before = repr(schema)
    async with scripted(DONE) as (server, model):
        await model.ask(request(output_schema=schema))
    cat = server.requests[0].schema["$defs"]["Cat"]
    assert cat["required"] == ["kind", "lives"]
    assert "maximum: 9" in cat["properties"]["lives"]["description"]
    assert repr(schema) == before


PASSING = [
    (stopped("schema_enforcement_failed"), "model-schema-failed"),
    (stopped(None), "model-stream-broke"),
    (closed_early(), "model-stream-broke"),
    (closed_early(READ_A), "model-stream-broke"),
    (broken_stream(), "model-stream-broke"),
    (error_event(), "model-overloaded"),
    (error_event("api_error"), "model-unavailable"),
    (http_error(529), "model-overloaded"),
    (http_error(429, "Too many tokens for your usage limit, please wait."), "model-rate-limited"),
    (http_error(502), "model-unavailable"),
    (http_error(408), "model-unavailable"),
    (stopped("pause_turn", ""), "model-paused"),
]


@pytest.mark.parametrize(("trouble", "code"), PASSING)
async def test_passing_trouble_gets_three_attempts_and_then_a_name(trouble, code):
    async with scripted(*[trouble] * 5, DONE) as (server, model):
        failure = await failure_of(model, tools=(READ,))
        assert (failure.code, len(server.requests)) == (code, 3)
        reply = await model.ask(request(tools=(READ,)))
    assert (reply.text, reply.tool_calls) == ('{"done": true}', ())
    paid = [sent.usage.get("input_tokens", 0) for sent in server.requests]
    assert failure.usage.input_tokens == sum(paid[:3])
    assert reply.usage.input_tokens == sum(paid[3:])


LASTING = [
    (stopped("refusal", category="cyber"), "model-refused", "cyber"),
    (stopped("model_context_window_exceeded"), "model-context-too-small", "CONTEXT_TOKENS"),
    (Reply("{", stop_reason="max_tokens", output_tokens=9), "model-context-too-small", "context"),
    (stopped("max_tokens", "Sure! Here is"), "model-ignores-schema", "ignores the output schema"),
    (stopped("something_new"), "model-stopped", "something_new"),
    (http_error(400, "prompt is too long: 9 tokens"), "model-context-too-small", "too small"),
    (http_error(400, "exceeds the available context size"), "model-context-too-small", "too small"),
    (http_error(413), "model-context-too-small", "too small"),
    (http_error(403), "model-key-rejected", "ANTHROPIC_API_KEY"),
    (http_error(404), "model-not-found", "GROUNDPLAN_MODEL"),
    (http_error(400, "Needs data retention."), "model-request-rejected", "Needs data retention."),
    (http_error(400, f"Bad {API_KEY}."), "model-request-rejected", "Bad [redacted]."),
    (http_error(429, code="enforced_spend_limit_reached"), "model-spend-limit", "spending limit"),
    (http_error(400, "You have reached your usage limits."), "model-spend-limit", "spending"),
    (http_error(500, headers={"x-should-retry": "false"}), "model-unavailable", "500"),
    (http_error(429, retry_after=86400), "model-rate-limited", "86400 s"),
    (error_event("invalid_request_error"), "model-request-rejected", "400"),
]


@pytest.mark.parametrize(("trouble", "code", "words"), LASTING)
async def test_lasting_trouble_is_named_at_once(trouble, code, words):
    async with scripted(trouble, DONE) as (server, model):
        failure = await failure_of(model)
    assert (failure.code, len(server.requests), server.waits) == (code, 1, [])
    assert words in failure.message


async def test_a_wrong_key_is_named_and_not_shown():
    async with scripted(DONE, api_key="sk-ant-wrong") as (_, model):
        failure = await failure_of(model)
    assert failure.code == "model-key-rejected"
    assert "sk-ant-wrong" not in failure.message


async def test_a_reply_cut_short_is_tried_once_more_with_less_thinking():
    cut_call = Reply(calls=READ_A.calls, stop_reason="max_tokens")
    async with scripted(stopped("max_tokens"), cut_call, DONE) as (server, model):
        failure = await failure_of(model, tools=(READ,), max_tokens=1000)
    assert [sent.body["output_config"].get("effort") for sent in server.requests] == [None, "low"]
    assert "GROUNDPLAN_OUTPUT_TOKENS" in failure.message
    assert failure.usage.output_tokens == 2000


async def test_a_reply_cut_short_at_the_lowest_effort_is_not_paid_for_again():
    async with scripted(stopped("max_tokens"), DONE, effort="low") as (server, model):
        failure = await failure_of(model)
    assert (failure.code, len(server.requests)) == ("model-output-cut-short", 1)


async def test_attempts_share_the_money_that_is_left_and_a_free_failure_takes_none():
    ten_cents = Reply("{", stop_reason="schema_enforcement_failed", output_tokens=5_000)
    async with scripted(http_error(529), ten_cents, DONE) as (server, model):
        await model.ask(request(reply_dollars=0.25))
    first, second, third = (sent.body["max_tokens"] for sent in server.requests)
    assert 12_499 <= first == second <= 12_500
    assert 7_000 < third < 7_500


async def test_no_attempt_is_made_that_the_cap_cannot_pay_for():
    ten_cents = Reply("{", stop_reason="schema_enforcement_failed", output_tokens=5_000)
    async with scripted(ten_cents, DONE) as (server, model):
        failure = await failure_of(model, reply_dollars=0.15)
    assert (failure.code, len(server.requests), failure.usage.output_tokens) == ("run-cap", 1, 5000)


async def test_a_paused_turn_is_continued():
    async with scripted(stopped("pause_turn", '{"done":'), text(" true}")) as (_, model):
        reply = await model.ask(request())
    assert reply.text == '{"done": true}'


async def test_a_forbidden_tool_call_is_never_a_reply():
    async with scripted(READ_A, DONE) as (_, model):
        reply = await model.ask(request(tools=(READ,), may_call_tools=False))
    assert (reply.text, reply.tool_calls) == ('{"done": true}', ())


async def test_the_output_of_a_broken_stream_is_estimated():
    async with scripted(*[closed_early(text("word " * 1200))] * 3) as (_, model):
        failure = await failure_of(model)
    assert failure.usage.output_tokens >= 3 * 750


async def test_retry_after_is_obeyed_as_seconds_or_a_date():
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=55), usegmt=True)
    limited = [http_error(429, retry_after=7), http_error(529, retry_after=soon)]
    async with scripted(*limited, DONE) as (server, model):
        await model.ask(request())
    assert server.waits[0] == 7
    assert 7 < server.waits[1] <= 55


async def test_a_silent_service_meets_the_deadline():
    async with scripted(held(DONE), deadline=0.2) as (_, model):
        failure = await failure_of(model)
    assert failure.code == "model-timed-out"


async def test_cancelling_stops_a_call_without_another_attempt():
    waiting = held(DONE)
    async with scripted(waiting, DONE) as (server, model):
        asking = asyncio.create_task(model.ask(request()))
        await waiting.reached.wait()
        asking.cancel()
        with pytest.raises(asyncio.CancelledError):
            await asking
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("<html>Sign in</html>", "text/html"),
        ('{"type": "message"}', "application/json"),
        ("event: message_start\ndata: {oops\n\n", "text/event-stream"),
    ],
)
async def test_an_address_that_is_no_messages_service_is_named(aiohttp_server, body, kind):
    async def page(_):
        return web.Response(text=body, content_type=kind)

    application = web.Application()
    application.router.add_post("/v1/messages", page)
    server = await aiohttp_server(application)
    settings = ModelSettings(api_key=API_KEY, base_url=str(server.make_url("")))
    async with open_model(settings, Patience(30, attempts=1)) as model:
        assert (await failure_of(model)).code == "model-bad-reply"


async def test_a_service_that_hangs_up_is_named():
    async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        settings = ModelSettings(api_key=API_KEY, base_url=url)
        async with open_model(settings, Patience(30, attempts=1)) as model:
            assert (await failure_of(model)).code == "model-unreachable"
