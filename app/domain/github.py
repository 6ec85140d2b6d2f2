"""Repositories, issues, comments and pull requests, as plain values that any layer may use."""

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
    has_relatives: bool = False
    """Whether GitHub says that it has a parent or sub-issues."""


class Comment(Value):
    id: int
    body: str
    author: str | None
    author_role: str | None = None
    author_is_bot: bool = False
    author_is_member: bool = False
    """GitHub's hint that the author belongs to the repository. It grants nothing."""
    is_past_limit: bool = False
    """Whether the body was left out, because newer comments took all the room."""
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
    is_patch_cut: bool = False
    """Whether Groundplan kept only the start of the diff, or none of it, for its length."""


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
    """False if there are more: past GitHub's limit of 3,000, or the number that was asked for."""


class Relative(Value):
    """An issue's parent, or one of its sub-issues."""

    repository: str
    number: int
    is_parent: bool = False


class NotFound(Failure):
    """The thing does not exist, or the token cannot see it. GitHub answers 404 to both."""

    def __init__(self, what: str) -> None:
        super().__init__("not-found", f"{what} does not exist, or cannot be read.")


class IssueSource(Protocol):
    """Read-only access to issues and what they link to. `repository` is `owner/name`.

    Methods raise `NotFound`, or another `Failure` if the request fails. A source reads whatever its
    credentials allow, so the caller must decide whether a repository may be read.
    """

    async def repository(self, repository: str) -> Repository: ...

    async def issue(self, repository: str, number: int) -> Issue: ...

    async def comments(self, repository: str, number: int) -> Sequence[Comment]: ...

    async def referenced_pull_request(self, repository: str, number: int) -> PullRequest:
        """With as many of its files and diffs as a reference can show."""
        ...

    async def relatives(self, repository: str, number: int) -> Sequence[Relative]:
        """The parent first. There are none on a host without sub-issues."""
        ...

    async def file(self, repository: str, commit: str, path: str) -> bytes | None:
        """`commit` may be a branch or a tag too. None if there is no such file."""
        ...

    async def permission(self, repository: str, login: str) -> tuple[str, str | None]:
        """`permission` and `role_name`, as the collaborator endpoint gives them."""
        ...

    async def search_issues(self, repository: str, words: str) -> Sequence[Issue]:
        """The best matches in that repository alone; `words` cannot carry search qualifiers."""
        ...


class Thread(Value):
    """An issue and its comments, as they were when a command was written."""

    issue: Issue
    comments: tuple[Comment, ...]
    notes: tuple[str, ...]
    """Sentences about text that was edited after the command, and so was not read."""


class IssueHandle(Value):
    """GitHub addresses an issue by its number, but links to it by its id."""

    id: int
    number: int


class RecordedRead(Value):
    """The result of one read from GitHub, stored so that a resumed run gets the same."""

    answer: Any = None
    missing: bool = False
    failure: tuple[str, str] | None = None
    """The failure's code and message. It is replayed too, because it shaped the model's prompt."""
