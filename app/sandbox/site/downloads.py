"""Serves attachments: by a signed link, and in a public repository by their own address too."""

from aiohttp import web

from app.sandbox.attachments import DOWNLOAD_PATH, UPLOAD_PATH, Attachment
from app.sandbox.errors import NotFound, or_404
from app.sandbox.site.rendering import route
from app.sandbox.state import GitHubState

# An uploaded SVG or HTML file must not run as one of the sandbox's pages.
_INERT = {
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
}


class Downloads:
    def __init__(self, github: GitHubState) -> None:
        self._github = github

    def routes(self) -> list[web.RouteDef]:
        return [
            route("GET", UPLOAD_PATH + "/{id}", self.redirect),
            route("GET", DOWNLOAD_PATH + "/{repository:[0-9]+}-{id}.{extension}", self.download),
        ]

    async def redirect(self, request: web.Request) -> web.Response:
        attachment = self._attachment(request)
        if attachment.repository.private:  # No App's token opens it.
            raise NotFound
        raise web.HTTPFound(attachment.signed_link(self._github.clock.second()))

    async def download(self, request: web.Request) -> web.Response:
        attachment = self._attachment(request)
        if not attachment.accepts(request.query.get("jwt", ""), self._github.clock()):
            raise NotFound
        body, kind = attachment.content, attachment.content_type
        return web.Response(body=body, content_type=kind, headers=_INERT)

    def _attachment(self, request: web.Request) -> Attachment:
        attachment = or_404(self._github.attachments.get(request.match_info["id"]))
        if attachment.deleted:
            raise NotFound
        return attachment
