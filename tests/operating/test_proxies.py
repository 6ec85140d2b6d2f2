"""Calls to GitHub, and to a Groundplan server, on a machine with a proxy and a `.netrc`."""

import base64
import os

import pytest
from aiohttp import web

from app.cli.stored_plan import fetch_plan
from app.errors import Failure
from app.github.api import FixedToken, GitHubAPI, connect


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("NETRC", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".netrc").write_text("machine 127.0.0.1 login someone password from-netrc\n")
    (tmp_path / ".netrc").chmod(0o600)


@pytest.fixture
def listen(aiohttp_raw_server):
    async def start():
        async def answer(request):
            server.seen.append(request)
            if request.method == "CONNECT":
                return web.Response(status=403)
            status = 404 if "/plans/" in request.path else 200
            return web.json_response({"code": "no-plan", "message": "None yet."}, status=status)

        server = await aiohttp_raw_server(answer)
        server.seen, server.address = [], f"127.0.0.1:{server.port}"
        return server

    return start


@pytest.fixture
async def host(listen):
    return await listen()


@pytest.fixture
async def proxy(listen):
    return await listen()


async def call(host, token="token", scheme="http"):
    async with connect(f"{scheme}://{host.address}") as connection:
        await GitHubAPI(connection, FixedToken(token)).post("/markdown", data={})


@pytest.mark.parametrize(("token", "sent"), [("token", "Bearer token"), (None, None)])
async def test_a_netrc_login_is_never_sent(host, token, sent):
    await call(host, token)
    assert [request.headers.get("authorization") for request in host.seen] == [sent]


@pytest.mark.parametrize(
    ("prefix", "login"),
    [
        ("http://", None),
        ("", None),
        ("http://me:p%40ss@", f"Basic {base64.b64encode(b'me:p@ss').decode()}"),
    ],
)
async def test_a_proxy_is_obeyed_with_its_own_login_alone(host, proxy, monkeypatch, prefix, login):
    monkeypatch.setenv("HTTP_PROXY", prefix + proxy.address)
    await call(host)
    (request,) = proxy.seen
    assert request.raw_path == f"http://{host.address}/markdown"
    assert request.headers["authorization"] == "Bearer token"
    assert request.headers.get("proxy-authorization") == login
    assert host.seen == []


async def test_https_asks_the_proxy_for_a_tunnel(host, proxy, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy.address}")
    with pytest.raises(Failure, match="ClientHttpProxyError"):
        await call(host, scheme="https")
    (request,) = proxy.seen
    assert (request.method, request.raw_path) == ("CONNECT", host.address)
    assert "authorization" not in request.headers


@pytest.mark.parametrize(
    "variables",
    [
        {"HTTP_PROXY": "http://{}", "NO_PROXY": "127.0.0.1"},
        {"HTTP_PROXY": "socks5://{}", "NO_PROXY": "127.0.0.1"},
        {"HTTPS_PROXY": "http://{}"},
        {"ALL_PROXY": "socks5://{}"},
    ],
)
async def test_a_proxy_that_does_not_apply_is_bypassed(host, proxy, monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value.format(proxy.address))
    await call(host)
    assert (len(host.seen), proxy.seen) == (1, [])


@pytest.mark.parametrize(
    "address", ["socks5://me:hunter2@{}", "http://me:hunter2@{}port", "http://"]
)
async def test_a_proxy_that_cannot_be_used_is_named(host, proxy, monkeypatch, address):
    monkeypatch.setenv("HTTPS_PROXY", address.format(proxy.address))
    with pytest.raises(Failure, match=r"HTTPS_PROXY.*SOCKS.*NO_PROXY") as raised:
        await call(host, scheme="https")
    assert raised.value.code == "bad-setting"
    assert "hunter2" not in raised.value.message


async def test_a_served_plan_is_read_through_the_proxy_with_the_token(host, proxy, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://{proxy.address}")
    with pytest.raises(Failure, match="None yet"):
        await fetch_plan(f"http://{host.address}", "token", "acme/demo", 1, None)
    assert [request.headers["authorization"] for request in proxy.seen] == ["Bearer token"]
