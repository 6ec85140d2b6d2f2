"""A plain HTTP client, so that these tests do not depend on Groundplan's own client."""

import json
from dataclasses import dataclass, field
from types import SimpleNamespace

import aiohttp
import jwt
import pytest
from aiohttp import web

from app.sandbox.accounts import signing_key
from app.sandbox.github import Sandbox


@dataclass
class Client:
    session: aiohttp.ClientSession
    base: str
    token: str | None = None

    def using(self, token):
        return Client(self.session, self.base, token)

    async def send(self, method, path, headers=None, **options):
        url = path if path.startswith("http://127.0.0.1:") else self.base + path
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers = authorization | (headers or {})
        options |= {"headers": headers, "allow_redirects": False}
        async with self.session.request(method, url, **options) as response:
            text = await response.text()
        return SimpleNamespace(
            status=response.status,
            headers=response.headers,
            text=text,
            json=json.loads(text) if response.content_type == "application/json" else None,
            next=str(response.links["next"]["url"]) if "next" in response.links else None,
        )

    async def get(self, path, headers=None, **query):
        return await self.send("GET", path, headers, params=query)

    async def post(self, path, **body):
        return await self.send("POST", path, json=body)

    async def everything(self, path, **query):
        page = await self.get(path, **query)
        return page.json + (await self.everything(page.next) if page.next else [])


@dataclass
class Inbox:
    status: int = 202
    received: list = field(default_factory=list)

    async def receive(self, request):
        body = await request.read()
        self.received.append(
            SimpleNamespace(headers=request.headers, body=body, **json.loads(body))
        )
        return web.Response(status=self.status, text="noted")


@pytest.fixture
async def github(request):
    async with Sandbox(api_prefix=getattr(request, "param", "")) as sandbox:
        yield sandbox


@pytest.fixture
def shop(github):
    files = {"cart.py": "total = 0\n", "docs/read me.md": "# Shop\n"}
    return github.add_repository("acme/shop", files, private=True, roles={"maintainer": "write"})


@pytest.fixture
def issue(github, shop):
    return github.add_issue(shop, "Add coupons", "Shoppers want coupons.")


@pytest.fixture
async def inbox(github, aiohttp_server):
    inbox, application = Inbox(), web.Application()
    application.router.add_post("/webhook", inbox.receive)
    github.webhook_url = str((await aiohttp_server(application)).make_url("/webhook"))
    return inbox


@pytest.fixture
async def anonymous(github):
    async with aiohttp.ClientSession() as session:
        yield Client(session, github.api_url)


@pytest.fixture
def site(github, anonymous):
    return Client(anonymous.session, github.server_url)


@pytest.fixture
def as_app(github, anonymous):
    def client(issued=-60, expires=540, issuer=None, key=None):
        now = github.clock.second()
        claims = {"iat": now + issued, "exp": now + expires, "iss": issuer or github.app_id}
        return anonymous.using(jwt.encode(claims, key or signing_key(), "RS256"))

    return client


@pytest.fixture
def mint(github, shop, as_app):
    path = f"/app/installations/{github.installation_of(shop).id}/access_tokens"
    return lambda **narrowing: as_app().post(path, **narrowing)


@pytest.fixture
def installed(anonymous, mint):
    async def client(**narrowing):
        return anonymous.using((await mint(**narrowing)).json["token"])

    return client


@pytest.fixture
async def api(installed):
    return await installed()
