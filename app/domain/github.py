"""What Groundplan knows about things on GitHub, free of HTTP so that any layer may use it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Protocol

from app.errors import Failure
from app.values import Value


class Repository(Value):
    id: int
    full_name: str
    private: bool
    default_branch: str
    url: str
    """Its web address, the base of permalinks."""


class Issue(Value):
    number: int
    title: str
    body: str = ""
    author: str | None = None
    """None where the account has been deleted."""
    author_role: str | None = None
    """The author's role on the repository, where it has been looked up."""
    state: str = "open"
    labels: tuple[str, ...] = ()
    url: str = ""
    is_pull_request: bool = False


class Comment(Value):
    id: int
    body: str
    author: str | None
    author_role: str | None = None
    author_is_bot: bool = False
    created_at: datetime
    updated_at: datetime
    url: str = ""


class ChangedFile(Value):
    path: str
    status: str
    additions: int = 0
    deletions: int = 0
    previous_path: str | None = None
    patch: str | None = None
    """None for a binary file, or a diff too large for GitHub to send."""


class PullRequest(Value):
    number: int
    title: str
    body: str = ""
    author: str | None = None
    author_role: str | None = None
    state: str = "open"
    merged: bool = False
    url: str = ""
    files: tuple[ChangedFile, ...] = ()
    files_complete: bool = True
    """False past GitHub's limit of 3,000 files."""


class NotFound(Failure):
    """It does not exist, or may not be seen: GitHub does not tell the two apart."""

    def __init__(self, what: str) -> None:
        super().__init__("not-found", f"{what} does not exist, or cannot be read.")


class IssueSource(Protocol):
    """Read-only access to issues. `repository` is always `owner/name`.

    Methods raise `NotFound`, or another `Failure` when GitHub could not be asked. A source reads
    whatever its credentials reach: whether a repository *may* be read is the caller's decision.
    """

    async def repository(self, repository: str) -> Repository: ...

    async def issue(self, repository: str, number: int) -> Issue: ...

    async def comments(self, repository: str, number: int) -> Sequence[Comment]: ...

    async def pull_request(self, repository: str, number: int) -> PullRequest: ...

    async def permission(self, repository: str, login: str) -> tuple[str, str | None]:
        """`permission` and `role_name`, as the collaborator endpoint gives them."""
        ...

    async def search_issues(self, repository: str, words: str) -> Sequence[Issue]:
        """The best matches in that repository alone; `words` cannot carry search qualifiers."""
        ...


class Thread(Value):
    issue: Issue
    comments: tuple[Comment, ...]
    notes: tuple[str, ...]
    """What has changed since the command, and was therefore not read."""


class IssueHandle(Value):
    id: int
    number: int


class RecordedRead(Value):
    answer: Any = None
    missing: bool = False
    failure: tuple[str, str] | None = None
    """Its code and message. A run goes on without what it could not read, and asks accordingly."""
