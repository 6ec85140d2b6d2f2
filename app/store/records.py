"""The values that the tables hold. Old JSON must stay readable, so give a new field a default."""

from datetime import datetime
from enum import StrEnum

from app.commands.grant import Grant
from app.commands.parser import Command
from app.config.policy.model import Policy
from app.domain.answer import Answer
from app.domain.events import CommandEvent, IssueEvent
from app.domain.github import RecordedRead, Thread
from app.domain.review import Approval, Review, ReviewAction, VoidedApproval
from app.domain.roles import Role
from app.domain.trigger import Position, Trigger
from app.domain.writes import Write
from app.values import Value


class IssueKey(Value):
    """Identifies an issue. It uses the repository's id, which survives a rename."""

    repository_id: int
    issue: int

    @classmethod
    def of(cls, event: IssueEvent) -> "IssueKey":
        return cls(repository_id=event.repository.id, issue=event.issue.number)


class Status(StrEnum):
    RECEIVED = "received"
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    REFUSED = "refused"
    FAILED = "failed"
    """The only final status after which a redelivery runs the command again."""
    CANCELLED = "cancelled"
    IGNORED = "ignored"


UNFINISHED = (Status.RECEIVED, Status.WAITING, Status.RUNNING)
STOPPED = "stopped"
"""The code of a `/plan-cancel` that took effect."""
ALREADY_RAN_CODE = "already-ran"
"""The code of a command that had run before, in a part of the history that the database lost."""


class Verdict(Value):
    status: Status
    code: str
    reason: str
    """The reason may be posted, so it must quote nothing from a draft."""
    stage: str | None = None
    """How far the command had come, if it failed."""


class Admission(Value):
    """Everything that was decided about a command before it was allowed to run."""

    command: Command
    role: Role
    grant: Grant
    policy: Policy
    policy_problem: Verdict | None = None
    """Why the repository's policy could not be used. `policy` is then a fallback."""
    team_problem: Verdict | None = None
    """Why the author's teams could not be checked."""
    notify_problem: Verdict | None = None
    """Why the `--notify` that it asks for cannot work."""
    commit: str | None
    """None where the repository is empty, or its policy could not be fetched."""

    @property
    def policy_is_invalid(self) -> bool:
        """Whether the policy file is invalid, as opposed to temporarily unreachable."""
        return bool(self.policy_problem and self.policy_problem.status is Status.REFUSED)


class CommandRecord(Value):
    id: int
    """The id of its trigger."""
    attempt: int
    event: CommandEvent
    received_at: datetime
    status: Status
    stage: str | None
    admission: Admission | None
    thread: Thread | None
    """The thread as first read, so that a resumed run sends the model the same requests."""
    reads: dict[str, RecordedRead] | None
    """GitHub's other responses up to the last model call, stored for the same reason."""
    result: Verdict | None
    """What the handler decided. Once it is set, only the writes remain."""
    verdict: Verdict | None
    """How the command ended, its writes included."""
    cancelled_by: str | None
    newer_revision: int | None
    """The last revision that was stored after the command had arrived."""
    finished_at: datetime | None

    @property
    def trigger(self) -> Trigger:
        return self.event.trigger

    @property
    def key(self) -> IssueKey:
        return IssueKey.of(self.event)


class PlanState(Value):
    revision: int = 0
    """The number of the latest revision, or 0 if there is none."""
    review: Review | None = None
    approval: Approval | None = None
    changed_by: int = 0
    changed_at: datetime | None = None
    """The id and the time of the last trigger that changed the plan."""
    policy: Policy | None = None
    """That command's policy, so that the plan can be shown without asking GitHub."""
    voided: VoidedApproval | None = None
    """The last approval that a later command took away."""

    def voided_after(self, new: "PlanState", cause: ReviewAction) -> VoidedApproval | None:
        """`voided`, once `cause` has turned this state into `new`."""
        given = self.review.approvals if self.review else ()
        if given and not (new.review and new.review.approvals):
            return VoidedApproval(revision=self.revision, approvals=given, cause=cause)
        return self.voided

    def was_changed_after(self, trigger: Trigger) -> bool:
        if self.changed_at is None:
            return False
        return Trigger(id=self.changed_by, at=self.changed_at).position > trigger.position


class RevisionOrigin(Value):
    """Which command made a revision, and when."""

    command_id: int
    stored_at: datetime
    appeared_at: datetime
    """`stored_at` by GitHub's clock, for comparison with the times of comments."""


class StoredAnswer(Value):
    answer: Answer
    asked_at: datetime
    posted: str | None
    """The address of the comment that it was posted as."""


class WriteStatus(StrEnum):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    FAILED = "failed"
    DROPPED = "dropped"
    SKIPPED = "skipped"
    """Not sent, because a run that the database has forgotten came first."""
    UNCONFIRMED = "unconfirmed"
    """It may have arrived, and there is no way to look. It is never sent again."""


class WriteRecord(Value):
    id: int
    attempt: int
    write: Write
    status: WriteStatus
    receipt: str | None
    """What GitHub confirmed, or why the write failed, as a sentence."""


class CommentPart(Value):
    """One comment of a post. A long post has several."""

    write_id: int
    number: int
    body: str
    tries: int
    comment_id: int | None
    posted_at: datetime | None
    url: str | None
    shown_digest: str | None
    """The digest of the text as GitHub first stored it, to detect later edits."""

    @property
    def position(self) -> Position | None:
        """None until it is known to have been posted."""
        if self.posted_at is None or self.comment_id is None:
            return None
        return Position(self.posted_at, self.comment_id)


class PostedCopy(Value):
    revision: int
    command_id: int
    parts: tuple[CommentPart, ...]

    @property
    def is_whole(self) -> bool:
        return all(part.comment_id for part in self.parts)

    @property
    def positions(self) -> list[Position]:
        """Where its parts stand on the issue. Copies sort by this."""
        return [part.position for part in self.parts if part.position]
