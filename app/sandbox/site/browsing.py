"""The pages that a visitor reads: the issues, one issue with its comment box, and a file."""

import asyncio
import codecs

from aiohttp import web

from app.sandbox.content import Issue, Repository
from app.sandbox.events import Hub
from app.sandbox.refusal import Refusal, found
from app.sandbox.rest.comments import LARGEST_BODY_BYTES
from app.sandbox.site.rendering import chosen_person, form_of, page, people, route

_ISSUE = "/{owner}/{repo}/{kind:issues|pull}/{number:[0-9]+}"


class Browsing:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def routes(self) -> list[web.RouteDef]:
        return [
            route("GET", "/", self.home),
            route("GET", _ISSUE, self.issue),
            route("POST", _ISSUE, self.comment),
            route("GET", "/{owner}/{repo}/{kind:blob|tree}/{ref}/{path:.*}", self.file),
            route("GET", "/{owner}/{repo}/{kind:commit|tree}/{ref}", self.file),
        ]

    async def home(self, _request: web.Request) -> web.Response:
        return page("home", repositories=self._hub.repositories.values())

    async def issue(self, request: web.Request) -> web.Response:
        issue = self._issue(request)
        roles = issue.repository.roles
        # Those with a role come first, so that the box starts with someone who may command.
        commenters = sorted(people(self._hub), key=lambda user: user not in roles)
        return page("issue", issue=issue, repository=issue.repository, people=commenters)

    async def comment(self, request: web.Request) -> web.Response:
        issue, form = self._issue(request), await form_of(request)
        login, body = chosen_person(self._hub, form), form.get("body", "")
        if issue.locked or issue.repository.archived:
            raise Refusal(403, "This conversation is closed to new comments.")
        if not body.strip() or len(body.encode()) > LARGEST_BODY_BYTES:
            raise Refusal(422, "A comment can be neither empty nor longer than GitHub allows.")
        comment = await self._hub.comment(issue, login, body)
        raise web.HTTPSeeOther(f"{request.rel_url.raw_path}#issuecomment-{comment.id}")

    async def file(self, request: web.Request) -> web.Response:
        repository, path = self._repository(request), request.match_info.get("path", "")
        return await asyncio.to_thread(_file_page, repository, request.match_info["ref"], path)

    def _repository(self, request: web.Request) -> Repository:
        return found(self._hub.names.get("{owner}/{repo}".format_map(request.match_info).lower()))

    def _issue(self, request: web.Request) -> Issue:
        issue = found(self._repository(request).issues.get(int(request.match_info["number"])))
        if issue.deleted:
            raise Refusal(410, "This issue was deleted.")
        return issue


def _file_page(repository: Repository, ref: str, path: str) -> web.Response:
    commit = found(repository.git.resolve(ref))
    entry = found(repository.git.entry(commit, path.rstrip("/")))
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
    # Only a line feed ends a line for git, so permalinks count no other break.
    return None if "\0" in text else text.replace("\r\n", "\n").removesuffix("\n").split("\n")
