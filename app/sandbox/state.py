"""The sandbox's clock and state, and the methods that set it up. None of them sends a webhook."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from app.sandbox.accounts import ROLES, App, Installation, Role, Token, User
from app.sandbox.attachments import Attachment
from app.sandbox.content import ChangedFile, Comment, Issue, Label, PullRequest, Repository
from app.sandbox.git import BareRepository, Files, files_in
from app.sandbox.records import Request, WriteLog


class Clock:
    """Call it for seconds since the epoch. It runs with the real clock unless it is frozen."""

    def __init__(self) -> None:
        self._ahead = 0.0
        self._frozen_at: float | None = None

    def __call__(self) -> float:
        return (self._frozen_at or time.time()) + self._ahead

    def advance(self, seconds: float) -> None:
        self._ahead += seconds

    def freeze(self) -> None:
        """Stop the clock, so that only `advance` moves it."""
        self._frozen_at = self._frozen_at or time.time()

    def second(self) -> int:
        """The time in whole seconds, which is the precision of GitHub's timestamps."""
        return int(self())


def timestamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


# Above 32 bits, like GitHub's ids of issues and comments.
FIRST_ID = 3_000_000_001


class GitHubState:
    def __init__(self, permissions: Mapping[str, str]) -> None:
        self.clock = Clock()
        self.api_url = ""
        self.server_url = ""
        self.webhook_url: str | None = None
        self.webhook_secret = secrets.token_hex(20)
        self.webhook_timeout = 10.0
        self.rate_limit = 5000
        self.sub_issues = True
        self.dependencies = True
        self.users: dict[str, User] = {}
        self.teams: dict[str, dict[User, str]] = {}
        self.installations: dict[int, Installation] = {}
        self.repositories: dict[int, Repository] = {}
        self.names: dict[str, Repository] = {}
        """Repositories by lower-case full name, including former names."""
        self.comments: dict[int, Comment] = {}
        self.attachments: dict[str, Attachment] = {}
        self.tokens: dict[str, Token] = {}
        self.writes = WriteLog()
        self.requests: list[Request] = []
        self.next_id = count(FIRST_ID).__next__
        self._storage = TemporaryDirectory(prefix="groundplan-sandbox-")
        self.app = App(self.user("operator"), self.clock.second(), dict(permissions))

    @property
    def bot(self) -> User:
        return self.user(f"{self.app.slug}[bot]")

    @property
    def minted(self) -> list[Token]:
        """Every installation token, oldest first."""
        return [token for token in self.tokens.values() if token.installation]

    def user(self, login: str, kind: str = "User") -> User:
        """Return the account with this login, creating it if necessary."""
        if login.lower() not in self.users:
            kind = "Bot" if login.endswith("[bot]") else kind
            self.users[login.lower()] = User(self.next_id(), login, kind)
        return self.users[login.lower()]

    def add_repository(
        self,
        full_name: str,
        files: Files | Path | None = None,
        *,
        private: bool = False,
        installed: bool = True,
        default_branch: str = "main",
        roles: Mapping[str, str] | None = None,
    ) -> Repository:
        """Create a repository, empty if `files` is None. Each owner has its own installation."""
        owner, name = full_name.split("/")
        key = self.next_id()
        git = BareRepository(Path(self._storage.name, f"{key}.git"), default_branch)
        account = self.user(owner, "Organization")
        repository = Repository(key, account, name, private, self.clock.second(), git)
        self.repositories[key] = self.names[full_name.lower()] = repository
        if content := files_in(files, git) if isinstance(files, Path) else files:
            self.commit(repository, content, "Initial commit")
        if installed:
            self.installation_on(account).repository_ids.add(key)
        for login, role in (roles or {}).items():
            self.set_role(repository, login, role)
        return repository

    def commit(
        self, repository: Repository, files: Files, message: str = "Update", branch: str = ""
    ) -> str:
        """Change those files, keep the others, and return the commit's SHA."""
        branch = branch or repository.default_branch
        return repository.git.commit(files, message, branch, self.clock.second())

    def rename(self, repository: Repository, name: str) -> None:
        """Rename a repository (`name` excludes the owner). The old name then redirects with 301."""
        repository.name = name
        self.names[repository.full_name.lower()] = repository

    def installation_on(self, account: User) -> Installation:
        """Return the account's installation, creating it if necessary."""
        for installation in self.installations.values():
            if installation.account == account:
                return installation
        new = Installation(self.next_id(), account, dict(self.app.permissions), self.clock.second())
        self.installations[new.id] = new
        return new

    def installation_of(self, repository: Repository) -> Installation | None:
        installations = self.installations.values()
        return next((each for each in installations if repository.id in each.repository_ids), None)

    def set_role(self, repository: Repository, login: str, role: str, base: str = "read") -> None:
        """Set a user's role, or remove it with `none`.

        An unknown role is custom, and extends `base`.
        """
        if role == "none":
            repository.roles.pop(self.user(login), None)
        else:
            repository.roles[self.user(login)] = Role(role, role if role in ROLES else base)

    def add_team(self, name: str, members: Iterable[str], pending: Iterable[str] = ()) -> None:
        """`name` is `organization/slug`."""
        states = dict.fromkeys(members, "active") | dict.fromkeys(pending, "pending")
        self.teams[name.lower()] = {self.user(login): state for login, state in states.items()}

    def personal_token(self, login: str) -> str:
        token = Token(f"ghp_{secrets.token_hex(18)}", self.user(login))
        self.tokens[token.value] = token
        return token.value

    def add_label(
        self, repository: Repository, name: str, color: str = "ededed", description: str = ""
    ) -> Label:
        """Return the label with this name, creating it if necessary."""
        new = Label(self.next_id(), name, color, description or None)
        return repository.labels.setdefault(name.lower(), new)

    def add_issue(
        self,
        repository: Repository,
        title: str,
        body: str | None = None,
        *,
        author: str | None = "reporter",
        labels: Iterable[str] = (),
        state: str = "open",
    ) -> Issue:
        now, number = self.clock.second(), max(repository.issues, default=0) + 1
        user = self.user(author) if author else None
        issue = Issue(self.next_id(), repository, number, title, body, user, now, now, state)
        issue.labels = [self.add_label(repository, name) for name in labels]
        repository.issues[number] = issue
        return issue

    def add_pull_request(
        self,
        repository: Repository,
        title: str,
        body: str | None = None,
        *,
        files: Mapping[str, str | None] | Iterable[ChangedFile] = (),
        author: str = "contributor",
        merged: bool = False,
    ) -> Issue:
        """`files` is the patch of each modified path, or `ChangedFile`s."""
        if isinstance(files, Mapping):
            files = [ChangedFile(path, patch=patch) for path, patch in files.items()]
        state = "closed" if merged else "open"
        issue = self.add_issue(repository, title, body, author=author, state=state)
        head = hashlib.sha1(str(issue.id).encode(), usedforsecurity=False).hexdigest()
        issue.pull_request = PullRequest(list(files), repository.head or "0" * 40, head, merged)
        return issue

    def merge_pull_request(self, issue: Issue, commits: Iterable[str]) -> None:
        """Record that these commits, which the caller has made, came from this pull request."""
        assert issue.pull_request
        issue.pull_request.merged, issue.pull_request.commits = True, list(commits)
        self.close_issue(issue)

    def close_issue(self, issue: Issue) -> None:
        issue.state = "closed"
        issue.closed_at = issue.updated_at = self.clock.second()

    def attach(
        self, repository: Repository, content: bytes, content_type: str = "image/png"
    ) -> Attachment:
        """Upload a file. Put its `url` or its `markdown` in an issue or a comment."""
        attachment = Attachment(repository, content, content_type, self.server_url)
        self.attachments[attachment.id] = attachment
        return attachment

    def edit_issue(self, issue: Issue, *, title: str = "", body: str | None = None) -> None:
        issue.title = title or issue.title
        issue.body = issue.body if body is None else body
        issue.updated_at = self.clock.second()

    def add_comment(
        self, issue: Issue, login: str | None, body: str, association: str | None = None
    ) -> Comment:
        """Add a comment without sending a webhook."""
        user = self.user(login) if login else None
        association = association or issue.repository.association_of(user)
        now = issue.updated_at = self.clock.second()
        comment = Comment(self.next_id(), issue, user, body, association, now, now)
        issue.comments.append(comment)
        self.comments[comment.id] = comment
        return comment
