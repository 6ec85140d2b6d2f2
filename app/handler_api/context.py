"""Everything that a handler is given. Nothing in it can write to GitHub or change a plan."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace

from app.codesearch.workspace import Workspace
from app.commands.parser import Command
from app.config.policy.model import Policy
from app.domain.events import CommandEvent
from app.domain.github import Thread
from app.domain.images import ImageSource
from app.domain.review import Review
from app.domain.revision import Revision
from app.domain.writes import WriteScope
from app.errors import Failure
from app.github.reader import GitHubReader
from app.github.threads import ThreadReader
from app.handler_api.outcome import Refused
from app.investigation.evidence import Evidence
from app.investigation.images.result import IssueImages
from app.llm.budget import Budget
from app.llm.model import Model
from app.reports.issue_facts import IssueFacts, issue_facts
from app.reports.posted_copy import CopyNotice, check_last_copy
from app.reports.staleness import StalenessNotice
from app.reports.staleness_check import staleness_of
from app.reports.status import Obstacle, Participant, StatusReport, status_of
from app.store.history import History
from app.store.records import Admission, CommandRecord, PlanState


@dataclass(frozen=True)
class PlanningServices:
    """What a command needs to investigate and to ask the model."""

    model: Model | None
    budget: Budget
    image_source: ImageSource
    open_workspace: Callable[[str], AbstractAsyncContextManager[Workspace]]
    """Takes the id of a commit."""
    read_thread: Callable[[], Awaitable[Thread]]
    report_stage: Callable[[str], Awaitable[None]]
    report_images: Callable[[IssueImages], None] = lambda _: None
    report_evidence: Callable[[Evidence], None] = lambda _: None


@dataclass(frozen=True)
class CommandContext:
    record: CommandRecord
    admission: Admission
    state: PlanState
    history: History
    github: GitHubReader
    thread: ThreadReader
    services: PlanningServices

    @property
    def event(self) -> CommandEvent:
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

    async def require_plan(self) -> Review:
        if self.state.review is None:
            raise await self.refusal("no-plan", "This issue has no plan yet.")
        return self.state.review

    async def named_revision(self) -> int:
        """The number of the revision that the command names, or else of the latest."""
        await self.require_plan()
        latest = self.state.revision
        number = latest if self.command.revision is None else self.command.revision
        if not 1 <= number <= latest:
            reason = f"There is no revision {number}. The latest is revision {latest}."
            raise await self.refusal("no-such-revision", reason)
        return number

    async def latest_revision(self) -> Revision:
        return await self.history.revision(self.state.revision)

    async def approved_revision(self) -> Revision:
        review, approval = await self.require_plan(), self.state.approval
        if approval is None:
            cause = (
                f"`{self.policy.word(self.command.name)}` needs an approved plan, and revision "
                f"{self.state.revision} is `{review.state}`."
            )
            raise await self.refusal("not-approved", cause)
        if (named := await self.named_revision()) != approval.revision:
            cause = (
                f"Revision {named} is not the approved one. That is revision {approval.revision}."
            )
            raise await self.refusal("not-approved", cause)
        return await self.history.revision(approval.revision)

    async def is_latest_posted(self) -> bool:
        copies = await self.history.posted_copies()
        return any(copy.revision == self.state.revision for copy in copies)

    async def check_staleness(self) -> StalenessNotice:
        revision, repository = await self.latest_revision(), self.event.repository.full_name
        staleness = await staleness_of(revision, self.github, repository)
        return StalenessNotice(staleness, is_posted=await self.is_latest_posted())

    async def check_posted_copy(self) -> CopyNotice:
        repository = self.event.repository.full_name
        return await check_last_copy(self.history, self.state.revision, self.github, repository)

    async def status(
        self,
        plan: PlanState,
        *,
        person: Participant | None = None,
        obstacle: Obstacle | None = None,
    ) -> StatusReport:
        """The status of the latest revision, in its present state or the one that it will have."""
        revision = await self.latest_revision() if plan.revision else None
        # Only a refusal is for one person, and a refused command sets no label.
        sets_label = person is None and WriteScope.LABEL in self.admission.grant.writes
        return status_of(
            self.policy,
            plan,
            revision,
            is_posted=await self.is_latest_posted(),
            facts=await self.facts(revision, sets_label=sets_label and bool(plan.review)),
            person=person,
            obstacle=obstacle,
        )

    async def facts(self, revision: Revision | None, *, sets_label: bool) -> IssueFacts:
        """As they will be once this command has set its readiness label, if it sets one."""
        facts = await issue_facts(self.history, self.policy, revision)
        return replace(facts, is_labelled=True) if sets_label else facts

    async def refusal(self, code: str, cause: str, obstacle: Obstacle | None = None) -> Refused:
        """A refusal that is due to the plan's state. It says what the author can do instead."""
        author = Participant(self.event.sender, self.admission.role, self.command)
        status = await self.status(self.state, person=author, obstacle=obstacle)
        return Refused(code, f"{cause} {status.advice}")
