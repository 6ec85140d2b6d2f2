"""The webhook events that Groundplan acts on."""

from datetime import datetime
from enum import Enum, auto
from typing import Annotated

from pydantic import Field

from app.domain.github import Comment, Issue, Repository
from app.domain.issue_state import IssueState
from app.domain.trigger import Trigger
from app.values import Value

Id = Annotated[int, Field(gt=0, lt=2**63)]


class IssueEvent(Value):
    """Something that was done on an issue, with the issue as its sender saw it."""

    delivery: str
    installation_id: int
    repository: Repository
    issue: Issue
    sender: str


class CommentEvent(IssueEvent):
    """A person's new comment."""

    comment: Comment

    @property
    def trigger(self) -> Trigger:
        return Trigger.of_comment(self.comment)

    @property
    def comment_id(self) -> int:
        return self.comment.id

    @property
    def url(self) -> str:
        return self.comment.url


class LabelEvent(IssueEvent):
    """A label that a person added. Only the policy can say whether it starts a draft."""

    label: str
    trigger: Trigger

    @property
    def comment_id(self) -> None:
        return None

    @property
    def url(self) -> str:
        return self.issue.url


CommandEvent = CommentEvent | LabelEvent


class IssueChange(IssueEvent):
    """The issue was renamed, closed, reopened, transferred or deleted."""

    at: datetime
    issue_state: IssueState
    moved_to: str | None = None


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
