"""`GET /api/v1/plans/<owner>/<repo>/<issue>`: a plan or its answers, for a GitHub token."""

from collections.abc import Awaitable
from dataclasses import dataclass

from aiohttp import web

from app.errors import Failure
from app.jobs.services import Services, with_staleness
from app.reports.answers import AnswersReport, answers_report
from app.reports.plan import NoPlan, PlanReport, plan_report
from app.store.database import Unreachable
from app.store.history import History
from app.store.records import IssueKey
from app.values import Value
from app.web.access_control import AccessControl
from app.web.http import ISSUE, NO_DATABASE, parse_issue, parse_number, status_of

NO_TOKEN = "Send a GitHub token as `Authorization: Bearer <token>`."


@dataclass(frozen=True)
class Api:
    services: Services
    access_control: AccessControl

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"/api/v1{ISSUE}", self.plan),
            web.get(f"/api/v1{ISSUE}/answers", self.answers),
            web.get("/api/{rest:.*}", self.unknown),
        ]

    async def plan(self, request: web.Request) -> web.Response:
        return await _respond(self._plan(request))

    async def answers(self, request: web.Request) -> web.Response:
        return await _respond(self._answers(request))

    async def unknown(self, _request: web.Request) -> web.Response:
        return _error(NoPlan("A plan is at /api/v1/plans/<owner>/<repo>/<issue>."))

    async def _plan(self, request: web.Request) -> PlanReport:
        history, repository = await self._visible_issue(request)
        report = await plan_report(history, repository, parse_number(request, "revision"))
        return await with_staleness(self.services, report)

    async def _answers(self, request: web.Request) -> AnswersReport:
        return await answers_report(*await self._visible_issue(request))

    async def _visible_issue(self, request: web.Request) -> tuple[History, str]:
        """Its history, and its repository's present name."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Failure("no-token", NO_TOKEN)
        viewer = await self.access_control.viewer(token.strip())
        name, issue = parse_issue(request)
        visible = await self.access_control.repository(viewer, name)
        if visible is None:
            raise NoPlan(f"There is no plan for {name}#{issue}.")
        key = IssueKey(repository_id=visible.repository.id, issue=issue)
        return History(self.services.database, key), visible.repository.full_name


async def _respond(report: Awaitable[Value]) -> web.Response:
    try:
        return web.json_response(text=(await report).model_dump_json())
    except Unreachable:
        return _error(NO_DATABASE)
    except Failure as failure:
        return _error(failure)


def _error(failure: Failure) -> web.Response:
    status = status_of(failure)
    return web.json_response(
        {"code": failure.code, "message": failure.message},
        status=status,
        headers={"WWW-Authenticate": "Bearer"} if status == 401 else None,
    )
