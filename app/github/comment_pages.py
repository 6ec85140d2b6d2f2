"""Lists an issue's comments, one page at a time."""

from collections.abc import AsyncGenerator
from datetime import UTC, datetime

from app.domain.github import Comment
from app.github.api import GitHubAPI
from app.github.paths import repository_path
from app.github.payloads import comment_from
from app.github.session import AnswerTooLarge

_PAGE_SIZE = 100
_SMALL_PAGE_SIZE = 20
"""This many always fit in one answer: a comment has 256 KiB, and JSON makes six bytes of one."""


async def list_comments(
    api: GitHubAPI, repository: str, number: int, since: datetime | None = None
) -> AsyncGenerator[Comment]:
    """The oldest first. A stranger's huge comments must not make the thread unreadable."""
    url = f"{repository_path(repository)}/issues/{number}/comments{{?per_page,since}}"
    start = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if since else None
    listed = set()
    try:
        async for item in api.getiter(url, {"per_page": _PAGE_SIZE, "since": start}):
            listed.add(item["id"])
            yield comment_from(item)
    except AnswerTooLarge:
        async for item in api.getiter(url, {"per_page": _SMALL_PAGE_SIZE, "since": start}):
            if item["id"] not in listed:
                yield comment_from(item)
