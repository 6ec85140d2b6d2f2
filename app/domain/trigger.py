"""What started a command. It gives the command its identity, and its place among the others."""

import hashlib
from datetime import datetime
from typing import NamedTuple, Self

from app.domain.github import Comment
from app.values import Value


class Position(NamedTuple):
    """A place in an issue's history, by GitHub's clock. The earlier one compares as less."""

    at: datetime
    tie_break: int
    """Orders two events of the same second, because GitHub's times are whole seconds."""

    @classmethod
    def of(cls, comment: Comment) -> Self:
        return cls(comment.created_at, comment.id)

    @classmethod
    def of_last_edit(cls, comment: Comment) -> Self:
        return cls(comment.updated_at, comment.id)


class Trigger(Value):
    """Made from GitHub's payload alone, so a redelivery is the same trigger in any database."""

    id: int
    """The command's id in the tables, in stored jobs and in the markers of its posts.

    It says nothing about time: compare `position` instead.
    """
    at: datetime

    @classmethod
    def of_comment(cls, comment: Comment) -> Self:
        """Comments take the positive ids. Another kind of trigger must derive a negative one."""
        return cls(id=comment.id, at=comment.created_at)

    @classmethod
    def of_label(cls, repository_id: int, issue: int, label: str, by: str, at: datetime) -> Self:
        """GitHub gives the event no id, so this one is a digest. Never change how it is made."""
        facts = f"{repository_id} {issue} {at.timestamp():.0f} {by} {label}"
        return cls(id=-1 - int(hashlib.sha256(facts.encode()).hexdigest()[:14], 16), at=at)

    @property
    def position(self) -> Position:
        return Position(self.at, self.id)
