"""Downloads an issue's images. No token goes with a download, and no link is stored or logged.

In a private repository an upload's own address answers 404 to an App. The rendered HTML of its
issue or comment has a signed link, which lasts about five minutes.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any
from urllib.parse import urljoin

import aiohttp
from yarl import URL

from app.domain.github import Repository
from app.domain.images import Attachment, Image, PrepareImage, UnreadableImage
from app.errors import Failure
from app.github.api import MOST_REDIRECTS, REDIRECTS, GitHubAPI
from app.github.attachment_hosts import AttachmentHosts
from app.github.paths import repository_path
from app.github.reader import ReadLog

MAX_IMAGE_MEGABYTES = 10
"""GitHub's own limit for an uploaded image."""

_WITH_HTML = "application/vnd.github.full+json"
_TOO_LARGE = f"the limit is {MAX_IMAGE_MEGABYTES} MB"


class IssueAttachments:
    """An `ImageSource`. Its log holds each image's digest and size, or why it was not read."""

    def __init__(
        self,
        api: GitHubAPI,
        server_url: str,
        repository: Repository,
        issue_number: int,
        organization_allows: Callable[[], Awaitable[bool]],
        log: ReadLog | None = None,
    ) -> None:
        # No response cache: it ignores `Accept`, and would keep links that have expired.
        self._api = GitHubAPI(api.connection, api.credential, rate_limiter=api.rate_limiter)
        self._hosts = AttachmentHosts(server_url)
        self._repository = repository
        self._issue_number = issue_number
        self._organization_allows = organization_allows
        self._log = log or ReadLog({})
        self._links: dict[int | None, dict[str, str]] = {}
        self._link_locks: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    def attachment_id(self, address: str) -> str | None:
        return self._hosts.attachment_id(address)

    async def organization_allows(self) -> bool:
        return bool(await self._log.read("organization allows images", self._organization_allows))

    async def image(self, attachment: Attachment, prepare: PrepareImage, seconds: float) -> Image:
        downloaded: Image | None = None

        async def download() -> dict[str, Any]:
            nonlocal downloaded
            downloaded = await prepare(await self._content(attachment, seconds))
            return downloaded.model_dump()

        recorded = Image.model_validate(await self._log.read(f"image {attachment.id}", download))
        if downloaded is None:  # The run was resumed, and the log has no content.
            with suppress(Failure):
                await download()
        return downloaded if downloaded and downloaded.sha256 == recorded.sha256 else recorded

    async def _content(self, attachment: Attachment, seconds: float) -> bytes:
        try:
            async with asyncio.timeout(seconds):
                return await self._download(await self._link_to(attachment))
        except TimeoutError:
            raise UnreadableImage(f"the download took over {seconds:g} seconds") from None
        except UnreadableImage:
            raise
        except (aiohttp.ClientError, ValueError, Failure):
            # Their messages may quote the link.
            raise UnreadableImage("the download failed") from None

    async def _link_to(self, attachment: Attachment) -> str:
        async with self._link_locks[place := attachment.comment_id]:
            if place not in self._links:
                self._links[place] = await self._signed_links(place)
        if link := self._links[place].get(attachment.id):
            return link
        if self._repository.private:
            raise UnreadableImage("GitHub gave no link for the download")
        return attachment.address

    async def _signed_links(self, comment_id: int | None) -> dict[str, str]:
        """By the upload's UUID: the HTML need not have the same images as the text, or in order."""
        issues = f"{repository_path(self._repository.full_name)}/issues"
        url = f"{issues}/comments/{comment_id}" if comment_id else f"{issues}/{self._issue_number}"
        try:
            rendered = await self._api.getitem(url, accept=_WITH_HTML)
        except Failure:
            return {}
        links = await asyncio.to_thread(_image_links, rendered.get("body_html") or "")
        return {key: link for link in links if (key := self._hosts.linked_id(link))}

    async def _download(self, link: str) -> bytes:
        for _ in range(MOST_REDIRECTS + 1):
            if not self._hosts.allows(link):
                raise UnreadableImage("the download led away from GitHub's attachment hosts")
            async with self._api.connection.session.get(
                URL(link, encoded=True),  # Quoting it again could void its signature.
                headers={"accept-encoding": "identity"},
                allow_redirects=False,
                auto_decompress=False,
            ) as response:
                if response.status not in REDIRECTS:
                    return await _read_image(response)
                link = urljoin(link, response.headers.get("location", ""))
        raise UnreadableImage("the download was redirected too often")


async def _read_image(response: aiohttp.ClientResponse) -> bytes:
    if response.status != 200:
        raise UnreadableImage(f"GitHub answered {response.status}")
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if max(len(content), response.content_length or 0) > MAX_IMAGE_MEGABYTES * 1024**2:
            raise UnreadableImage(_TOO_LARGE)
    return bytes(content)


class _ImageLinkParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.links: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (link := dict(attrs).get("src")):
            self.links.append(link)


def _image_links(html: str) -> list[str]:
    parser = _ImageLinkParser()
    parser.feed(html)
    return parser.links
