"""Loads an issue's thread as it was when a command was written, with each author's role."""

import asyncio
from collections.abc import Sequence

from cachetools import TTLCache

from app.domain.events import CommentEvent
from app.domain.github import Thread
from app.domain.roles import role_from
from app.domain.trigger import Position
from app.github.reader import GitHubReader

MOST_ROLES_LOOKED_UP = 30
ROLE_SECONDS = 300


class ThreadLoader:
    """Caches roles, which only label the evidence. Admission always looks the role up again."""

    def __init__(self) -> None:
        self._roles: TTLCache[tuple[int, str], str] = TTLCache(10_000, ROLE_SECONDS)

    async def read(self, reader: GitHubReader, event: CommentEvent, *, leave_out: str) -> Thread:
        name, number = event.repository.full_name, event.issue.number
        issue_now, everything = (
            await reader.issue(name, number),
            await reader.comments(name, number),
        )
        older = [
            c
            for c in everything
            if Position.of(c) < event.trigger.position and c.author != leave_out
        ]
        # The maintainer did not ask to plan from text that was edited after the command.
        kept = [c for c in older if c.updated_at <= event.trigger.at]
        people = [event.issue.author, *(c.author for c in reversed(kept) if not c.author_is_bot)]
        roles = await self._roles_of(reader, event, people)
        edited = (issue_now.title, issue_now.body) != (event.issue.title, event.issue.body)
        return Thread(
            comments=tuple(c.model_copy(update={"author_role": roles.get(c.author)}) for c in kept),
            issue=event.issue.model_copy(update={"author_role": roles.get(event.issue.author)}),
            notes=_notes(issue_edited=edited, comments_edited=len(older) - len(kept)),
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


def _notes(*, issue_edited: bool, comments_edited: int) -> tuple[str, ...]:
    notes = []
    if issue_edited:
        notes.append(
            "The issue was edited after the command was written. This revision was planned from "
            "the text as it stood then; the next one takes in the change."
        )
    if comments_edited:
        notes.append(f"Comments edited after the command were not read: {comments_edited}.")
    return tuple(notes)
