"""Reads an issue's thread: for a plan, or to find what the App has written."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import datetime

from cachetools import TTLCache

from app.domain.discussion_limits import NewestComments
from app.domain.events import CommandEvent
from app.domain.github import Comment, NotFound, Thread
from app.domain.roles import role_from
from app.domain.trigger import Position
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.auth import TokenAccess, TokenScope
from app.github.comment_pages import list_comments
from app.github.paths import repository_path
from app.github.payloads import login_of
from app.github.reader import PAGE_SIZE, GitHubReader

MOST_COMMENTS_SEARCHED = 5_000
MOST_CHARACTERS_SEARCHED = 20_000_000
"""In one look for the App's own posts. What a plan reads is up to `NewestComments`."""
MOST_ROLES_LOOKED_UP = 30
ROLE_SECONDS = 300


class ThreadTooLong(Failure):
    def __init__(self) -> None:
        super().__init__(
            "thread-too-long",
            f"The thread is past the limit of {MOST_COMMENTS_SEARCHED:,} comments or "
            f"{MOST_CHARACTERS_SEARCHED:,} characters.",
        )


class ThreadReader:
    """Reads the thread of one event's issue, with a read-only token."""

    def __init__(self, github: GitHubApp, event: CommandEvent) -> None:
        self.app_login = github.login
        self._api = github.api(
            TokenScope(event.installation_id, event.repository.id, TokenAccess.READ)
        )
        self._repository = event.repository.full_name
        self._number = event.issue.number

    def comments(self, since: datetime | None = None) -> AsyncGenerator[Comment]:
        return list_comments(self._api, self._repository, self._number, since)

    async def own_comments(self, *, since: datetime | None) -> list[Comment]:
        """All of them, or `ThreadTooLong`: a caller acts on the absence of a post."""
        login, own = await self.app_login(), []
        count = characters = 0
        async with aclosing(self.comments(since)) as comments:
            async for comment in comments:
                count, characters = count + 1, characters + len(comment.body)
                if count > MOST_COMMENTS_SEARCHED or characters > MOST_CHARACTERS_SEARCHED:
                    raise ThreadTooLong
                if comment.author == login:
                    own.append(comment)
        return own

    async def own_reactions(self, comment_id: int) -> set[str]:
        """Among the comment's first hundred reactions."""
        comment = f"{repository_path(self._repository)}/issues/comments/{comment_id}"
        try:
            reactions = await self._api.getitem(f"{comment}/reactions?per_page={PAGE_SIZE}")
        except NotFound:
            return set()
        login = await self.app_login()
        return {each["content"] for each in reactions if login_of(each) == login}


class ThreadLoader:
    """Caches roles, which only label the evidence. Admission always looks the role up again."""

    def __init__(self) -> None:
        self._roles: TTLCache[tuple[int, str], str] = TTLCache(10_000, ROLE_SECONDS)

    async def read(self, reader: GitHubReader, thread: ThreadReader, event: CommandEvent) -> Thread:
        """The thread as it was when the command was written, with each author's role."""
        issue_now = await reader.issue(event.repository.full_name, event.issue.number)
        kept, comments_edited = await _comments_before(thread, event)
        people = [event.issue.author, *(c.author for c in reversed(kept) if not c.is_past_limit)]
        roles = await self._roles_of(reader, event, people)
        edited = (issue_now.title, issue_now.body) != (event.issue.title, event.issue.body)
        return Thread(
            comments=tuple(c.model_copy(update={"author_role": roles.get(c.author)}) for c in kept),
            issue=event.issue.model_copy(update={"author_role": roles.get(event.issue.author)}),
            notes=_notes(edited, comments_edited),
        )

    async def _roles_of(
        self, reader: GitHubReader, event: CommandEvent, people: Sequence[str | None]
    ) -> dict[str | None, str]:
        logins = [login for login in dict.fromkeys(people) if login][:MOST_ROLES_LOOKED_UP]
        roles = await asyncio.gather(*(self._role(reader, event, login) for login in logins))
        return dict(zip(logins, roles, strict=True))

    async def _role(self, reader: GitHubReader, event: CommandEvent, login: str) -> str:
        key = (event.repository.id, login)
        role = self._roles.get(key)
        if role is None:
            answer = await reader.permission(event.repository.full_name, login)
            role = self._roles[key] = role_from(*answer).value
        return role


async def _comments_before(thread: ThreadReader, event: CommandEvent) -> tuple[list[Comment], int]:
    """People's comments, and how many were left out because they were edited after the trigger."""
    newest, edited, trigger = NewestComments(), 0, event.trigger
    # A label cannot be ordered among the comments of its own second, so they are all read.
    end = Position(trigger.at, event.comment_id or sys.maxsize)
    async with aclosing(thread.comments()) as comments:
        async for comment in comments:
            if Position.of(comment) >= end:
                break
            if comment.author_is_bot:
                continue
            # The maintainer did not ask to plan from text that was edited after the command.
            if comment.updated_at > trigger.at:
                edited += 1
            else:
                newest.add(comment)
    return newest.comments, edited


def _notes(issue_edited: bool, comments_edited: int) -> tuple[str, ...]:
    notes = []
    if issue_edited:
        notes.append(
            "The issue was edited after the command was written. Its text was read as it stood "
            "then, and the next command takes in the change."
        )
    if comments_edited:
        notes.append(f"Comments edited after the command were not read: {comments_edited}.")
    return tuple(notes)
