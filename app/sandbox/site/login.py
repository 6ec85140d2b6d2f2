"""The web side of logging in through the App."""

from urllib.parse import urlencode

from aiohttp import web

from app.sandbox.events import Hub
from app.sandbox.refusal import Refusal
from app.sandbox.site.rendering import chosen_person, form_of, page, people, route


class Login:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def routes(self) -> list[web.RouteDef]:
        return [
            route("GET", "/login/oauth/authorize", self.ask),
            route("POST", "/login/oauth/authorize", self.answer),
            route("POST", "/login/oauth/access_token", self.exchange, any_origin=True),
        ]

    async def ask(self, request: web.Request) -> web.Response:
        callback = self._hub.logins.callback_for(request.query)
        return page("authorize", app=self._hub.app, people=people(self._hub), callback=callback)

    async def answer(self, request: web.Request) -> web.Response:
        form = await form_of(request)
        login = None if "cancel" in form else chosen_person(self._hub, form)
        raise web.HTTPFound(self._hub.logins.authorize(str(request.url), login))

    async def exchange(self, request: web.Request) -> web.Response:
        answer = self._hub.logins.exchange({**request.query, **await _fields(request)})
        if "json" in request.headers.get("Accept", ""):
            return web.json_response(answer)
        form = "application/x-www-form-urlencoded"
        return web.Response(text=urlencode(answer), content_type=form)


async def _fields(request: web.Request) -> dict[str, str]:
    if request.content_type != "application/json":
        return await form_of(request)
    try:
        return {name: str(value) for name, value in (await request.json()).items()}
    except (ValueError, AttributeError):
        raise Refusal(400, "The body is not a JSON object.") from None
