"""The pages: issues and files, logging in, and registering and installing the App."""

import asyncio
import codecs
from functools import partial
from urllib.parse import urlencode

from aiohttp import web
from yarl import URL

from app.sandbox.content import Issue, Repository
from app.sandbox.errors import HttpError, NotFound, or_404
from app.sandbox.events import GitHubWithWebhooks
from app.sandbox.markup import body_html
from app.sandbox.rest.comments import LARGEST_BODY_BYTES
from app.sandbox.site.rendering import chosen_person, page, people, read_form, route

_ISSUE = "/{owner}/{repo}/{kind:issues|pull}/{number:[0-9]+}"


class BrowsingPages:
    def __init__(self, github: GitHubWithWebhooks) -> None:
        self._github = github

    def routes(self) -> list[web.RouteDef]:
        return [
            route("GET", "/", self.home),
            route("GET", _ISSUE, self.issue),
            route("POST", _ISSUE, self.comment),
            route("GET", "/{owner}/{repo}/{kind:blob|tree}/{ref}/{path:.*}", self.file),
            route("GET", "/{owner}/{repo}/{kind:commit|tree}/{ref}", self.file),
            route("GET", "/{path:(?!api/).+}", self.missing),
        ]

    async def missing(self, _request: web.Request) -> web.Response:
        raise NotFound("The sandbox has no such page.")

    async def home(self, _request: web.Request) -> web.Response:
        return page("home", repositories=self._github.repositories.values())

    async def issue(self, request: web.Request) -> web.Response:
        issue = self._issue(request)
        # The page polls, and would load each image again whenever its link changed.
        minute = self._github.clock.second() // 60 * 60
        render = partial(body_html, self._github, issue.repository, now=minute)
        return page(
            "issue",
            app=self._github.app,
            issue=issue,
            repository=issue.repository,
            people=people(self._github, issue.repository),
            render=render,
        )

    async def comment(self, request: web.Request) -> web.Response:
        issue, form = self._issue(request), await read_form(request)
        login, body = chosen_person(self._github, form), form.get("body", "")
        if issue.locked or issue.repository.archived:
            raise HttpError(403, "This conversation is closed to new comments.")
        if not body.strip() or len(body.encode()) > LARGEST_BODY_BYTES:
            raise HttpError(422, "A comment can be neither empty nor longer than GitHub allows.")
        comment = await self._github.comment(issue, login, body)
        raise web.HTTPSeeOther(f"{request.rel_url.raw_path}#issuecomment-{comment.id}")

    async def file(self, request: web.Request) -> web.Response:
        repository, path = self._repository(request), request.match_info.get("path", "")
        return await asyncio.to_thread(_file_page, repository, request.match_info["ref"], path)

    def _repository(self, request: web.Request) -> Repository:
        return or_404(
            self._github.names.get("{owner}/{repo}".format_map(request.match_info).lower())
        )

    def _issue(self, request: web.Request) -> Issue:
        issue = or_404(self._repository(request).issues.get(int(request.match_info["number"])))
        if issue.deleted:
            raise HttpError(410, "This issue was deleted.")
        if issue.moved_to:
            raise web.HTTPFound(self._github.shapes.issue_url(issue.moved_to))
        return issue


def _file_page(repository: Repository, ref: str, path: str) -> web.Response:
    commit = or_404(repository.git.resolve(ref))
    entry = or_404(repository.git.entry(commit, path.rstrip("/")))
    about = {"repository": repository, "commit": commit, "entry": entry}
    if entry.type == "tree":
        return page("folder", 200, children=repository.git.children(commit, entry.path), **about)
    return page("file", 200, lines=_lines(repository.git.read(entry)), **about)


def _lines(content: bytes) -> list[str] | None:
    """None for a binary file."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    # Split on line feeds only, as git does, so that line numbers match permalinks.
    return None if "\0" in text else text.replace("\r\n", "\n").removesuffix("\n").split("\n")


class LoginPages:
    def __init__(self, github: GitHubWithWebhooks) -> None:
        self._github = github

    def routes(self) -> list[web.RouteDef]:
        return [
            route("GET", "/login/oauth/authorize", self.show_consent),
            route("POST", "/login/oauth/authorize", self.answer),
            route("POST", "/login/oauth/access_token", self.exchange, any_origin=True),
        ]

    async def show_consent(self, request: web.Request) -> web.Response:
        callback = self._github.logins.callback_for(request.query)
        return page(
            "authorize", app=self._github.app, people=people(self._github), callback=callback
        )

    async def answer(self, request: web.Request) -> web.Response:
        form = await read_form(request)
        login = None if "cancel" in form else chosen_person(self._github, form)
        raise web.HTTPFound(self._github.logins.authorize(str(request.url), login))

    async def exchange(self, request: web.Request) -> web.Response:
        answer = self._github.logins.exchange({**request.query, **await _fields(request)})
        if "json" in request.headers.get("Accept", ""):
            return web.json_response(answer)
        form = "application/x-www-form-urlencoded"
        return web.Response(text=urlencode(answer), content_type=form)


async def _fields(request: web.Request) -> dict[str, str]:
    if request.content_type != "application/json":
        return await read_form(request)
    try:
        return {name: str(value) for name, value in (await request.json()).items()}
    except (ValueError, AttributeError):
        raise HttpError(400, "The body is not a JSON object.") from None


class SettingsPages:
    def __init__(self, github: GitHubWithWebhooks) -> None:
        self._github = github

    def routes(self) -> list[web.RouteDef]:
        return [
            route("POST", "/settings/apps/new", self.review, any_origin=True),
            route("POST", "/organizations/{org}/settings/apps/new", self.review, any_origin=True),
            route("POST", "/settings/apps/manifest/{code}", self.register),
            # Enterprise Server keeps these under /github-apps.
            route("GET", "/{apps:apps|github-apps}/{slug}/installations/new", self.show_install),
            route("POST", "/{apps:apps|github-apps}/{slug}/installations/new", self.install),
        ]

    async def review(self, request: web.Request) -> web.Response:
        manifest = (await read_form(request)).get("manifest", "")
        organization, state = request.match_info.get("org"), request.query.get("state")
        registration = self._github.registrations.submit(manifest, organization, state)
        return page("register", registration=registration)

    async def register(self, request: web.Request) -> web.Response:
        code, name = request.match_info["code"], (await read_form(request)).get("name")
        raise web.HTTPFound(self._github.registrations.confirm(code, name))

    async def show_install(self, request: web.Request) -> web.Response:
        return page("install", app=self._github.app, accounts=self._accounts(request), done=None)

    async def install(self, request: web.Request) -> web.Response:
        app, account = self._github.app, (await read_form(request)).get("account", "")
        if account not in self._accounts(request):
            raise HttpError(422, "The App cannot be installed on that account.")
        installation = await self._github.install(account)
        # The account may have had the App since before a manifest changed its permissions.
        installation.permissions = dict(app.permissions)
        if app.setup_url:
            onward = URL(app.setup_url) % {"installation_id": installation.id}
            raise web.HTTPFound(onward % {"setup_action": "install"})
        return page("install", app=app, done=installation)

    def _accounts(self, request: web.Request) -> list[str]:
        """A private App installs only on its owner."""
        app = self._github.app
        if request.match_info["slug"] != app.slug:
            raise NotFound
        others = (each.owner for each in self._github.repositories.values() if app.public)
        return list(dict.fromkeys(account.login for account in (app.owner, *others)))
