"""What every API route uses: the request (`Call`), and declaring a route with its credentials."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

from aiohttp import web
from yarl import URL

from app.sandbox import access
from app.sandbox.accounts import Token, User
from app.sandbox.content import Comment, Issue, Repository
from app.sandbox.errors import HttpError, Invalid, NotFound, or_404
from app.sandbox.events import GitHubWithWebhooks
from app.sandbox.markup import body_html
from app.sandbox.records import Delivery, Json, Write

T = TypeVar("T")
ISSUE = "/issues/{number:[0-9]+}"
COMMENT = "/issues/comments/{comment_id:[0-9]+}"
_BY_NAME = "/repos/{owner}/{repo}"
_BY_ID = "/repositories/{repository_id:[0-9]+}"


def reply(data: Json | list[Json], status: int = 200) -> web.Response:
    return web.json_response(data, status=status)


class Call:
    def __init__(self, github: GitHubWithWebhooks, request: web.Request, body: bytes) -> None:
        self.github = github
        self.shapes = github.shapes
        self.request = request
        self.path = request.match_info
        self.query = request.query
        self._body = body

    @property
    def credential(self) -> str | None:
        scheme, _, value = self.request.headers.get("Authorization", "").partition(" ")
        return value.strip() if scheme else None

    @cached_property
    def token(self) -> Token | None:
        return access.authenticate(self.github, self.credential)

    @property
    def actor(self) -> User:
        return access.require_token(self.token).user

    @cached_property
    def repository(self) -> Repository:
        if "repository_id" in self.path:
            return or_404(self.github.repositories.get(int(self.path["repository_id"])))
        return or_404(self.github.names.get(f"{self.path['owner']}/{self.path['repo']}".lower()))

    @property
    def issue(self) -> Issue:
        issue = _not_deleted(or_404(self.repository.issues.get(int(self.path["number"]))))
        if issue.moved_to:
            raise self._moved(issue, issue.moved_to)
        return issue

    def _moved(self, old: Issue, new: Issue) -> HttpError:
        """A token that cannot see a transferred issue's new repository is not told of it."""
        if not access.can_see(self.github, self.token, new.repository):
            return NotFound()
        rest = self.request.raw_path.partition(f"/issues/{old.number}")[2]
        url = f"{self.shapes.api_url(new.repository)}/issues/{new.number}{rest}"
        return HttpError(301, "Moved Permanently", {"Location": url}, url=url)

    @property
    def comment(self) -> Comment:
        comment = or_404(self.github.comments.get(int(self.path["comment_id"])))
        if comment.issue.repository is not self.repository or comment.issue.deleted:
            raise NotFound
        return comment

    @cached_property
    def json(self) -> Json:
        try:
            data = json.loads(self._body or b"{}")
            json.dumps(data, ensure_ascii=False).encode()  # Rejects a lone surrogate.
        except ValueError:
            raise HttpError(400, "Problems parsing JSON") from None
        if not isinstance(data, dict):
            raise HttpError(400, "Body should be a JSON object")
        return data

    def field(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = default if self.json.get(name) is None else self.json[name]
        if not isinstance(value, kind):
            raise Invalid(name, "missing_field" if value is None else "invalid")
        return value

    def items(self, name: str, kind: type[T]) -> list[T]:
        values: list[Any] = self.field(name, list, [])
        if not all(isinstance(value, kind) for value in values):
            raise Invalid(name)
        return values

    def accepts(self, media_type: str) -> bool:
        accepted = self.request.headers.get("Accept", "").replace(".v3", "")
        return f"application/vnd.github.{media_type}" in accepted

    def with_html(self, shape: Json) -> Json:
        """An issue or a comment, with `body_html` if the media type asks for it."""
        if not (self.accepts("full") or self.accepts("html")):
            return shape
        now = self.github.clock.second()
        html = body_html(self.github, self.repository, shape["body"] or "", now)
        return shape | {"body_html": str(html)}

    def since(self) -> float:
        try:
            moment = datetime.fromisoformat(self.query.get("since", "1970-01-01"))
        except ValueError:
            raise Invalid("since") from None
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

    def require_role(self, role: str) -> None:
        """Require a user to have this role.

        An installation is limited by its permissions instead.
        """
        token = access.require_token(self.token)
        if not token.installation and not self.repository.role_of(token.user).at_least(role):
            raise HttpError(403, f"Must have {role} access to this repository.")

    def log_write(self, kind: str, issue: Issue | None, detail: str) -> None:
        permissions = access.require_token(self.token).permissions
        name, number = self.repository.full_name, issue.number if issue else None
        self.github.writes.append(
            Write(kind, name, number, detail, permissions, self.github.clock())
        )

    def notify(self, delivery: Delivery | None) -> None:
        """Send the webhook that this call has caused, without waiting for its answer."""
        if delivery:
            self.github.webhooks.send_soon(delivery)

    @property
    def per_page(self) -> int:
        return min(self._positive("per_page", 30), 100)

    def link(self, relation: str, **query: str | int) -> str:
        url = URL(self.github.api_url).join(self.request.rel_url).update_query(query)
        return f'<{url}>; rel="{relation}"'

    def page(
        self, things: Sequence[T], shape: Callable[[T], Json], under: str = "", **beside: Any
    ) -> web.Response:
        """Respond with one page and its `Link` header. If `under` is given, nest the list there."""
        size, page = self.per_page, self._positive("page", 1)
        items = [shape(thing) for thing in things[(page - 1) * size : page * size]]
        wrapped = {"total_count": len(things), **beside, under: items}
        response = reply(wrapped if under else items)
        last = -(-len(things) // size)
        pages = {"next": page + 1, "last": last} if page < last else {}
        pages |= {"prev": page - 1, "first": 1} if page > 1 else {}
        if pages:
            links = (self.link(relation, page=number) for relation, number in pages.items())
            response.headers["Link"] = ", ".join(links)
        return response

    def _positive(self, name: str, default: int) -> int:
        value = self.query.get(name, "")
        return int(value) or default if value.isdecimal() else default


def _not_deleted(issue: Issue) -> Issue:
    if issue.deleted:
        raise HttpError(410, "This issue was deleted")
    return issue


Handler = Callable[[Call], Awaitable[web.Response]]
Declaration = Callable[[Handler], Handler]


@dataclass(frozen=True)
class RestRoute:
    method: str
    path: str
    check: Callable[[Call], object]
    handler: Handler


class Routes(list[RestRoute]):
    def anyone(self, method: str, path: str) -> Declaration:
        """A route that needs no token. A token that is sent must be valid."""
        return self._declare(method, [path], lambda call: call.token)

    def client(self, method: str, path: str) -> Declaration:
        """A route that needs the App's client id and secret. The handler checks them."""
        return self._declare(method, [path], lambda _call: None)

    def app(self, method: str, path: str, *, in_repository: bool = False) -> Declaration:
        """A route that needs the App's JWT."""

        def check(call: Call) -> None:
            access.require_app(call.github, call.credential)
            if in_repository:
                _redirect_if_renamed(call)

        paths = [_BY_NAME + path, _BY_ID + path] if in_repository else [path]
        return self._declare(method, paths, check)

    def repository(self, method: str, path: str, need: str) -> Declaration:
        """A route under a repository, which can be named by its name or by its id."""

        def check(call: Call) -> None:
            access.require_permission(call.github, call.token, call.repository, need)
            _redirect_if_renamed(call)

        return self._declare(method, [_BY_NAME + path, _BY_ID + path], check)

    def _declare(
        self, method: str, paths: list[str], check: Callable[[Call], object]
    ) -> Declaration:
        def declare(handler: Handler) -> Handler:
            self.extend(RestRoute(method, path, check, handler) for path in paths)
            return handler

        return declare


def _redirect_if_renamed(call: Call) -> None:
    name = call.repository.name
    if call.path.get("repo", name).lower() != name.lower():
        _, _, under_repos = call.request.raw_path.partition("/repos/")
        rest = under_repos.split("/", 2)[2:]
        url = "/".join([f"{call.github.api_url}/repositories/{call.repository.id}", *rest])
        raise HttpError(301, "Moved Permanently", {"Location": url}, url=url)
