"""The webhook events that Groundplan acts on: new comments, and changes to installations."""

from enum import Enum, auto
from typing import Annotated

from pydantic import Field

from app.domain.github import Comment, Issue, Repository
from app.domain.trigger import Trigger
from app.values import Value

Id = Annotated[int, Field(gt=0, lt=2**63)]


class CommentEvent(Value):
    """A person's new comment on an issue, with the issue as that person saw it."""

    delivery: str
    installation_id: int
    repository: Repository
    issue: Issue
    comment: Comment
    sender: str

    @property
    def trigger(self) -> Trigger:
        return Trigger.of_comment(self.comment)


class AccessChange(Enum):
    GIVEN = auto()
    SUSPENDED = auto()
    TAKEN = auto()


class InstallationEvent(Value):
    access: AccessChange
    installation_id: Id
    repository_ids: tuple[Id, ...] | None
    """None means all of the installation's repositories."""
    sender: str
