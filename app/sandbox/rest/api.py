"""All the API's routes, with what GitHub does around each of them."""

from functools import partial

from aiohttp import web

from app.sandbox.events import Hub
from app.sandbox.refusal import Refusal
from app.sandbox.rest import (
    apps,
    comments,
    deliveries,
    issues,
    labels,
    people,
    pulls,
    relations,
    repositories,
    search,
)
from app.sandbox.rest.call import Call
from app.sandbox.rest.quota import Quotas, conditional
from app.sandbox.rest.routing import Route

API_VERSION = "2022-11-28"
_FAMILIES = (
    apps, comments, deliveries, issues, labels, people, pulls, relations, repositories, search
)  # fmt: skip


def api_routes(hub: Hub, prefix: str) -> list[web.RouteDef]:
    quotas = Quotas()
    return [
        web.route(route.method, prefix + route.path, partial(_answer, hub, quotas, route))
        for family in _FAMILIES
        for route in family.routes
    ]


async def _answer(hub: Hub, quotas: Quotas, route: Route, request: web.Request) -> web.Response:
    call = Call(hub, request, await request.read())
    window = quotas.window(call)
    try:
        if request.headers.get("X-GitHub-Api-Version", API_VERSION) != API_VERSION:
            raise Refusal(400, f"The sandbox speaks only version {API_VERSION} of the API.")
        route.check(call)
        window.require_room()
        response = conditional(request, await route.handler(call))
    except Refusal as refusal:
        response = refusal.response()
    window.charge(response)
    response.headers["X-GitHub-Api-Version-Selected"] = API_VERSION
    return response
