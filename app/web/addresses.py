"""Reading the issue and the numbers in a request's URL."""

import re

from aiohttp import web

from app.errors import Failure

ISSUE = r"/plans/{owner:[A-Za-z0-9_.-]{1,100}}/{repo:[A-Za-z0-9_.-]{1,100}}/{issue:[1-9][0-9]{0,8}}"


class BadQuery(Failure):
    def __init__(self, message: str) -> None:
        super().__init__("bad-query", message)


def issue_in(request: web.Request) -> tuple[str, int]:
    path = request.match_info
    return f"{path['owner']}/{path['repo']}", int(path["issue"])


def number_in(request: web.Request, name: str) -> int | None:
    text = request.query.get(name)
    if not text:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,6}", text):
        raise BadQuery(f"`{name}` must be a whole number, from 1 to 9999999.")
    return int(text)
