"""Git's smart HTTP protocol, for fetching only."""

import asyncio
import base64

from aiohttp import web

from app.sandbox import access
from app.sandbox.content import Repository
from app.sandbox.errors import HttpError, or_404
from app.sandbox.state import GitHubState

_SERVICE = "git-upload-pack"
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="GitHub"'}


class GitHttp:
    def __init__(self, github: GitHubState) -> None:
        self._github = github

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/{owner}/{repo}/info/refs", self.advertise),
            web.post("/{owner}/{repo}/{service:git-(?:upload|receive)-pack}", self.upload),
        ]

    async def advertise(self, request: web.Request) -> web.Response:
        git = self._repository(request, request.query.get("service")).git
        protocol = request.headers.get("Git-Protocol", "")
        refs = await asyncio.to_thread(git.upload_pack, protocol, None)
        greeting = b"" if "version=2" in protocol else f"001e# service={_SERVICE}\n0000".encode()
        kind = f"application/x-{_SERVICE}-advertisement"
        return web.Response(body=greeting + refs, content_type=kind)

    async def upload(self, request: web.Request) -> web.Response:
        git = self._repository(request, request.match_info["service"]).git
        protocol = request.headers.get("Git-Protocol", "")
        pack = await asyncio.to_thread(git.upload_pack, protocol, await request.read())
        return web.Response(body=pack, content_type=f"application/x-{_SERVICE}-result")

    def _repository(self, request: web.Request, service: str | None) -> Repository:
        name = "{owner}/{repo}".format_map(request.match_info).lower().removesuffix(".git")
        password = _password(request)
        try:
            token = access.authenticate(self._github, password)
            repository = or_404(self._github.names.get(name))
            access.require_permission(self._github, token, repository, "contents=read")
        except HttpError as error:
            if password is None or error.status == 401:
                raise web.HTTPUnauthorized(headers=_CHALLENGE, text="Invalid token.") from None
            if error.status == 404:
                raise web.HTTPNotFound(text="Repository not found.") from None
            raise web.HTTPForbidden(text=str(error)) from None
        if service != _SERVICE:
            raise web.HTTPForbidden(text="Write access to repository not granted.")
        return repository


def _password(request: web.Request) -> str | None:
    """The token from basic authentication. A malformed header gives "", which is a bad token."""
    if "Authorization" not in request.headers:
        return None
    scheme, _, encoded = request.headers["Authorization"].partition(" ")
    try:
        user, _, password = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        return ""
    wrong_user = password.startswith("ghs_") and user != "x-access-token"
    return "" if wrong_user or scheme.lower() != "basic" else password
