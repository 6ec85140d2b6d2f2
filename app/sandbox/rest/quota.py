"""Conditional requests and the primary rate limit, which a 304 does not count against."""

import hashlib
from dataclasses import dataclass

from aiohttp import web

from app.sandbox.refusal import Refusal
from app.sandbox.rest.call import Call

WINDOW_SECONDS = 3600


@dataclass
class Window:
    limit: int
    reset: int
    used: int = 0

    def require_room(self) -> None:
        if self.used >= self.limit:
            raise Refusal(403, "API rate limit exceeded.")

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


class Quotas:
    def __init__(self) -> None:
        self._windows: dict[object, Window] = {}

    def window(self, call: Call) -> Window:
        """All of an installation's tokens share one, as all of a person's do."""
        token, now = call.hub.tokens.get(call.credential or ""), call.hub.clock.second()
        payer = token and (token.installation or token.user)
        if payer not in self._windows or self._windows[payer].reset <= now:
            self._windows[payer] = Window(0, now + WINDOW_SECONDS)
        self._windows[payer].limit = call.hub.rate_limit
        return self._windows[payer]


def conditional(request: web.Request, response: web.Response) -> web.Response:
    if request.method != "GET" or not isinstance(response.body, bytes):
        return response
    etag = f'W/"{hashlib.sha256(response.body).hexdigest()}"'
    if request.headers.get("If-None-Match") == etag:
        response = web.Response(status=304)
    response.headers["ETag"] = etag
    return response
