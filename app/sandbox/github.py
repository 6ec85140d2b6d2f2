"""A stateful GitHub on loopback, for the demo and the tests.

    async with Sandbox() as github:  # Sandbox(api_prefix="/api/v3") is an Enterprise Server.
        # The server under test needs .api_url, .server_url, .app_id, .private_key and
        # .webhook_secret, and may share .clock, a `() -> float` that .clock.advance(seconds) moves.
        github.webhook_url = "http://127.0.0.1:8080/webhook"

        shop = github.add_repository(
            "acme/shop", {"cart.py": "..."}, private=True, roles={"maintainer": "write"}
        )
        issue = github.add_issue(shop, "Add coupons", "As a shopper...")
        github.add_comment(issue, "reporter", github.attach(shop, png_bytes).markdown)
        comment = await github.comment(issue, "maintainer", "/plan --comment")
        assert comment.status == 202
        await github.deliver(comment)  # Again with the same GUID, or after `deliver=False`.

        await github.until(lambda: "rocket" in comment.reaction_names)
        assert github.writes.summary() == [("comment", 1, issue.bot_comments[0].body)]
        assert github.writes.kinds(reactions=True)[0] == "reaction.add"
        assert github.minted[0].repository_ids == {shop.id}

        github.faults.fail("POST", "*/comments", 502, after=True)  # Made, but answered 502.
        github.faults.drop("POST", "*/labels", times=None)  # Until it is cleared.
        held = github.faults.hold("GET", "*/permission")
        await held.reached()
        issue.locked = True  # Likewise issue.deleted and shop.archived.
        held.release()

The set-up methods are in `state.GitHubState`, those that send webhooks in
`events.GitHubWithWebhooks` and `issue_actions.IssueActions`, and the kinds of write in
`records.Write`. `.requests` holds every request, and `.shapes.issue_url(issue)` is an issue's page.
docs/sandbox.md has the rest.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from typing import Self, TypeVar

from app.sandbox.accounts import DEFAULT_PERMISSIONS, signing_key_pem
from app.sandbox.issue_actions import IssueActions
from app.sandbox.rest.api import api_routes
from app.sandbox.server import Faults, SandboxServer
from app.sandbox.site.downloads import Downloads
from app.sandbox.site.git_http import GitHttp
from app.sandbox.site.pages import BrowsingPages, LoginPages, SettingsPages
from app.sandbox.site.rendering import asset_route

T = TypeVar("T")


class Sandbox(IssueActions):
    """`permissions` are the App's. `port` is that of the web address; 0 picks a free one."""

    def __init__(
        self,
        api_prefix: str = "",
        permissions: Mapping[str, str] = DEFAULT_PERMISSIONS,
        port: int = 0,
    ) -> None:
        super().__init__(permissions)
        self.faults = Faults()
        self.private_key = signing_key_pem()
        self._api_prefix = api_prefix
        self._port = port

    @property
    def app_id(self) -> str:
        return str(self.app.id)

    @property
    def app_slug(self) -> str:
        return self.app.slug

    async def until(self, condition: Callable[[], T], seconds: float = 30) -> T:
        """Wait until `condition` returns a true value, and return that value."""
        for _ in range(int(seconds * 100)):
            if result := condition():
                return result
            await asyncio.sleep(0.01)
        written = self.writes.kinds(reactions=True)
        raise TimeoutError(f"Still waiting after {seconds} s. Writes so far: {written}")

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            stack.callback(self._storage.cleanup)
            stack.push_async_callback(self.webhooks.close)
            await self._listen(stack)
            self._running = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    async def _listen(self, stack: AsyncExitStack) -> None:
        """Listen on one port for an Enterprise Server, or on two (web and API) for github.com."""
        prefix = self._api_prefix
        server = SandboxServer(self, self.faults, prefix)
        parts = (
            LoginPages(self),
            SettingsPages(self),
            Downloads(self),
            GitHttp(self),
            BrowsingPages(self),
        )
        site = [asset_route(), *(route for part in parts for route in part.routes())]
        api = api_routes(self, prefix)
        at_web_address = server.listening(api + site if prefix else site, self._port)
        self.server_url = await stack.enter_async_context(at_web_address)
        if prefix:
            self.api_url = self.server_url + prefix
        else:
            self.api_url = await stack.enter_async_context(server.listening(api))
