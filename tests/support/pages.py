"""A deployment with its pages open, and a browser's worth of HTTP.

maintainer = await site.log_in("maintainer")
page = await maintainer.get("/plans/acme/demo/1")
assert "Action Plan" in page.text
"""

from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from html.parser import HTMLParser

import aiohttp
from yarl import URL

from app.github.login import CALLBACK_PATH
from app.jobs.services import Settings
from app.web.server import free_port, serving
from tests.support.reuse import copy_empty_database

PLAN = "/plans/acme/demo/1"


class Page(HTMLParser):
    """`text` is what a reader sees, with its spaces squeezed. `tags` are (name, attributes)."""

    def __init__(self, html, status=200, headers=None):
        super().__init__()
        self.html, self.status, self.headers = html, status, headers
        self.tags, self._pieces = [], []
        self.feed(html)
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._pieces.append(data)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


@dataclass
class Client:
    session: aiohttp.ClientSession
    url: str

    async def get(self, path, method="GET", **options):
        """Follows no redirect."""
        address = URL(path if "://" in path.partition("?")[0] else self.url + path, encoded=True)
        async with self.session.request(method, address, allow_redirects=False, **options) as reply:
            return Page(await reply.text(), reply.status, reply.headers)


class Site:
    def __init__(self, bot, stack):
        self.bot, self.github, self.url = bot, bot.github, bot.server.url
        self._stack = stack

    async def client(self):
        session = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        return Client(await self._stack.enter_async_context(session), self.url)

    async def consent(self, client, login, query=""):
        """The address that GitHub sends the browser back to."""
        started = await client.get(f"/login{query}")
        return self.github.logins.authorize(started.headers["location"], login)

    async def log_in(self, login):
        client = await self.client()
        finished = await client.get(await self.consent(client, login))
        assert finished.status == 303, finished.text
        return client

    async def api(self, login, path=PLAN):
        headers = {"Authorization": f"Bearer {self.github.personal_token(login)}"}
        return await (await self.client()).get(f"/api/v1{path}", headers=headers)

    async def pass_time(self, seconds):
        """The server learns the time from GitHub's next answer."""
        self.github.clock.advance(seconds)
        await self.bot.server.services.github.as_app.getitem("/app")


@asynccontextmanager
async def open_site(deployment, **environment):
    github, port = deployment.github, free_port()
    deployment.environment |= {
        "GROUNDPLAN_URL": f"http://127.0.0.1:{port}",
        "GITHUB_CLIENT_ID": github.app.client_id,
        "GITHUB_CLIENT_SECRET": github.app.client_secret,
        **environment,
    }
    settings = Settings.load(deployment.environment, deployment.folder)
    copy_empty_database(settings.server)
    github.app.callback_urls.append(settings.server.url + CALLBACK_PATH)
    async with AsyncExitStack() as stack:
        deployment.server = await stack.enter_async_context(serving(settings, "127.0.0.1", port))
        github.webhook_url = f"{deployment.server.url}/webhook"
        stack.callback(github.faults.clear)
        yield Site(deployment, stack)
