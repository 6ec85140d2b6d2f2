import asyncio
import ssl
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from app.config.model_settings import ModelSettings
from app.domain.model_calls import Message
from app.errors import Failure
from app.llm.budget import Budget
from app.llm.connect import open_model, prices_for
from app.llm.limits import Limits
from app.llm.model import ModelRequest, ToolSpec
from app.llm.retry import RetryPolicy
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
    trickling,
    vertex_error,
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
    }
    return ModelRequest(**fields | changes)


class Client:
    """The model behind a budget. Waits are noted in `waits` and take no time."""

    def __init__(self, model, settings):
        self.waits = []
        self._model = model
        policy = RetryPolicy(sleep=self._note)
        self._budget = Budget(Limits.of(settings), prices_for(settings), retry_policy=policy)

    async def _note(self, seconds):
        self.waits.append(seconds)

    async def ask(self, **changes):
        return await self._budget.ask(self._model, request(**changes), "task")

    async def failure(self, **changes):
        with pytest.raises(Failure) as raised:
            await self.ask(**changes)
        return raised.value

    @property
    def usage(self):
        return self._budget.cost("task").usage


@asynccontextmanager
async def connected(settings):
    async with open_model(settings) as model:
        yield Client(model, settings)


@asynccontextmanager
async def scripted(*replies, **settings):
    async with (
        MessagesServer(*replies, structured_output=False) as server,
        connected(server.settings(**settings)) as client,
    ):
        yield server, client


async def test_an_answer_is_the_text_after_the_thinking():
    async with scripted({"done": "naïve ✓"}, effort="high", output_tokens=900) as (server, client):
        reply = await client.ask()
    (sent,) = server.requests
    assert reply.text == '{"done": "naïve ✓"}'
    assert [block["type"] for block in reply.message.content] == ["thinking", "text"]
    assert client.usage.input_tokens == sent.usage["input_tokens"] > 0
    assert client.usage.output_tokens == sent.usage["output_tokens"] > 0
    assert (sent.body["model"], sent.body["max_tokens"]) == ("claude-opus-5-5", 900)
    assert sent.body["output_config"] == {"effort": "high"}


@pytest.mark.parametrize("blank", [None, "", " \n"])
async def test_a_tool_loop_sends_its_history_back_without_blank_text(blank):
    evidence = {"type": "text", "text": "evidence " * 500, "cache_control": {"type": "ephemeral"}}
    calls = tool_calls(("read", {"path": "a.py"}), ("read", {"path": "b.py"}), blank=blank)
    async with scripted(calls, DONE) as (server, client):
        first = await client.ask(system=(evidence,), tools=(READ,))
        results = [
            {"type": "tool_result", "tool_use_id": call.id, "content": "x = 1"}
            for call in first.tool_calls
        ]
        history = (*request().messages, first.message, user(*results))
        await client.ask(system=(evidence,), messages=history, tools=(READ,), may_call_tools=False)
    assert [call.arguments["path"] for call in first.tool_calls] == ["a.py", "b.py"]
    assert [each["type"] for each in first.message.content] == ["thinking", *["tool_use"] * 2]
    assert client.usage.cache_read_tokens == client.usage.cache_write_tokens > 1000
    assert [sent.may_call_tools for sent in server.requests] == [True, False]


FAULTY_REPLIES = [
    (stopped("schema_enforcement_failed"), "model-schema-failed"),
    (stopped(None), "model-stream-broke"),
    (closed_early(), "model-stream-broke"),
    (closed_early(READ_A), "model-stream-broke"),
    (broken_stream(), "model-stream-broke"),
    (stopped("pause_turn", ""), "model-paused"),
]


@pytest.mark.parametrize(("trouble", "code"), FAULTY_REPLIES)
async def test_a_faulty_reply_gets_three_attempts_and_then_a_name(trouble, code):
    async with scripted(*[trouble] * 5, DONE) as (server, client):
        failure = await client.failure(tools=(READ,))
        assert (failure.code, len(server.requests)) == (code, 3)
        reply = await client.ask(tools=(READ,))
    assert (reply.text, reply.tool_calls) == ('{"done": true}', ())
    assert client.usage.input_tokens == sum(sent.usage["input_tokens"] for sent in server.requests)


