"""One request of a person who is logged in, and the only way from it to an issue's records."""

from dataclasses import dataclass

from aiohttp import web

from app.config.policy.load import built_in_policy
from app.config.policy.model import Policy
from app.domain.github import Repository
from app.domain.revision import Revision
from app.errors import Failure
from app.jobs.services import Services
from app.store import activity
from app.store.activity import Overview
from app.store.history import History
from app.store.records import IssueKey, PlanState
from app.web.access.doorkeeper import Doorkeeper, Viewer
from app.web.addresses import issue_in, number_in
from app.web.pages.templating import Templates


class NothingHere(Failure):
    """Says nothing of what was asked for, so that all such pages are the same to the byte."""

    def __init__(self) -> None:
        super().__init__("not-found", "There is nothing here, or nothing that you may see.")


@dataclass(frozen=True)
class Subject:
    """An issue that the viewer may see."""

    repository: Repository
    installation_id: int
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
        """The latest, for None."""
        number = number or self.state.revision
        if not 1 <= number <= self.state.revision:
            raise NothingHere
        return await self.history.revision(number)


@dataclass(frozen=True)
class Visit:
    services: Services
    doorkeeper: Doorkeeper
    templates: Templates
    request: web.Request
    viewer: Viewer

    def number(self, name: str) -> int | None:
        return number_in(self.request, name)

    async def subject(self) -> Subject:
        name, issue = issue_in(self.request)
        visible = await self.doorkeeper.repository(self.viewer, name)
        if visible is None:
            raise NothingHere
        database = self.services.database
        key = IssueKey(repository_id=visible.repository.id, issue=issue)
        overview = await database.read(activity.overview, key)
        if overview is None:
            raise NothingHere
        return Subject(
            visible.repository, visible.installation_id, History(database, key), overview
        )

    async def respond(self, template: str, /, **context: object) -> web.Response:
        return await self.templates.respond(template, 200, viewer=self.viewer, **context)
