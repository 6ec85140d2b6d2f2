"""One API request, with what every route needs to read it and to answer."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

from aiohttp import web
from yarl import URL

from app.sandbox import access
from app.sandbox.accounts import Token, User
from app.sandbox.content import Comment, Issue, Repository
from app.sandbox.events import Hub
from app.sandbox.records import Json, Write
from app.sandbox.refusal import Invalid, NotFound, Refusal, found

T = TypeVar("T")


def reply(data: Json | list[Json], status: int = 200) -> web.Response:
    return web.json_response(data, status=status)


class Call:
    def __init__(self, hub: Hub, request: web.Request, body: bytes) -> None:
        self.hub = hub
        self.shapes = hub.shapes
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
        return access.token_for(self.hub, self.credential)

    @property
    def actor(self) -> User:
        return access.signed_in(self.token).user

    @cached_property
    def repository(self) -> Repository:
        if "repository_id" in self.path:
            return found(self.hub.repositories.get(int(self.path["repository_id"])))
        return found(self.hub.names.get(f"{self.path['owner']}/{self.path['repo']}".lower()))

    @property
    def issue(self) -> Issue:
        return _not_deleted(found(self.repository.issues.get(int(self.path["number"]))))

    @property
    def comment(self) -> Comment:
        comment = found(self.hub.comments.get(int(self.path["comment_id"])))
        if comment.issue.repository is not self.repository or comment.issue.deleted:
            raise NotFound
        return comment

    @cached_property
    def json(self) -> Json:
        try:
            data = json.loads(self._body or b"{}")
            json.dumps(data, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
        except ValueError:
            raise Refusal(400, "Problems parsing JSON") from None
        if not isinstance(data, dict):
            raise Refusal(400, "Body should be a JSON object")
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

    def since(self) -> float:
        try:
            moment = datetime.fromisoformat(self.query.get("since", "1970-01-01"))
        except ValueError:
            raise Invalid("since") from None
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

    def require_role(self, role: str) -> None:
        """Roles limit people. An installation has its permissions instead."""
        token = access.signed_in(self.token)
        if not token.installation and not self.repository.role_of(token.user).at_least(role):
            raise Refusal(403, f"Must have {role} access to this repository.")

    def wrote(self, kind: str, issue: Issue | None, detail: str) -> None:
        permissions = access.signed_in(self.token).permissions
        name, number = self.repository.full_name, issue.number if issue else None
        self.hub.writes.append(Write(kind, name, number, detail, permissions, self.hub.clock()))

    @property
    def per_page(self) -> int:
        return min(self._positive("per_page", 30), 100)

    def link(self, relation: str, **query: str | int) -> str:
        url = URL(self.hub.api_url).join(self.request.rel_url).update_query(query)
        return f'<{url}>; rel="{relation}"'

    def page(
        self, things: Sequence[T], shape: Callable[[T], Json], under: str = "", **beside: Any
    ) -> web.Response:
        """One page of a list, with its `Link` header; in an object if `under` names a key."""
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
        raise Refusal(410, "This issue was deleted")
    return issue
