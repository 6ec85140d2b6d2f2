"""GitHub's error responses."""

from collections.abc import Mapping
from typing import TypeVar

from aiohttp import web

from app.sandbox.records import Json

DOCUMENTATION = "https://docs.github.com/rest"

T = TypeVar("T")


class HttpError(Exception):
    def __init__(
        self,
        status: int,
        message: str,
        headers: Mapping[str, str] | None = None,
        **more: str | list[Json],
    ) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers
        self.body = {"message": message, "documentation_url": DOCUMENTATION, **more}

    def response(self) -> web.Response:
        body = {**self.body, "status": str(self.status)}
        return web.json_response(body, status=self.status, headers=self.headers)


class NotFound(HttpError):
    def __init__(self, message: str = "Not Found") -> None:
        super().__init__(404, message)


class Invalid(HttpError):
    def __init__(self, field: str, code: str = "invalid", message: str | None = None) -> None:
        error = {"field": field, "code": code, **({"message": message} if message else {})}
        super().__init__(422, "Validation Failed", errors=[error])


def or_404(thing: T | None) -> T:
    if thing is None:
        raise NotFound
    return thing
