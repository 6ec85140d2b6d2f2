"""Repositories, issues and comments. Tests may read and set any field."""

from dataclasses import dataclass, field

from app.sandbox.accounts import Role, User
from app.sandbox.git import BareRepository
from app.sandbox.records import Delivery


@dataclass(eq=False)
class Label:
    id: int
    name: str
    color: str = "ededed"
    description: str | None = None


@dataclass(frozen=True)
class Reaction:
    id: int
    user: User
    content: str
    created_at: int


@dataclass(frozen=True)
class ChangedFile:
    filename: str
    status: str = "modified"
    patch: str | None = None
    previous_filename: str | None = None

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in (self.patch or "").split("\n"))


@dataclass
class PullRequest:
    files: list[ChangedFile]
    base_sha: str
    head_sha: str
    merged: bool = False
    commits: list[str] = field(default_factory=list)
    """What its merge added to the default branch."""


@dataclass(eq=False)
class Repository:
    id: int
    owner: User
    name: str
    private: bool
    created_at: int
    git: BareRepository = field(repr=False)
    archived: bool = False
    has_issues: bool = True
    roles: dict[User, Role] = field(default_factory=dict, repr=False)
    labels: dict[str, Label] = field(default_factory=dict, repr=False)
    """By lower-case name."""
    issues: dict[int, "Issue"] = field(default_factory=dict, repr=False)

    @property
    def full_name(self) -> str:
        return f"{self.owner.login}/{self.name}"

    @property
    def default_branch(self) -> str:
        return self.git.default_branch

    @property
    def head(self) -> str | None:
        return self.git.branches.get(self.default_branch)

    @property
    def live_issues(self) -> list["Issue"]:
        return [issue for issue in self.issues.values() if not (issue.deleted or issue.moved_to)]

    def role_of(self, user: User) -> Role:
        fallback = "admin" if user == self.owner else "none" if self.private else "read"
        return self.roles.get(user, Role(fallback, fallback))

    def association_of(self, user: User | None) -> str:
        if user == self.owner:
            return "OWNER"
        return "COLLABORATOR" if user in self.roles else "NONE"


@dataclass(eq=False)
class Issue:
    id: int
    repository: Repository = field(repr=False)
    number: int
    title: str
    body: str | None
    user: User | None
    created_at: int
    updated_at: int
    state: str = "open"
    closed_at: int | None = None
    """For a closed issue, None stands for the time of its last update."""
    locked: bool = False
    deleted: bool = False
    moved_to: "Issue | None" = field(default=None, repr=False)
    """What it became when it was transferred."""
    pull_request: PullRequest | None = field(default=None, repr=False)
    labels: list[Label] = field(default_factory=list)
    assignees: list[User] = field(default_factory=list)
    comments: list["Comment"] = field(default_factory=list, repr=False)
    parent: "Issue | None" = field(default=None, repr=False)
    sub_issues: list["Issue"] = field(default_factory=list, repr=False)
    blocked_by: list["Issue"] = field(default_factory=list, repr=False)

    @property
    def label_names(self) -> list[str]:
        return [label.name for label in self.labels]

    @property
    def bot_comments(self) -> list["Comment"]:
        return [each for each in self.comments if each.user and each.user.type == "Bot"]


@dataclass(eq=False)
class Comment:
    id: int
    issue: Issue = field(repr=False)
    user: User | None
    body: str
    association: str
    created_at: int
    updated_at: int
    reactions: list[Reaction] = field(default_factory=list)
    delivery: Delivery | None = field(default=None, repr=False)
    """The webhook sent when the comment was created. None if the App is not installed."""

    @property
    def status(self) -> int | None:
        """The HTTP status of the latest attempt to deliver that webhook."""
        return self.delivery.status if self.delivery else None

    @property
    def reaction_names(self) -> list[str]:
        return [reaction.content for reaction in self.reactions]
