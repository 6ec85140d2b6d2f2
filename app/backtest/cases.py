"""A past issue, with the code that its fix changed."""

from datetime import datetime

from app.domain.github import Comment, Issue
from app.investigation.shown import Lines
from app.values import Value

Gold = dict[str, tuple[Lines, ...]]
"""The existing source files that a fix changed, each with its hunks as they were before it."""


class Cutoff(Value):
    """What a replay may not read on GitHub."""

    time: datetime
    """When work on the fix was first recorded."""
    pull_request: int | None = None


class Case(Value):
    issue: Issue
    comments: tuple[Comment, ...] = ()
    gold: Gold
    commit: str = ""
    """The commit before the fix. Empty if the code is a folder."""
    fix: str = ""
    """The last commit of the fix."""
    cutoff: Cutoff | None = None
    """None if the replay has no access to GitHub."""
    edited_after_fix: bool | None = False
    """None if a later comment makes it impossible to tell."""
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"#{self.issue.number}" if self.issue.number else self.fix[:7]
