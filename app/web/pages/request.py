"""A logged-in person's request. Pages reach an issue's records only through its access check."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from aiohttp import web

from app.config.policy.load import built_in_policy
from app.config.policy.model import Policy
from app.domain.github import Repository
from app.domain.revision import Revision
from app.domain.roles import Role
from app.errors import Failure
from app.github.reader import GitHubReader
from app.jobs.services import Services
from app.reports.issue_facts import issue_facts
from app.reports.status import Obstacle, Participant, StatusReport, status_of
from app.store import activity
from app.store.activity import Overview
from app.store.history import History
from app.store.records import IssueKey, PlanState
from app.web.access_control import AccessControl, Viewer
from app.web.http import parse_issue, parse_number
from app.web.pages.templating import Templates


class PageNotFound(Failure):
    """Never names what was asked for, so a hidden page looks exactly like a missing one."""

    def __init__(self) -> None:
        super().__init__("not-found", "There is nothing here, or nothing that you may see.")


class NoIssuePage(Failure):
    """The viewer may see the repository, but Groundplan has nothing about this issue."""

    def __init__(self, repository: Repository, issue: int) -> None:
        name = f"{repository.full_name}#{issue}"
        super().__init__("not-found", f"Groundplan has run no command on `{name}`.")
        self.issue_url = f"{repository.url}/issues/{issue}"


class Suspended(Failure):
    def __init__(self, account: str) -> None:
        super().__init__(
            "suspended",
            f"The App is suspended on `{account}`. Its plans are kept, and can be read again when "
            "an owner unsuspends it in that account's settings on GitHub.",
        )


@dataclass(frozen=True)
class VisibleIssue:
    """An issue that the viewer may see."""

    repository: Repository
    installation_id: int
    viewer_role: Role
    history: History
    overview: Overview

    @property
    def number(self) -> int:
        return self.history.key.issue

    @property
    def state(self) -> PlanState:
        return self.overview.state

    @property
    def policy(self) -> Policy:
        return self.state.policy or built_in_policy()

    @property
    def path(self) -> str:
        return f"/plans/{self.repository.full_name}/{self.number}"

    @property
    def url(self) -> str:
        return f"{self.repository.url}/issues/{self.number}"

    async def revision(self, number: int | None) -> Revision:
        """The revision of that number, or the latest for None."""
        number = number or self.state.revision
        if not 1 <= number <= self.state.revision:
            raise PageNotFound
        return await self.history.revision(number)


@dataclass(frozen=True)
class PageRequest:
    services: Services
    access_control: AccessControl
    templates: Templates
    request: web.Request
    viewer: Viewer

    def number(self, name: str) -> int | None:
        return parse_number(self.request, name)

    async def subject(self) -> VisibleIssue:
        name, issue = parse_issue(self.request)
        visible = await self.access_control.repository(self.viewer, name)
        if visible is None:
            raise await self._why_hidden(name.partition("/")[0])
        database = self.services.database
        key = IssueKey(repository_id=visible.repository.id, issue=issue)
        overview = await database.read(activity.overview, key)
        if overview is None:
            raise NoIssuePage(visible.repository, issue)
        return VisibleIssue(
            visible.repository,
            visible.installation_id,
            visible.role,
            History(database, key),
            overview,
        )

    async def _why_hidden(self, owner: str) -> Failure:
        """Goes by the owner alone, and so says nothing about any repository."""
        for account in await self.access_control.suspended_accounts(self.viewer):
            if account.lower() == owner.lower():
                return Suspended(account)
        return PageNotFound()

    def reader(self, subject: VisibleIssue) -> GitHubReader:
        return self.services.github.reader(subject.installation_id, subject.repository.id)

    def participant(self, subject: VisibleIssue) -> Participant:
        return Participant(self.viewer.person.login, subject.viewer_role)

    async def status(
        self,
        subject: VisibleIssue,
        revision: Revision | None,
        labels: Sequence[str] | None = None,
        obstacle: Obstacle | None = None,
    ) -> StatusReport:
        """The revision's status, with the steps that this viewer can take."""
        copies = await subject.history.posted_copies()
        return status_of(
            subject.policy,
            subject.state,
            revision,
            is_posted=any(copy.revision == subject.state.revision for copy in copies),
            facts=await issue_facts(subject.history, subject.policy, revision, labels),
            person=self.participant(subject),
            obstacle=obstacle,
        )

    async def respond(self, template: str, /, **context: object) -> web.Response:
        return await self.templates.respond(template, 200, viewer=self.viewer, **context)


PAGE_SIZE = 25


@dataclass(frozen=True)
class Paging:
    number: int
    last: int

    @classmethod
    def of(cls, asked: int | None, total: int) -> "Paging":
        """A page past the end is the last one: the list may have shrunk since the link was made."""
        last = max(1, ceil(total / PAGE_SIZE))
        return cls(min(asked or 1, last), last)

    @property
    def skip(self) -> int:
        return (self.number - 1) * PAGE_SIZE
