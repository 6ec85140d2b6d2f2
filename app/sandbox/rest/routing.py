"""Declaring API routes, each with the credential or the permission that it needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from app.sandbox import access
from app.sandbox.refusal import Refusal
from app.sandbox.rest.call import Call

Handler = Callable[[Call], Awaitable[web.Response]]
Declaration = Callable[[Handler], Handler]

ISSUE = "/issues/{number:[0-9]+}"
COMMENT = "/issues/comments/{comment_id:[0-9]+}"
_BY_NAME = "/repos/{owner}/{repo}"
_BY_ID = "/repositories/{repository_id:[0-9]+}"


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    check: Callable[[Call], object]
    handler: Handler


class Routes(list[Route]):
    def anyone(self, method: str, path: str) -> Declaration:
        """Open to all, though a token that is sent has to be good."""
        return self._declare(method, [path], lambda call: call.token)

    def client(self, method: str, path: str) -> Declaration:
        """For the App's client id and secret, which the handler checks."""
        return self._declare(method, [path], lambda _call: None)

    def app(self, method: str, path: str, *, in_repository: bool = False) -> Declaration:
        """For the App's JWT."""

        def check(call: Call) -> None:
            access.require_app(call.hub, call.credential)
            if in_repository:
                _redirect_if_renamed(call)

        paths = [_BY_NAME + path, _BY_ID + path] if in_repository else [path]
        return self._declare(method, paths, check)

    def repository(self, method: str, path: str, need: str) -> Declaration:
        """Under a repository, by its name and by its id."""

        def check(call: Call) -> None:
            access.require(call.hub, call.token, call.repository, need)
            _redirect_if_renamed(call)

        return self._declare(method, [_BY_NAME + path, _BY_ID + path], check)

    def _declare(
        self, method: str, paths: list[str], check: Callable[[Call], object]
    ) -> Declaration:
        def declare(handler: Handler) -> Handler:
            self.extend(Route(method, path, check, handler) for path in paths)
            return handler

        return declare


def _redirect_if_renamed(call: Call) -> None:
    name = call.repository.name
    if call.path.get("repo", name).lower() != name.lower():
        _, _, under_repos = call.request.raw_path.partition("/repos/")
        rest = under_repos.split("/", 2)[2:]
        url = "/".join([f"{call.hub.api_url}/repositories/{call.repository.id}", *rest])
        raise Refusal(301, "Moved Permanently", {"Location": url}, url=url)
