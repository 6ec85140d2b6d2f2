"""The pages on which an operator registers the App and installs it."""

from aiohttp import web
from yarl import URL

from app.sandbox.events import Hub
from app.sandbox.refusal import NotFound, Refusal
from app.sandbox.site.rendering import form_of, page, route


class Settings:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def routes(self) -> list[web.RouteDef]:
        return [
            route("POST", "/settings/apps/new", self.review, any_origin=True),
            route("POST", "/organizations/{org}/settings/apps/new", self.review, any_origin=True),
            route("POST", "/settings/apps/manifest/{code}", self.register),
            # Enterprise Server keeps these under /github-apps.
            route("GET", "/{apps:apps|github-apps}/{slug}/installations/new", self.offer),
            route("POST", "/{apps:apps|github-apps}/{slug}/installations/new", self.install),
        ]

    async def review(self, request: web.Request) -> web.Response:
        manifest = (await form_of(request)).get("manifest", "")
        organization, state = request.match_info.get("org"), request.query.get("state")
        registration = self._hub.registrations.submit(manifest, organization, state)
        return page("register", registration=registration)

    async def register(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(self._hub.registrations.confirm(request.match_info["code"]))

    async def offer(self, request: web.Request) -> web.Response:
        return page("install", app=self._hub.app, accounts=self._accounts(request), done=None)

    async def install(self, request: web.Request) -> web.Response:
        app, account = self._hub.app, (await form_of(request)).get("account", "")
        if account not in self._accounts(request):
            raise Refusal(422, "The App cannot be installed on that account.")
        installation = await self._hub.install(account)
        if app.setup_url:
            onward = URL(app.setup_url) % {"installation_id": installation.id}
            raise web.HTTPFound(onward % {"setup_action": "install"})
        return page("install", app=app, done=installation)

    def _accounts(self, request: web.Request) -> list[str]:
        """A private App installs only on its owner."""
        app = self._hub.app
        if request.match_info["slug"] != app.slug:
            raise NotFound
        others = (each.owner for each in self._hub.repositories.values() if app.public)
        return list(dict.fromkeys(account.login for account in (app.owner, *others)))
