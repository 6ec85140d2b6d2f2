"""What people have decided about an issue's latest revision. Field names are stored."""

from datetime import datetime

from app.domain.revision import Readiness
from app.values import Value


class ReviewAction(Value):
    """A person's command or signal."""

    command: str
    by: str
    at: datetime
    remark: str = ""
    """The person's own text, such as the reason for a block."""


class Review(Value):
    state: str
    meaning: Readiness
    """The current readiness. It identifies the state if a later policy renames `state`."""
    computed: Readiness
    """The readiness that the revision was made with."""
    requester: str
    block: ReviewAction | None = None
    approvals: tuple[ReviewAction, ...] = ()
    signals: tuple[ReviewAction, ...] = ()

    @property
    def approved(self) -> bool:
        return self.meaning is Readiness.APPROVED


class VoidedApproval(Value):
    revision: int
    approvals: tuple[ReviewAction, ...]
    """As many as had been given, which may be fewer than the policy asks for."""
    cause: ReviewAction


class Approval(Value):
    by: str
    at: datetime
    revision: int
    digest: str
    commit: str
    approvers: tuple[str, ...]
    """Everyone who approved, where the policy asks for more than one. `by` came last."""
    still_open: tuple[str, ...] = ()
    statement: str = (
        "This approves the plan only. It authorizes no implementation: no code, branch, "
        "pull request or deployment."
    )
