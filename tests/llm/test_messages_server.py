"""The scripted service must be as strict as the real one, or tests against it prove nothing."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import anthropic
import pytest

from tests.support.messages_cache import PromptCache
from tests.support.messages_server import (
    API_KEY,
    API_VERSION,
    MessagesServer,
    delayed,
    held,
    http_error,
    text,
    tool_calls,
    trickling,
    vertex_error,
)

MARK = {"cache_control": {"type": "ephemeral"}}
ASK = {"role": "user", "content": "Plan."}
SHORT = {"type": "text", "text": "Short"}
LONG = {"type": "text", "text": "long " * 500}
MARKED = LONG | MARK
BLANK = {"type": "text", "text": " \n"}
THINKING = {"type": "thinking", "thinking": "", "signature": "signature_0"}
CALL = {"type": "tool_use", "id": "toolu_0_0", "name": "read", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "toolu_0_0", "content": "x"}
BODY = {"model": "m", "max_tokens": 9, "messages": [ASK], "tools": [{"name": "read"}]}


def history(said=(THINKING, CALL), answered=(RESULT,), asked=ASK):
    turns = [{"role": "assistant", "content": said}, {"role": "user", "content": answered}]
    return {"messages": [asked, *turns]}


def user(*blocks):
    return {"messages": [{"role": "user", "content": list(blocks)}]}


def closed(properties, **schema):
    return {"type": "object", "properties": properties, "additionalProperties": False} | schema


def strings(count):
    names = [f"p{n}" for n in range(count)]
    return closed({name: {"type": "string"} for name in names}, required=names)


def formatted(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def output(properties, **schema):
    return formatted(closed(properties, **schema))


def strict(schema):
    return {"tools": [{"name": "read", "strict": True, "input_schema": schema}]}


def used(times, definition):
    return output(
        {f"u{n}": {"$ref": "#/$defs/D"} for n in range(times)}, **{"$defs": {"D": definition}}
    )


@asynccontextmanager
async def connected(*replies, **options):
    async with (
        MessagesServer(*replies, **options) as server,
        anthropic.AsyncAnthropic(api_key=API_KEY, base_url=server.url, max_retries=0) as client,
    ):
        yield server, client


def stream(client, changes=None):
    """The changes go as they are, since the SDK would stop some of them itself."""
    return client.messages.stream(**BODY, extra_body=changes)


async def send(client, changes=None):
    async with stream(client, changes) as events:
        return await events.get_final_message()


async def rejection_of(changes, **options):
    async with connected(tool_calls(("read", {})), {}, **options) as (_, client):
        await send(client)
        try:
            await send(client, changes)
        except anthropic.BadRequestError as error:
            return error.api_message
    return None


@pytest.mark.parametrize(
    "changes",
    [
        history(),
        history(asked={"role": "user", "content": [{"type": "text", "text": "Plan."} | MARK]}),
        history() | {"output_config": {"effort": "low"}},
        history() | {"tool_choice": {"type": "none"}},
        history(answered=[RESULT, SHORT]),
        {"system": [MARKED] * 4},
        formatted(strings(68)),
        used(7, strings(1)),
    ],
)
async def test_it_accepts_what_the_service_accepts(changes):
    assert await rejection_of(changes) is None


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"temperature": 0}, "temperature"),
        ({"top_p": 1}, "top_p"),
        ({"thinking": {"type": "disabled"}}, "thinking"),
        ({"thinking": {"type": "adaptive", "budget_tokens": 1024}}, "thinking"),
        ({"tool_choice": {"type": "any"}}, "forced"),
        ({"tool_choice": {"type": "tool", "name": "read"}}, "forced"),
        ({"messages": [ASK, {"role": "assistant", "content": "{"}]}, "assistant"),
        ({"system": [MARKED] * 5}, "maximum of 4"),
        ({"system": [MARKED] * 4} | MARK, "maximum of 4"),
        (history(answered=[RESULT | {"content": [MARKED] * 5}]), "maximum of 4"),
        (history(said=[THINKING | MARK, CALL]), "no cache_control"),
        (user(SHORT, BLANK), "must have text"),
        (history(said=[THINKING, BLANK, CALL]), "must have text"),
        (history(answered=[RESULT | {"content": [BLANK]}]), "must have text"),
        (history() | {"system": "New."}, "history has changed"),
        (history() | {"tools": []}, "history has changed"),
        (history(asked=ASK | {"content": "Design."}), "history has changed"),
        (history(said=[CALL]), "thinking block"),
        (history(said=[THINKING | {"thinking": "Hm."}, CALL]), "modified"),
        (history(said=[THINKING, CALL | {"input": {"a": 1}}]), "modified"),
        (history(answered=[MARKED, RESULT]), "tool_result"),
        (history(answered=[MARKED]), "tool_result"),
        (output({}, additionalProperties=True), "closed"),
        (output({"a": {"type": "integer", "minimum": 1}}), "minimum"),
        (output({"a": {"type": "string", "nullable": True}}), "nullable"),
        (output({"a": {"type": "string", "format": "path"}}), "format"),
        (output({"a": {"oneOf": []}}), "oneOf"),
        (output({"a": {"$ref": "#"}}), "recursion"),
        (output({f"p{n}": {"type": "string"} for n in range(25)}), "optional"),
        (output({f"p{n}": {"type": ["string", "null"]} for n in range(17)}), "unions"),
        (formatted(strings(69)), "69 properties"),
        (strict(strings(69)), "69 properties"),
        (strict(strings(40)) | formatted(strings(40)), "80 properties"),
        (used(2, strings(39)), "80 properties"),
        (used(8, strings(1)), "9 objects"),
        (output({}, description="long " * 1_500), "grammar is too large"),
    ],
)
async def test_it_rejects_what_the_service_rejects(changes, words):
    assert words in await rejection_of(changes)


async def test_the_grammar_limit_can_be_lifted():
    assert await rejection_of(formatted(strings(81)), grammar_limit=None) is None


@pytest.mark.parametrize("changes", [formatted(strings(1)), strict(strings(1))])
async def test_structured_output_can_be_denied(changes):
    assert await rejection_of(changes) is None
    assert "not allowed" in await rejection_of(changes, structured_output=False)


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ({"x-api-key": API_KEY, "anthropic-version": API_VERSION}, "credentials"),
        ({"authorization": f"Bearer {API_KEY}", "anthropic-version": "2023-06-01"}, "version"),
    ],
)
async def test_it_checks_the_headers(headers, words):
    async with MessagesServer() as server, aiohttp.ClientSession(server.url) as session:
        await session.post("/v1/messages", json=BODY, headers=headers)
    assert words in server.requests[0].rejected


async def test_a_request_over_32_megabytes_is_too_large():
    async with connected() as (_, client):
        with pytest.raises(anthropic.APIStatusError) as raised:
            await send(client, {"system": "x" * 2**25})
    assert (raised.value.status_code, raised.value.type) == (413, "request_too_large")


@pytest.mark.parametrize("blank", ["", "\n\n"])
async def test_a_blank_text_block_is_given_and_must_be_dropped(blank):
    async with connected(tool_calls(("read", {}), blank=blank), {}) as (_, client):
        thinking, given, call = [block.to_dict() for block in (await send(client)).content]
        assert given["text"] == blank
        with pytest.raises(anthropic.BadRequestError, match="must have text"):
            await send(client, history(said=[thinking, given, call]))
        assert (await send(client, history(said=[thinking, call]))).stop_reason == "end_turn"


async def usage_after(first, second):
    async with connected({}, {}) as (_, client):
        await send(client, first)
        usage = (await send(client, second)).usage
    return usage.cache_read_input_tokens, usage.cache_creation_input_tokens, usage.input_tokens


async def test_a_token_is_two_and_a_half_characters_of_tools_system_schema_and_messages():
    tool, schema = {"name": "x" * 13}, strings(1) | {"title": "x" * 3}
    body = {"tools": [tool], "system": [LONG]} | user(LONG) | formatted(schema)
    characters = len(json.dumps(tool)) + 5_000 + len(json.dumps(schema))
    assert await usage_after(body, body) == (0, 0, pytest.approx(characters / 2.5, abs=1))


@pytest.mark.parametrize(
    ("changes", "thousands_read"),
    [
        ({}, 2),
        (output({}), 1),
        ({"output_config": {"effort": "low"}}, 1),
        ({"tool_choice": {"type": "none"}}, 1),
        (user(SHORT, MARKED), 1),
        ({"system": [SHORT, MARKED]}, 0),
        ({"tools": []}, 0),
        ({"model": "another"}, 0),
    ],
)
async def test_a_change_voids_the_cache_from_its_place_on(changes, thousands_read):
    body = {"system": [MARKED]} | user(MARKED)
    read, _, _ = await usage_after(body, body | changes)
    assert read // 1_000 == thousands_read


@pytest.mark.parametrize(
    ("first", "second", "usage"),
    [
        (user(MARKED), user(LONG, MARKED, SHORT), (1_000, 1_000, 2)),
        (user(LONG) | MARK, user(LONG, SHORT) | MARK, (1_000, 2, 0)),
        (user(MARKED), user(LONG), (0, 0, 1_000)),
        (user(LONG, MARKED), user(MARKED), (0, 1_000, 0)),
        (user(SHORT | MARK), user(SHORT | MARK), (0, 0, 2)),
        (user(MARKED), user(LONG, *[SHORT] * 19) | MARK, (1_000, 38, 0)),
        (user(MARKED), user(LONG, *[SHORT] * 20) | MARK, (0, 1_040, 0)),
    ],
)
async def test_a_mark_finds_a_large_enough_marked_prefix_within_twenty_blocks(first, second, usage):
    assert await usage_after(first | {"tools": []}, second | {"tools": []}) == usage


@pytest.mark.parametrize(("ttl", "hits"), [("5m", [0, 1, 1, 0]), ("1h", [0, 1, 1, 1])])
def test_an_entry_lives_from_its_last_use(ttl, hits):
    body, cache = user(LONG) | {"cache_control": {"type": "ephemeral", "ttl": ttl}}, PromptCache()
    reads = [cache.usage(body, now)["cache_read_input_tokens"] for now in (0, 299, 598, 899)]
    assert reads == [1_000 * hit for hit in hits]


async def test_the_schema_is_the_output_formats_or_the_last_that_the_user_gave():
    def task(title):
        return {
            "type": "text",
            "text": f'<schema> is XML.\n<schema>{{"title": "{title}"}}</schema>',
        }

    asked = {"role": "user", "content": [task("old"), task("plan")]}
    read = RESULT | {"content": task("a file")["text"]}
    async with connected(tool_calls(("read", {})), script=lambda _: {}) as (server, client):
        await send(client, {"messages": [asked]})
        await send(client, history(asked=asked, answered=[read]))
        await send(client, history(asked=asked, answered=[read, task("design")]))
        await send(client, {"messages": [asked]} | output({}, title="format"))
        await send(client)
    titles = [request.schema and request.schema["title"] for request in server.requests]
    assert titles == ["plan", "plan", "design", "format", None]


async def test_a_trickle_sends_its_tokens_and_then_goes_on():
    reply = trickling(30_000, interval=0.001)
    async with connected(reply) as (server, client), stream(client) as events:
        received = ""
        async for piece in events.text_stream:
            received += piece
            if len(received) > 75_030:
                break
        assert reply.reached.is_set()
        assert events.current_message_snapshot.stop_reason is None
    assert len(received) == 75_033
    assert server.requests[0].usage["output_tokens"] >= 30_010


@pytest.mark.parametrize("status", [403, 404])
async def test_an_error_carries_its_own_explanation(status):
    async with connected(http_error(status, "Why."), vertex_error(status, "Why.")) as (_, client):
        with pytest.raises(anthropic.APIStatusError) as plain:
            await send(client)
        with pytest.raises(anthropic.APIStatusError) as wrapped:
            await send(client)
    assert (plain.value.status_code, plain.value.api_message) == (status, "Why.")
    assert (wrapped.value.status_code, wrapped.value.body[0]["error"]["message"]) == (
        status,
        "Why.",
    )


async def test_a_reply_waits_for_an_event_or_for_its_time():
    event = asyncio.Event()
    first = held(text("First."), until=event)
    async with connected(first, delayed(text("Second."), 0.05)) as (_, client):
        waiting = asyncio.create_task(send(client))
        await first.reached.wait()
        assert (await send(client)).content[-1].text == "Second."
        assert not waiting.done()
        event.set()
        assert (await waiting).content[-1].text == "First."
