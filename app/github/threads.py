"""Reads an issue's thread within fixed limits: for a plan, or to find what the App has written."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import UTC, datetime
from itertools import accumulate

from cachetools import TTLCache

from app.domain.events import CommentEvent
from app.domain.github import Comment, NotFound, Thread
from app.domain.roles import role_from
from app.domain.trigger import Position
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.auth import TokenAccess, TokenScope
from app.github.paths import repository_path
from app.github.payloads import comment_from, login_of
from app.github.reader import PAGE_SIZE, GitHubReader

MOST_COMMENTS_READ = 5_000
MOST_CHARACTERS_READ = 20_000_000
MOST_CHARACTERS_KEPT = 2_000_000
MOST_ROLES_LOOKED_UP = 30
ROLE_SECONDS = 300


class ThreadTooLong(Failure):
    def __init__(self) -> None:
        super().__init__(
            "thread-too-long",
            f"The thread is past the limit of {MOST_COMMENTS_READ:,} comments or "
            f"{MOST_CHARACTERS_READ:,} characters.",
        )


class ThreadReader:
    """Reads the thread of one event's issue, with a read-only token."""

    def __init__(self, github: GitHubApp, event: CommentEvent) -> None:
        self.app_login = github.login
        self._api = github.api(
            TokenScope(event.installation_id, event.repository.id, TokenAccess.READ)
        )
        self._issues = f"{repository_path(event.repository.full_name)}/issues"
        self._number = event.issue.number

    async def comments(self, since: datetime | None = None) -> AsyncGenerator[Comment]:
        """The oldest first. Raises `ThreadTooLong` at the first comment past the limit."""
        url = f"{self._issues}/{self._number}/comments{{?per_page,since}}"
        start = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if since else None
        count = characters = 0
        async for item in self._api.getiter(url, {"per_page": PAGE_SIZE, "since": start}):
            comment = comment_from(item)
            count, characters = count + 1, characters + len(comment.body)
            if count > MOST_COMMENTS_READ or characters > MOST_CHARACTERS_READ:
                raise ThreadTooLong
            yield comment

    async def own_comments(self, *, since: datetime | None) -> list[Comment]:
        login = await self.app_login()
        return [comment async for comment in self.comments(since) if comment.author == login]

    async def own_reactions(self, comment_id: int) -> set[str]:
        """Among the comment's first hundred reactions."""
        url = f"{self._issues}/comments/{comment_id}/reactions?per_page={PAGE_SIZE}"
        try:
            reactions = await self._api.getitem(url)
        except NotFound:
            return set()
        login = await self.app_login()
        return {each["content"] for each in reactions if login_of(each) == login}


class ThreadLoader:
    """Caches roles, which only label the evidence. Admission always looks the role up again."""

    def __init__(self) -> None:
        self._roles: TTLCache[tuple[int, str], str] = TTLCache(10_000, ROLE_SECONDS)

    async def read(self, reader: GitHubReader, thread: ThreadReader, event: CommentEvent) -> Thread:
        """The thread as it was when the command was written, with each author's role."""
        issue_now = await reader.issue(event.repository.full_name, event.issue.number)
        older, unread = await _comments_before(thread, event.trigger.position)
        # The maintainer did not ask to plan from text that was edited after the command.
        unedited = [c for c in older if c.updated_at <= event.trigger.at]
        kept = _without_longest(unedited)
        people = [event.issue.author, *(c.author for c in reversed(kept) if not c.author_is_bot)]
        roles = await self._roles_of(reader, event, people)
        edited = (issue_now.title, issue_now.body) != (event.issue.title, event.issue.body)
        return Thread(
            comments=tuple(c.model_copy(update={"author_role": roles.get(c.author)}) for c in kept),
            issue=event.issue.model_copy(update={"author_role": roles.get(event.issue.author)}),
            notes=_notes(edited, len(older) - len(unedited), len(unedited) - len(kept)) + unread,
        )

    async def _roles_of(
        self, reader: GitHubReader, event: CommentEvent, people: Sequence[str | None]
    ) -> dict[str | None, str]:
        logins = [login for login in dict.fromkeys(people) if login][:MOST_ROLES_LOOKED_UP]
        roles = await asyncio.gather(*(self._role(reader, event, login) for login in logins))
        return dict(zip(logins, roles, strict=True))

    async def _role(self, reader: GitHubReader, event: CommentEvent, login: str) -> str:
        key = (event.repository.id, login)
        role = self._roles.get(key)
        if role is None:
            answer = await reader.permission(event.repository.full_name, login)
            role = self._roles[key] = role_from(*answer).value
        return role


async def _comments_before(
    thread: ThreadReader, end: Position
) -> tuple[list[Comment], tuple[str, ...]]:
    """All but the App's own, and a note if some could not be read."""
    login, older = await thread.app_login(), []
    try:
        async with aclosing(thread.comments()) as comments:
            async for comment in comments:
                if Position.of(comment) >= end:
                    break
                if comment.author != login:
                    older.append(comment)
    except ThreadTooLong as limit:
        return older, (f"{limit} The comments after that point were not read.",)
    return older, ()


def _without_longest(comments: Sequence[Comment]) -> list[Comment]:
    """The longest go first, so that a flood of text cannot push the discussion out."""
    by_length = sorted(comments, key=lambda comment: len(comment.body))
    totals = accumulate(len(comment.body) for comment in by_length)
    fitting = {
        c.id for c, total in zip(by_length, totals, strict=True) if total <= MOST_CHARACTERS_KEPT
    }
    return [comment for comment in comments if comment.id in fitting]


def _notes(issue_edited: bool, comments_edited: int, comments_too_long: int) -> tuple[str, ...]:
    notes = []
    if issue_edited:
        notes.append(
            "The issue was edited after the command was written. This revision was planned from "
            "the text as it stood then; the next one takes in the change."
        )
    if comments_edited:
        notes.append(f"Comments edited after the command were not read: {comments_edited}.")
    if comments_too_long:
        notes.append(
            f"The thread has more than {MOST_CHARACTERS_KEPT:,} characters, so its longest "
            f"comments were not read: {comments_too_long}."
        )
    return tuple(notes)
