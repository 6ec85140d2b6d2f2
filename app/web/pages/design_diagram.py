"""`…/diagram`: a design's diagram as an image, which can run and fetch nothing."""

import asyncio
import base64
import hashlib

from aiohttp import web
from cachetools import LRUCache

from app.codesearch.worker_pool import WorkerPool
from app.errors import Failure
from app.web.pages.markdown import plain
from app.web.pages.mermaid import Drawing, draw, not_drawn
from app.web.pages.request import PageNotFound, PageRequest

MAX_CHARACTERS = 10_000
MAX_SECONDS = 10
DRAWINGS_AT_ONCE = 2
CACHED_CHARACTERS = 8_000_000
WIDE, NARROW = 900, 420


class Diagrams:
    def __init__(self) -> None:
        # The library's time on a model's text has no known bound, and a process can be killed.
        self._workers = WorkerPool(idle_limit=0)
        self._slots = asyncio.Semaphore(DRAWINGS_AT_ONCE)
        self._cache = LRUCache[tuple[str, int], Drawing](
            CACHED_CHARACTERS, getsizeof=lambda drawing: len(drawing.svg)
        )

    async def show(self, page: PageRequest) -> web.Response:
        subject = await page.subject()
        source = (await subject.revision(page.number("revision"))).design.diagram
        if not source.strip():
            raise PageNotFound
        drawing = await self._drawing(source, NARROW if page.number("narrow") else WIDE)
        # Opened by itself, the image is a document. It may apply its one style sheet, and no more.
        digest = base64.b64encode(hashlib.sha256(drawing.style.encode()).digest()).decode()
        policy = f"default-src 'none'; style-src 'sha256-{digest}'; frame-ancestors 'none'; sandbox"
        return web.Response(
            text=drawing.svg,
            content_type="image/svg+xml",
            headers={"Content-Security-Policy": policy},
        )

    async def _drawing(self, source: str, width: int) -> Drawing:
        if len(source) > MAX_CHARACTERS:
            return not_drawn(f"It has over {MAX_CHARACTERS:,} characters.")
        if drawing := self._cache.get((source, width)):
            return drawing
        try:
            async with self._slots, asyncio.timeout(MAX_SECONDS):
                drawing = await self._workers.call(draw, plain(source), width)
        except (TimeoutError, Failure):
            return not_drawn("It needed too much time or memory.")
        self._cache[source, width] = drawing
        return drawing
