"""What a caller asks a triage for."""

from pydantic import Field

from app.github.facts import Comment, Issue, Repository
from app.values import Value


class TriageRequest(Value):
    repository: Repository
    issue: Issue
    comments: tuple[Comment, ...] = ()
    guidance: str = ""
    labels: dict[str, str] = Field(default_factory=dict)
    """The labels that may be suggested, each with its description."""
    instructions: str = ""
    """Trusted: it comes from the default branch. It shapes the content, and can grant nothing."""
    precedes_plan: bool = False
    """Whether the same command, and so the same budget, goes on to make a plan."""
