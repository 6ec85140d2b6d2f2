"""The routes of the pages, with the login check and the error handling that they share."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from cachetools import LRUCache

from app.errors import Failure
from app.github.login import CALLBACK_PATH
from app.github.policy_source import PolicySource
from app.jobs.services import Services
from app.store.database import Unreachable
from app.web.access_control import AccessControl, NotAuthenticated
from app.web.http import GITHUB_ISSUE, ISSUE, NO_DATABASE, parse_issue, status_of
from app.web.login import Login, missing_settings, redirect
from app.web.pages import (
    answers,
    citations,
    compare,
    design_diagram,
    home,
    overlaps,
    plan,
    readiness,
    usage,
)
from app.web.pages.assets import asset
from app.web.pages.issue_checks import IssueChecks
from app.web.pages.request import NoIssuePage, PageNotFound, PageRequest
from app.web.pages.templating import Templates

View = Callable[[PageRequest], Awaitable[web.Response]]


async def _not_found(_page: PageRequest) -> web.Response:
    raise PageNotFound


def page_routes(services: Services, access_control: AccessControl) -> list[web.RouteDef]:
    templates = Templates(services.settings.server.url)
    assets = web.get("/static/{name}", asset)
    if missing := missing_settings(services.settings):
        return [assets, *_closed(templates, missing)]
    to_plan = web.get(GITHUB_ISSUE, partial(_redirect_to_plan, services.settings.server.url))
    return [assets, *Site(services, access_control, templates).routes(), to_plan]


async def _redirect_to_plan(public_url: str | None, request: web.Request) -> web.Response:
    """Looks nothing up, so it reveals nothing. The plan's page checks the viewer."""
    name, issue = parse_issue(request)
    return redirect(f"{public_url}/plans/{name}/{issue}")


def error_pages(services: Services) -> Middleware:
    """Answers with a page, in place of aiohttp's bare text, where no route takes a GET."""
    templates = Templates(services.settings.server.url)

    @web.middleware
    async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
            if request.method != "GET":
                raise
            response = await templates.respond("no_page", error.status)
            if allowed := error.headers.get("Allow"):
                response.headers["Allow"] = allowed
            return response

    return explain


def _closed(templates: Templates, missing: list[str]) -> list[web.RouteDef]:
    async def explain(_request: web.Request) -> web.Response:
        return await templates.respond("closed", 503, missing=missing, callback=CALLBACK_PATH)

    paths = "/", "/usage", "/login", "/plans/{rest:.*}", GITHUB_ISSUE
    return [web.get(path, explain) for path in paths]


class Site:
    def __init__(
        self, services: Services, access_control: AccessControl, templates: Templates
    ) -> None:
        self._login = Login(services, access_control)
        self._templates = templates
        self._issue_checks = IssueChecks(services)
        self._page_request = partial(PageRequest, services, access_control, templates)

    def routes(self) -> list[web.RouteDef]:
        fragments: dict[str, View] = {
            f"{ISSUE}/progress": plan.show_progress,
            f"{ISSUE}/staleness": partial(readiness.show, LRUCache(readiness.REMEMBERED_CHECKS)),
            f"{ISSUE}/diagram": design_diagram.Diagrams().show,
            f"{ISSUE}/overlaps": overlaps.show,
            f"{ISSUE}/lines": partial(citations.show, PolicySource()),
        }
        pages: dict[str, View] = {
            "/": partial(home.show, self._issue_checks),
            "/usage": usage.show,
            ISSUE: plan.show_plan,
            f"{ISSUE}/compare": compare.show,
            f"{ISSUE}/history": plan.show_history,
            f"{ISSUE}/answers": answers.show,
            f"{ISSUE}/triage": plan.show_triage,
            f"{ISSUE}/pulls": plan.show_pulls,
            "/plans/{rest:.*}": _not_found,
        }
        return [
            web.get("/login", self._login.begin),
            web.get(CALLBACK_PATH, self._finish_login, allow_head=False),
            web.post("/logout", self._log_out),
            *(
                web.get(path, partial(self._answer, view, "notice"))
                for path, view in fragments.items()
            ),
            *(web.get(path, partial(self._answer, view, "error")) for path, view in pages.items()),
        ]

    async def _answer(self, view: View, on_failure: str, request: web.Request) -> web.Response:
        viewer = None
        try:
            viewer = await self._login.viewer(request)
            return await view(self._page_request(request, viewer))
        except NotAuthenticated:
            return await self._ask_to_log_in(request, is_fragment=on_failure == "notice")
        except (Failure, *Unreachable) as error:
            failure = error if isinstance(error, Failure) else NO_DATABASE
            status = status_of(failure)
            if isinstance(failure, NoIssuePage) and on_failure == "error":
                on_failure = "no_commands"
            return await self._templates.respond(on_failure, status, failure=failure, viewer=viewer)

    async def _ask_to_log_in(self, request: web.Request, *, is_fragment: bool) -> web.Response:
        if is_fragment:
            ended = Failure("no-session", "Your session has ended. Reload the page to log in.")
            return await self._templates.respond("notice", 401, failure=ended)
        address = self._login.address(request.rel_url.raw_path_qs)
        if request.path == "/":  # Logging out leads here, and must not lead straight back in.
            return await self._templates.respond("welcome", 200, login_url=address)
        return redirect(address)

    async def _finish_login(self, request: web.Request) -> web.Response:
        try:
            return await self._login.finish(request)
        except Failure as failure:
            again = self._login.retry_address(request)
            return await self._templates.respond(
                "welcome", status_of(failure), login_url=again, failure=failure
            )

    async def _log_out(self, request: web.Request) -> web.Response:
        try:
            return await self._login.end(request)
        except Failure as failure:
            status = status_of(failure)
            return await self._templates.respond("error", status, failure=failure, viewer=None)
