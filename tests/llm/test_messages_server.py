"""The scripted service must be as strict as the real one, or tests against it prove nothing."""

import aiohttp
import pytest

from tests.support.messages_cache import PromptCache
from tests.support.messages_server import API_KEY, API_VERSION, MessagesServer, tool_calls

HEADERS = {"authorization": f"Bearer {API_KEY}", "anthropic-version": API_VERSION}
ASK = {"role": "user", "content": "Plan."}
MARKED = {"type": "text", "text": "long " * 600, "cache_control": {"type": "ephemeral"}}
THINKING = {"type": "thinking", "thinking": "", "signature": "signature_0"}
CALL = {"type": "tool_use", "id": "toolu_0_0", "name": "read", "input": {}}
RESULT = {"type": "tool_result", "tool_use_id": "toolu_0_0", "content": "x"}
BODY = {"model": "m", "max_tokens": 9, "messages": [ASK], "tools": [{"name": "read"}]}


def history(said=(THINKING, CALL), answered=(RESULT,)):
    turns = [{"role": "assistant", "content": said}, {"role": "user", "content": answered}]
    return {"messages": [ASK, *turns]}


def output(properties, **schema):
    schema = {"type": "object", "properties": properties, "additionalProperties": False} | schema
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


async def rejection_of(changes, headers=HEADERS):
    async with (
        MessagesServer(tool_calls(("read", {})), {}) as server,
        aiohttp.ClientSession(server.url) as session,
    ):
        for body, sent in ((BODY, HEADERS), (BODY | changes, headers)):
            await (await session.post("/v1/messages", json=body, headers=sent)).read()
    return server.requests[1].rejected


async def test_a_faithful_history_is_accepted():
    assert await rejection_of(history()) is None


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"temperature": 0}, "temperature"),
        ({"thinking": {"type": "disabled"}}, "thinking"),
        ({"tool_choice": {"type": "any"}}, "forced"),
        ({"messages": [ASK, {"role": "assistant", "content": "{"}]}, "assistant"),
        ({"system": [MARKED] * 5}, "maximum of 4"),
        (history() | {"system": "New."}, "history has changed"),
        (history() | {"tools": []}, "history has changed"),
        (history(said=[CALL]), "thinking block"),
        (history(said=[THINKING, CALL | {"input": {"a": 1}}]), "modified"),
        (history(answered=[MARKED, RESULT]), "tool_result"),
        (history(answered=[MARKED]), "tool_result"),
        (output({}, additionalProperties=True), "closed"),
        (output({"a": {"type": "integer", "minimum": 1}}), "minimum"),
        (output({"a": {"oneOf": []}}), "oneOf"),
        (output({"a": {"$ref": "#"}}), "recursion"),
        (output({f"p{n}": {"type": "string"} for n in range(25)}), "optional"),
        (output({f"p{n}": {"type": ["string", "null"]} for n in range(17)}), "unions"),
    ],
)
async def test_it_rejects_what_the_service_rejects(changes, words):
    assert words in await rejection_of(changes)


async def test_it_checks_the_headers():
    assert "credentials" in await rejection_of({}, {"x-api-key": API_KEY})
    assert "version" in await rejection_of({}, HEADERS | {"anthropic-version": "2023-06-01"})


@pytest.mark.parametrize(
    ("changes", "blocks_read"),
    [({}, 2), (output({}), 1), ({"tool_choice": {"type": "none"}}, 1), ({"tools": []}, 0)],
)
def test_a_change_voids_the_cache_from_its_place_on(changes, blocks_read):
    body = BODY | {"system": [MARKED], "messages": [{"role": "user", "content": [MARKED]}]}
    cache = PromptCache()
    cache.usage(body)
    assert cache.usage(body | changes)["cache_read_input_tokens"] // 750 == blocks_read
