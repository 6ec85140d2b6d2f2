"""Read-only access to what is stored about one issue."""

from dataclasses import dataclass

from app.domain.answer import Answer
from app.domain.issue_state import IssueState
from app.domain.revision import Revision
from app.domain.triage import Triage
from app.domain.trigger import Trigger
from app.store import answers, commands, issue_states, outbox, plans, posted_plans, sub_issues
from app.store.database import Database
from app.store.posted_plans import PostedPlan
from app.store.records import (
    CommandRecord,
    IssueKey,
    PlanState,
    PostedCopy,
    RevisionOrigin,
    StoredAnswer,
)
from app.store.sub_issues import SubIssue


@dataclass(frozen=True)
class History:
    _database: Database
    key: IssueKey

    async def state(self) -> PlanState:
        return await self._database.read(plans.state, self.key)

    async def issue_state(self) -> IssueState:
        facts = await self._database.read(issue_states.get, self.key)
        return facts.issue_state if facts else IssueState.OPEN

    async def revision(self, number: int) -> Revision:
        return await self._database.read(plans.revision, self.key, number)

    async def lineage(self, number: int) -> list[Revision]:
        return await self._database.read(plans.lineage, self.key, number)

    async def sub_issues(self) -> list[SubIssue]:
        return await self._database.read(sub_issues.of_issue, self.key)

    async def origin(self, number: int) -> RevisionOrigin:
        return await self._database.read(plans.origin, self.key, number)

    async def triage(self) -> Triage | None:
        return await self._database.read(plans.triage, self.key)

    async def answer(self, number: int) -> Answer:
        return await self._database.read(answers.get, self.key, number)

    async def answers(self, most: int | None = None, skip: int = 0) -> list[StoredAnswer]:
        return await self._database.read(answers.newest, self.key, most, skip)

    async def answers_before(self, trigger: Trigger, most: int) -> tuple[list[Answer], int]:
        return await self._database.read(answers.asked_before, self.key, trigger, most)

    async def answer_counts(self) -> tuple[int, int]:
        return await self._database.read(answers.counts, self.key)

    async def posted_copies(self) -> list[PostedCopy]:
        return await self._database.read(outbox.posted_copies, self.key)

    async def other_posted_plans(self, most: int) -> list[PostedPlan]:
        return await self._database.read(posted_plans.of_other_issues, self.key, most)

    def of_issue(self, issue: int) -> "History":
        """The history of another issue in the same repository."""
        return History(self._database, self.key.model_copy(update={"issue": issue}))

    async def tried_copies(self) -> list[PostedCopy]:
        return await self._database.read(outbox.tried_copies, self.key)

    async def failed_before_admission(self) -> list[CommandRecord]:
        return await self._database.read(commands.failed_before_admission, self.key)

    async def recent_commands(self, most: int) -> list[CommandRecord]:
        return await self._database.read(commands.recent, self.key, most)

    async def known_labels(self) -> list[str]:
        """The issue's labels at its last command, and any readiness label that was set since."""
        for last in await self.recent_commands(1):
            since = await self._database.read(outbox.readiness_labels_since, last)
            return [*last.event.issue.labels, *since]
        return []

    async def cancellable(self, *, before: Trigger) -> list[CommandRecord]:
        return await self._database.read(commands.cancellable, self.key, before=before)
