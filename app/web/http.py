"""What the pages and the API share: parsing URLs, failures' statuses, and security headers."""

import re

from aiohttp import web

from app.errors import Failure

ISSUE = r"/plans/{owner:[A-Za-z0-9_.-]{1,100}}/{repo:[A-Za-z0-9_.-]{1,100}}/{issue:[1-9][0-9]{0,8}}"
# An issue's path on GitHub. No owner has a dot, so this one cannot be "..".
GITHUB_ISSUE = (
    r"/{owner:[A-Za-z0-9_-]{1,100}}/{repo:[A-Za-z0-9_.-]{1,100}}"
    r"/issues/{issue:[1-9][0-9]{0,8}}{slash:/?}"
)


class BadQuery(Failure):
    def __init__(self, message: str) -> None:
        super().__init__("bad-query", message)


def parse_issue(request: web.Request) -> tuple[str, int]:
    path = request.match_info
    return f"{path['owner']}/{path['repo']}", int(path["issue"])


def parse_number(request: web.Request, name: str) -> int | None:
    text = request.query.get(name)
    if not text:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,6}", text):
        raise BadQuery(f"`{name}` must be a whole number, from 1 to 9999999.")
    return int(text)


NO_DATABASE = Failure("database-unavailable", "The database cannot be reached. Try again soon.")

_STATUSES = {
    "bad-query": 400,
    "login-refused": 400,
    "stray-login": 400,
    "no-token": 401,
    "bad-token": 401,
    "hidden-path": 403,
    "no-plan": 404,
    "not-found": 404,
    "suspended": 404,
}


def status_of(failure: Failure) -> int:
    """Any failure not listed is GitHub's or the database's, and is probably temporary."""
    return _STATUSES.get(failure.code, 503)


# No inline script or style, no image but our own, and nothing from another host.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


async def add_security_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
