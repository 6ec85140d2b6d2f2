"""`GET /api/v1/plans/<owner>/<repo>/<issue>`: a plan as JSON, for a person's GitHub token."""

from dataclasses import dataclass

from aiohttp import web

from app.errors import Failure
from app.jobs.services import Services, with_staleness
from app.reports.plan import NoPlan, PlanReport, plan_report
from app.store.database import Unreachable
from app.store.history import History
from app.store.records import IssueKey
from app.web.access_control import AccessControl
from app.web.http import ISSUE, NO_DATABASE, parse_issue, parse_number, status_of

NO_TOKEN = "Send a GitHub token as `Authorization: Bearer <token>`."


@dataclass(frozen=True)
class Api:
    services: Services
    access_control: AccessControl

    def routes(self) -> list[web.RouteDef]:
        return [web.get(f"/api/v1{ISSUE}", self.plan), web.get("/api/{rest:.*}", self.unknown)]

    async def plan(self, request: web.Request) -> web.Response:
        try:
            report = await self._report(request)
        except Unreachable:
            return _error(NO_DATABASE)
        except Failure as failure:
            return _error(failure)
        return web.json_response(text=report.model_dump_json())

    async def unknown(self, _request: web.Request) -> web.Response:
        return _error(NoPlan("A plan is at /api/v1/plans/<owner>/<repo>/<issue>."))

    async def _report(self, request: web.Request) -> PlanReport:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise Failure("no-token", NO_TOKEN)
        viewer = await self.access_control.viewer(token.strip())
        (name, issue), revision = parse_issue(request), parse_number(request, "revision")
        visible = await self.access_control.repository(viewer, name)
        if visible is None:
            raise NoPlan(f"There is no plan for {name}#{issue}.")
        key = IssueKey(repository_id=visible.repository.id, issue=issue)
        history = History(self.services.database, key)
        report = await plan_report(history, visible.repository.full_name, revision)
        return await with_staleness(self.services, report)


def _error(failure: Failure) -> web.Response:
    status = status_of(failure)
    return web.json_response(
        {"code": failure.code, "message": failure.message},
        status=status,
        headers={"WWW-Authenticate": "Bearer"} if status == 401 else None,
    )
