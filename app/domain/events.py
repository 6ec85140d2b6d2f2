"""What GitHub's webhook deliveries tell us: a new comment, or a change to an installation."""

from enum import Enum, auto
from typing import Annotated

from pydantic import Field

from app.domain.github import Comment, Issue, Repository
from app.values import Value


class CommentEvent(Value):
    """A person's new comment on an issue, with the issue as that person saw it."""

    delivery: str
    installation_id: int
    repository: Repository
    issue: Issue
    comment: Comment
    sender: str


Id = Annotated[int, Field(gt=0, lt=2**63)]


class AccessChange(Enum):
    GIVEN = auto()
    SUSPENDED = auto()
    TAKEN = auto()


class InstallationEvent(Value):
    access: AccessChange
    installation_id: Id
    repository_ids: tuple[Id, ...] | None
    """None stands for all of the installation's."""
    sender: str
