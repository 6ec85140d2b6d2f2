"""Rendering pages, reading forms, and the security rules of every page."""

import hashlib
from functools import wraps
from pathlib import Path

import jinja2
from aiohttp import web
from aiohttp.typedefs import Handler

from app.sandbox.accounts import ROLES, User
from app.sandbox.content import Repository
from app.sandbox.errors import HttpError
from app.sandbox.shapes import REACTIONS
from app.sandbox.state import GitHubState, timestamp

_HERE = Path(__file__).parent
_ASSETS = {"style.css": "text/css", "live.js": "text/javascript"}
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; "
    "style-src-attr 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; "
    "frame-ancestors 'none'"
)


def _hue(text: str) -> int:
    return hashlib.sha256(text.encode()).digest()[0] * 360 // 256


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(timestamp=timestamp, hue=_hue)
_TEMPLATES.globals.update(emoji=REACTIONS)


def page(template: str, status: int = 200, **values: object) -> web.Response:
    html = _TEMPLATES.get_template(f"{template}.html").render(values)
    headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-store"}
    return web.Response(text=html, status=status, content_type="text/html", headers=headers)


def route(method: str, path: str, handler: Handler, *, any_origin: bool = False) -> web.RouteDef:
    """Declare a page's route. Errors are shown as a page, and cross-site posts are refused."""

    @wraps(handler)
    async def guarded(request: web.Request) -> web.StreamResponse:
        try:
            if method == "POST" and not any_origin:
                _require_same_origin(request)
            return await handler(request)
        except HttpError as error:
            return page("error", error.status, error=error)

    return web.route(method, path, guarded)


def asset_route() -> web.RouteDef:
    async def asset(request: web.Request) -> web.Response:
        name = request.match_info["name"]
        text = (_HERE / "static" / name).read_text(encoding="utf-8")
        return web.Response(text=text, content_type=_ASSETS[name])

    return web.get(r"/_static/{name:style\.css|live\.js}", asset)


async def read_form(request: web.Request) -> dict[str, str]:
    try:
        fields = await request.post()
    except (ValueError, LookupError):
        raise HttpError(400, "The form could not be read.") from None
    return {name: value for name, value in fields.items() if isinstance(value, str)}


def people(github: GitHubState, repository: Repository | None = None) -> list[User]:
    """The highest role first, so that a form's default may give commands and read their plans."""
    repositories = [repository] if repository else github.repositories.values()

    def highest_role(user: User) -> int:
        return max((ROLES.index(each.role_of(user).base) for each in repositories), default=0)

    users = (user for user in github.users.values() if user.type == "User")
    return sorted(users, key=highest_role, reverse=True)


def chosen_person(github: GitHubState, form: dict[str, str]) -> str:
    """The login that the form names. The sandbox has no passwords."""
    if form.get("login") not in {user.login for user in people(github)}:
        raise HttpError(422, "Choose one of the sandbox's people.")
    return form["login"]


def _require_same_origin(request: web.Request) -> None:
    own = f"{request.scheme}://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    if request.headers.get("Origin", own) != own or site != "same-origin":
        raise HttpError(403, "This form can be sent only from the sandbox's own pages.")
