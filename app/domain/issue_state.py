"""What has become of an issue on GitHub."""

from datetime import datetime
from enum import StrEnum

from app.domain.github import Issue
from app.values import Value


class IssueState(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    TRANSFERRED = "transferred"
    DELETED = "deleted"

    @classmethod
    def of(cls, issue: Issue) -> "IssueState":
        return cls.CLOSED if issue.state == cls.CLOSED else cls.OPEN

    @property
    def is_gone(self) -> bool:
        """Final, because GitHub never uses a number again, even for an issue that moves back."""
        return self in (IssueState.TRANSFERRED, IssueState.DELETED)


class IssueFacts(Value):
    title: str
    issue_state: IssueState = IssueState.OPEN
    moved_to: str | None = None
    """A transferred issue's new name, as `owner/repo#N`."""
    seen_at: datetime | None = None
    """When this was true, by GitHub's clock. None if an earlier release stored it."""
