"""All that a handler is given. Nothing in it can write to GitHub or change a plan."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.commands.parser import Command
from app.config.policy.model import Policy
from app.domain.events import CommentEvent
from app.domain.github import Thread
from app.domain.review import Review
from app.errors import Failure
from app.github.reader import GitHubReader
from app.handler_api.outcome import Refused
from app.llm.budget import Budget
from app.llm.model import Model
from app.store.history import History
from app.store.records import Admission, CommandRecord, PlanState


@dataclass(frozen=True)
class PlanningServices:
    """What a command needs to investigate and to ask the model."""

    model: Model | None
    budget: Budget
    open_workspace: Callable[[str], AbstractAsyncContextManager[Workspace]]
    """At a commit."""
    read_thread: Callable[[], Awaitable[Thread]]
    report_stage: Callable[[str], Awaitable[None]]


@dataclass(frozen=True)
class CommandContext:
    record: CommandRecord
    admission: Admission
    state: PlanState
    history: History
    github: GitHubReader
    services: PlanningServices

    @property
    def event(self) -> CommentEvent:
        return self.record.event

    @property
    def command(self) -> Command:
        return self.admission.command

    @property
    def policy(self) -> Policy:
        return self.admission.policy

    def pinned_commit(self) -> str:
        if self.admission.commit is None:
            raise Failure(
                "empty-repository",
                "The repository is empty, so there is no code to investigate. Push a commit first.",
            )
        return self.admission.commit

    def require_plan(self) -> Review:
        if self.state.review is None:
            raise Refused("no-plan", "This issue has no plan yet. Start with `/plan --comment`.")
        return self.state.review

    def named_revision(self) -> int:
        """The revision that the command names, or else the latest."""
        self.require_plan()
        latest = self.state.revision
        number = latest if self.command.revision is None else self.command.revision
        if not 1 <= number <= latest:
            reason = f"There is no revision {number}. The latest is revision {latest}."
            raise Refused("no-such-revision", reason)
        return number
