import os
import subprocess
import sys

import pytest

from app.config.model_settings import ModelSettings
from app.domain.model_calls import Message, Usage
from app.errors import Failure
from app.llm.connect import open_model, prices_for
from app.llm.model import ModelRequest
from tests.support.messages_server import API_KEY, MessagesServer

REQUEST = ModelRequest(
    system=(),
    messages=(Message(role="user", content=({"type": "text", "text": "Plan."},)),),
)
BEDROCK = "GROUNDPLAN_PROVIDER=bedrock AWS_REGION=eu-west-1 ANTHROPIC_BEDROCK_BASE_URL={url}"
VERTEX = (
    "GROUNDPLAN_PROVIDER=vertex ANTHROPIC_VERTEX_PROJECT_ID=acme ANTHROPIC_VERTEX_BASE_URL={url}/v1"
)
FOUNDRY = "GROUNDPLAN_PROVIDER=foundry ANTHROPIC_FOUNDRY_BASE_URL={url}/anthropic"
BEDROCK_PATH = "/model/claude-opus-5-5/invoke-with-response-stream"
MACHINE_CREDENTIALS = (
    *("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_FOUNDRY_API_KEY"),
    *("AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"),
    *("AWS_SESSION_TOKEN", "GROUNDPLAN_VERTEX_TOKEN"),
)


@pytest.fixture
async def server():
    async with MessagesServer() as server:
        yield server


@pytest.fixture
def from_file(server, tmp_path, monkeypatch):
    """Settings from a checkout's `.env`, on a machine that has every credential of its own."""
    for name in ModelSettings.model_fields:
        monkeypatch.delenv(ModelSettings.name_of(name), raising=False)
    for name in MACHINE_CREDENTIALS:
        monkeypatch.setenv(name, "machine-secret")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Gateway-Key: machine-secret")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")

    def load(lines):
        (tmp_path / ".env").write_text("\n".join(lines.format(url=server.url, key=API_KEY).split()))
        return ModelSettings.load(folder=tmp_path)

    return load


@pytest.mark.parametrize(
    ("lines", "path"),
    [
        ("ANTHROPIC_BASE_URL={url} ANTHROPIC_API_KEY={key}", "/v1/messages"),
        ("ANTHROPIC_BASE_URL={url}/ ANTHROPIC_AUTH_TOKEN={key}", "/v1/messages"),
        (BEDROCK + " AWS_BEARER_TOKEN_BEDROCK={key}", BEDROCK_PATH),
        (BEDROCK + " AWS_ACCESS_KEY_ID={key} AWS_SECRET_ACCESS_KEY=dummy", BEDROCK_PATH),
        (
            VERTEX + " GROUNDPLAN_VERTEX_TOKEN={key}",
            "/v1/projects/acme/locations/global/publishers/anthropic/models/"
            "claude-opus-5-5:streamRawPredict",
        ),
        (FOUNDRY + " ANTHROPIC_FOUNDRY_API_KEY={key}", "/anthropic/v1/messages"),
    ],
)
async def test_each_provider_answers_and_gets_only_the_files_credentials(
    server, from_file, lines, path
):
    server.queue({"done": True})
    before = dict(os.environ)
    async with open_model(from_file(lines)) as model:
        reply = await model.ask(REQUEST, lambda _: None)
    (sent,) = server.requests
    assert (reply.text, sent.path) == ('{"done": true}', path)
    assert "machine-secret" not in repr(sent)
    assert dict(os.environ) == before


@pytest.mark.parametrize(
    "lines",
    ["ANTHROPIC_BASE_URL={url}", BEDROCK, BEDROCK + " AWS_ACCESS_KEY_ID={key}", VERTEX, FOUNDRY],
)
async def test_an_address_from_a_file_without_credentials_is_refused(server, from_file, lines):
    with pytest.raises(Failure, match=r"BASE_URL comes from \.env"):
        async with open_model(from_file(lines)):
            pass
    assert server.requests == []


async def test_an_address_from_the_environment_gets_a_gateways_headers(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Gateway-Key: mine")
    server.queue({"done": True})
    async with open_model(server.settings()) as model:
        await model.ask(REQUEST, lambda _: None)
    assert server.requests[0].headers["x-gateway-key"] == "mine"


@pytest.mark.parametrize(
    ("settings", "missing"),
    [
        ({}, "ANTHROPIC_API_KEY"),
        ({"provider": "bedrock"}, "AWS_REGION"),
        ({"provider": "vertex"}, "ANTHROPIC_VERTEX_PROJECT_ID"),
        ({"provider": "foundry"}, "ANTHROPIC_FOUNDRY_API_KEY"),
        ({"provider": "foundry", "foundry_key": "dummy"}, "ANTHROPIC_FOUNDRY_RESOURCE"),
    ],
)
async def test_what_is_missing_is_named(settings, missing):
    with pytest.raises(Failure, match=f"{missing} is not set.*GROUNDPLAN_MODEL=none"):
        async with open_model(ModelSettings(**settings)):
            pass


@pytest.mark.parametrize(("provider", "module"), [("bedrock", "boto3"), ("vertex", "google.auth")])
async def test_a_missing_extra_is_named(monkeypatch, provider, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(Failure, match=rf"'\.\[{provider}\]'"):
        async with open_model(ModelSettings(provider=provider)):
            pass


@pytest.mark.parametrize("variable", ["all_proxy", "https_proxy"])
@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
async def test_a_socks_proxy_that_cannot_be_used_is_named(server, monkeypatch, variable, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv(variable, server.url.replace("http://", f"{scheme}://me:hunter2@"))
    with pytest.raises(Failure, match=rf"{variable.upper()}.*--with socksio") as raised:
        async with open_model(server.settings()):
            pass
    assert raised.value.code == "model-not-configured"
    assert "hunter2" not in raised.value.message


async def test_an_http_proxy_is_accepted(server, monkeypatch):
    monkeypatch.setenv("https_proxy", server.url)
    async with open_model(server.settings()) as model:
        assert model.name == server.settings().model


def test_no_model_needs_no_sdk():
    program = """
import asyncio, sys
from app.config.model_settings import ModelSettings
from app.llm.connect import open_model

async def main():
    async with open_model(ModelSettings(model="none")) as model:
        print(model, "anthropic" in sys.modules)

asyncio.run(main())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "None False\n"


USAGE = Usage(
    input_tokens=1_000_000,
    cache_write_tokens=2_000_000,
    cache_read_tokens=10_000_000,
    output_tokens=100_000,
)


@pytest.mark.parametrize(
    ("settings", "dollars"),
    [
        ({}, 4 + 10 + 2 + 2),
        ({"model": "global.anthropic.claude-sonnet-5-6"}, 2 + 5 + 2 + 1),
        ({"model": "claude-opus-5-55"}, 15 + 37.5 + 15 + 7.5),
        ({"model": "homemade", "price_input": 0, "price_output": 0}, 0),
        ({"price_input": 8, "price_cache_read": 0.2}, 8 + 20 + 2 + 2),
    ],
)
def test_prices_are_listed_or_set_and_an_unknown_model_is_dear(settings, dollars):
    assert prices_for(ModelSettings(**settings)).dollars(USAGE) == pytest.approx(dollars)