OUTAGES = [
    (error_event(), "model-overloaded"),
    (error_event("api_error"), "model-unavailable"),
    (http_error(529), "model-overloaded"),
    (http_error(529, retry_after=0), "model-overloaded"),
    (http_error(429, "Too many tokens for your usage limit, please wait."), "model-rate-limited"),
    (http_error(502), "model-unavailable"),
    (http_error(408), "model-unavailable"),
]


@pytest.mark.parametrize(("trouble", "code"), OUTAGES)
async def test_an_outage_is_waited_out_for_minutes_and_then_named(trouble, code):
    async with scripted(*[trouble] * 10, DONE, *[trouble] * 40) as (_, client):
        assert (await client.ask()).text == '{"done": true}'
        client.waits.clear()
        assert (await client.failure()).code == code
    assert 540 < sum(client.waits) <= 600
    assert client.waits[0] < 2 < 29 < client.waits[-1] < 31


async def test_no_wait_is_begun_that_would_pass_the_deadline():
    async with scripted(http_error(529, retry_after=90), DONE, run_seconds=60) as (_, client):
        assert ((await client.failure()).code, client.waits) == ("model-overloaded", [])


LASTING = [
    (stopped("refusal", category="cyber"), "model-refused", "cyber"),
    (stopped("model_context_window_exceeded"), "model-context-too-small", "CONTEXT_TOKENS"),
    (Reply("{", stop_reason="max_tokens", output_tokens=9), "model-context-too-small", "context"),
    (stopped("max_tokens", "Sure! Here is"), "model-ignores-schema", "ignores the schema"),
    (stopped("something_new"), "model-stopped", "something_new"),
    (http_error(400, "prompt is too long: 9 tokens"), "model-context-too-small", "9 tokens"),
    (http_error(400, "exceeds the available context size"), "model-context-too-small", "too small"),
    (http_error(413), "model-context-too-small", "too small"),
    (http_error(403), "model-key-rejected", "ANTHROPIC_API_KEY"),
    (http_error(403, "Not in your region."), "model-key-rejected", "Not in your region."),
    (http_error(404), "model-not-found", "GROUNDPLAN_MODEL"),
    (http_error(404, "Ask @admin to enable it."), "model-not-found", "`Ask @admin to enable it.`"),
    (http_error(400, "Why. " * 200 + "Do this."), "model-request-rejected", "Why. Do this."),
    (vertex_error(400, "Denied by a policy."), "model-request-rejected", "`Denied by a policy.`"),
    (http_error(400, f"Bad {API_KEY}."), "model-request-rejected", "Bad [redacted]."),
    (http_error(429, code="enforced_spend_limit_reached"), "model-spend-limit", "spending limit"),
    (http_error(400, "You have reached your usage limits."), "model-spend-limit", "spending"),
    (http_error(500, headers={"x-should-retry": "false"}), "model-unavailable", "500"),
    (http_error(429, retry_after=86400), "model-rate-limited", "86400 s"),
    (error_event("invalid_request_error"), "model-request-rejected", "400"),
]


@pytest.mark.parametrize(("trouble", "code", "words"), LASTING)
async def test_lasting_trouble_is_named_at_once(trouble, code, words):
    async with scripted(trouble, DONE) as (server, client):
        failure = await client.failure()
    assert (failure.code, len(server.requests), client.waits) == (code, 1, [])
    assert words in failure.message


async def test_a_wrong_key_is_named_and_not_shown():
    async with scripted(DONE, api_key="sk-ant-wrong") as (_, client):
        failure = await client.failure()
    assert failure.code == "model-key-rejected"
    assert "sk-ant-wrong" not in failure.message


async def test_a_reply_cut_short_is_tried_once_more_with_less_thinking():
    cut_call = Reply(calls=READ_A.calls, stop_reason="max_tokens")
    async with scripted(stopped("max_tokens"), cut_call, DONE) as (server, client):
        failure = await client.failure(tools=(READ,), max_tokens=1000)
    assert [sent.body.get("output_config") for sent in server.requests] == [None, {"effort": "low"}]
    assert "GROUNDPLAN_OUTPUT_TOKENS" in failure.message
    assert client.usage.output_tokens == 2000


