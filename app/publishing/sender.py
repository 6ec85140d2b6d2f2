"""The base class of the senders. Each kind of write has one.

To add a kind, add its value to `Write` in `app.domain.writes`, subclass `Sender`, and add a case
to `sender_for` in `publisher`. mypy reports a missing case or a missing method.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from app.domain.writes import Write
from app.errors import Failure
from app.markdown import defuse_line
from app.publishing.earlier_run import ALREADY_RAN, EarlierRun
from app.publishing.issue_writer import Cancelled, IssueWriter, Skipped
from app.store.records import WriteStatus

W = TypeVar("W", bound=Write)


class Sender(ABC, Generic[W]):
    goes_last: ClassVar[bool] = False
    """Whether the write waits for the command's other writes, so that it can report on them."""

    def __init__(self, issue: IssueWriter, write: W, write_id: int) -> None:
        self.issue = issue
        self.write = write
        self.write_id = write_id
        self.stored_status = WriteStatus.PENDING
        """What the outbox holds, as far as this sender knows. Its receipt replaces only that."""

    @abstractmethod
    async def send(self) -> str:
        """Make the write and return its receipt, or raise a `Failure`.

        This runs again after a crash. So send each request through `issue.send_idempotent`, or
        through `issue.create_once` with a function that finds what an earlier try created.
        """

    async def send_after(self, earlier: EarlierRun) -> str:
        """Takes the place of `send` if the command has run before. It must create nothing twice."""
        raise Skipped(ALREADY_RAN)

    @abstractmethod
    def describe_action(self) -> str:
        """The words that complete "Could not ...", such as "post the comment"."""

    def describe_failure(self, cause: Failure) -> str:
        if isinstance(cause, Cancelled):
            return f"Not sent. {cause}"
        verb = "Did not" if isinstance(cause, Skipped) else "Could not"
        # The cause may quote GitHub, which may quote anybody.
        return f"{verb} {self.describe_action()}. {defuse_line(cause.message)}"
