"""The API's routes, with the version check, the rate limit and ETags that apply to them all."""

import hashlib
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from app.sandbox.errors import HttpError
from app.sandbox.events import GitHubWithWebhooks
from app.sandbox.rest import (
    apps,
    comments,
    issues,
    labels,
    people,
    repositories,
    search,
)
from app.sandbox.rest.routing import Call, RestRoute

API_VERSION = "2022-11-28"
WINDOW_SECONDS = 3600
_FAMILIES = (apps, comments, issues, labels, people, repositories, search)


@dataclass
class RateLimitWindow:
    limit: int
    reset: int
    used: int = 0

    def require_remaining(self) -> None:
        if self.used >= self.limit:
            raise HttpError(403, "API rate limit exceeded.")

    def charge(self, response: web.Response) -> None:
        self.used = min(self.used + (response.status != 304), self.limit)
        figures = {
            "Limit": self.limit,
            "Remaining": self.limit - self.used,
            "Used": self.used,
            "Reset": self.reset,
            "Resource": "core",
        }
        response.headers.update({f"X-RateLimit-{key}": str(n) for key, n in figures.items()})


class RateLimits:
    def __init__(self) -> None:
        self._windows: dict[object, RateLimitWindow] = {}

    def window(self, call: Call) -> RateLimitWindow:
        """The caller's rate limit window. All tokens of one installation or user share it."""
        token, now = call.github.tokens.get(call.credential or ""), call.github.clock.second()
        owner = token and (token.installation or token.user)
        if owner not in self._windows or self._windows[owner].reset <= now:
            self._windows[owner] = RateLimitWindow(0, now + WINDOW_SECONDS)
        self._windows[owner].limit = call.github.rate_limit
        return self._windows[owner]


def apply_etag(request: web.Request, response: web.Response) -> web.Response:
    if request.method != "GET" or not isinstance(response.body, bytes):
        return response
    etag = f'W/"{hashlib.sha256(response.body).hexdigest()}"'
    if request.headers.get("If-None-Match") == etag:
        response = web.Response(status=304)
    response.headers["ETag"] = etag
    return response


def api_routes(github: GitHubWithWebhooks, prefix: str) -> list[web.RouteDef]:
    limits = RateLimits()
    return [
        web.route(route.method, prefix + route.path, partial(_answer, github, limits, route))
        for family in _FAMILIES
        for route in family.routes
    ]


async def _answer(
    github: GitHubWithWebhooks, limits: RateLimits, route: RestRoute, request: web.Request
) -> web.Response:
    call = Call(github, request, await request.read())
    window = limits.window(call)
    try:
        if request.headers.get("X-GitHub-Api-Version", API_VERSION) != API_VERSION:
            raise HttpError(400, f"The sandbox speaks only version {API_VERSION} of the API.")
        route.check(call)
        window.require_remaining()
        response = apply_etag(request, await route.handler(call))
    except HttpError as error:
        response = error.response()
    window.charge(response)
    response.headers["X-GitHub-Api-Version-Selected"] = API_VERSION
    return response