async def test_a_reply_cut_short_at_the_lowest_effort_is_not_paid_for_again():
    async with scripted(stopped("max_tokens"), DONE, effort="low") as (server, client):
        failure = await client.failure()
    assert (failure.code, len(server.requests)) == ("model-output-cut-short", 1)


async def test_attempts_share_the_money_that_is_left_and_a_free_failure_takes_none():
    ten_cents = Reply("{", stop_reason="schema_enforcement_failed", output_tokens=5_000)
    async with scripted(http_error(529), ten_cents, DONE, run_dollars=0.25) as (server, client):
        await client.ask()
    first, second, third = (sent.body["max_tokens"] for sent in server.requests)
    assert 12_400 <= first == second <= 12_500
    assert 7_000 < third < 7_500


async def test_no_attempt_is_made_that_the_cap_cannot_pay_for():
    ten_cents = Reply("{", stop_reason="schema_enforcement_failed", output_tokens=5_000)
    async with scripted(ten_cents, DONE, run_dollars=0.15) as (server, client):
        failure = await client.failure()
    assert (failure.code, len(server.requests), client.usage.output_tokens) == ("run-cap", 1, 5000)


async def test_a_paused_turn_is_continued():
    async with scripted(stopped("pause_turn", '{"done":'), text(" true}")) as (_, client):
        reply = await client.ask()
    assert reply.text == '{"done": true}'


async def test_a_forbidden_tool_call_is_never_a_reply():
    async with scripted(READ_A, DONE) as (_, client):
        reply = await client.ask(tools=(READ,), may_call_tools=False)
    assert (reply.text, reply.tool_calls) == ('{"done": true}', ())


async def test_the_output_of_a_broken_stream_is_estimated():
    async with scripted(*[closed_early(text("word " * 1200))] * 3) as (_, client):
        await client.failure()
    assert client.usage.output_tokens >= 3 * 750


async def test_a_stream_that_trickles_past_the_deadline_is_estimated():
    async with scripted(trickling(30_000), run_seconds=2) as (_, client):
        assert (await client.failure()).code == "deadline"
    assert 30_000 <= client.usage.output_tokens < 31_000


async def test_retry_after_is_obeyed_as_seconds_or_a_date():
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=55), usegmt=True)
    limited = [http_error(429, retry_after=7), http_error(529, retry_after=soon)]
    async with scripted(*limited, DONE) as (_, client):
        await client.ask()
    assert client.waits[0] == 7
    assert 40 < client.waits[1] <= 55


async def test_a_silent_service_meets_the_deadline():
    async with scripted(held(DONE), run_seconds=0.2) as (_, client):
        failure = await client.failure()
    assert failure.code == "deadline"


async def test_cancelling_stops_a_call_without_another_attempt():
    waiting = held(DONE)
    async with scripted(waiting, DONE) as (server, client):
        asking = asyncio.create_task(client.ask())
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
    async with connected(settings) as client:
        assert (await client.failure()).code == "model-bad-reply"


async def test_a_service_that_hangs_up_is_named():
    async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        settings = ModelSettings(api_key=API_KEY, base_url=url)
        async with connected(settings) as client:
            assert (await client.failure()).code == "model-unreachable"
        assert len(client.waits) == 2


async def test_a_service_that_answered_and_then_went_away_is_waited_for():
    async with MessagesServer(DONE) as server:
        opened = connected(server.settings())
        client = await opened.__aenter__()
        await client.ask()
    assert (await client.failure()).code == "model-unreachable"
    await opened.__aexit__(None, None, None)
    assert sum(client.waits) > 540


async def test_an_untrusted_certificate_is_named_with_the_librarys_words(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=model.test")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (tmp_path / "own.pem").write_bytes(
        unsigned.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, form, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "own.pem")
    listening = asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=context)
    async with await listening as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with connected(ModelSettings(api_key=API_KEY, base_url=url)) as client:
            failure = await client.failure()
    assert (failure.code, client.waits) == ("model-unreachable", [])
    assert "SSL_CERT_FILE" in failure.message
    assert "CERTIFICATE_VERIFY_FAILED" in failure.message
