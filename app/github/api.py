"""The HTTP client: gidgethub over aiohttp, with retries, token renewal and safe redirects."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Protocol

import aiohttp
import gidgethub.abc
import tenacity
from yarl import URL

from app.github.errors import Rejected, Unavailable, failure_for
from app.github.large_json import LARGEST_ON_EVENT_LOOP, parse_large_json
from app.github.rate_limits import RateLimiter
from app.github.read_only import require_read
from app.github.session import open_session, read_body

API_VERSION = "2022-11-28"
TIMEOUT = aiohttp.ClientTimeout(total=30, sock_connect=10)
REDIRECTS = (301, 302, 307, 308)
MOST_REDIRECTS = 3
# A token may be refused for a few seconds after it was made.
MOST_RENEWALS = 4
# The `Date` header has whole seconds and arrives late, so a smaller difference is noise.
CLOCK_TOLERANCE_SECONDS = 3

Response = tuple[int, Mapping[str, str], bytes]


class GitHubClock:
    """The local clock, corrected by the `Date` header of GitHub's responses.

    GitHub's clock decides when tokens expire and when comments were written. A local clock that has
    drifted could let an expired token or a premature approval through. Between responses it runs
    on the monotonic clock, so that setting the local one does not move it.
    """

    def __init__(self) -> None:
        self._ahead_of_monotonic = time.time() - time.monotonic()

    @property
    def offset(self) -> float:
        """How far GitHub is ahead of the local clock."""
        return self.seconds() - time.time()

    def seconds(self) -> float:
        return time.monotonic() + self._ahead_of_monotonic

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.seconds(), UTC)

    def observe(self, date_header: str | None) -> None:
        with suppress(ValueError):
            stated, local = parsedate_to_datetime(date_header or "").timestamp(), time.time()
            now = stated if abs(stated - local) > CLOCK_TOLERANCE_SECONDS else local
            self._ahead_of_monotonic = now - time.monotonic()


class Credential(Protocol):
    async def token(self) -> str | None: ...

    def handle_refusal(self, token: str | None) -> bool:
        """Called when GitHub answers 401 to `token`. Returns whether a retry may succeed."""
        ...


@dataclass(frozen=True)
class FixedToken:
    """A person's own token, or none at all."""

    value: str | None = field(repr=False)

    async def token(self) -> str | None:
        return self.value

    def handle_refusal(self, token: str | None) -> bool:
        return False


@dataclass(frozen=True)
class Connection:
    session: aiohttp.ClientSession
    api_url: str
    clock: GitHubClock = field(default_factory=GitHubClock)
    is_read_only: bool = False
    """Whether every client on it is kept from sending a write, or getting a token that could."""


@asynccontextmanager
async def connect(api_url: str, *, is_read_only: bool = False) -> AsyncIterator[Connection]:
    async with open_session(TIMEOUT) as session:
        yield Connection(session, api_url.rstrip("/"), is_read_only=is_read_only)


@dataclass
class _TokenRefused(Exception):
    """GitHub answered 401, and a new token may be accepted."""

    response: Response


class GitHubAPI(gidgethub.abc.GitHubAPI):
    """Raises only `Failure`s.

    Reads are retried. A write is sent once, because only its caller knows if it is safe to repeat.
    """

    def __init__(
        self,
        connection: Connection,
        credential: Credential,
        *,
        rate_limiter: RateLimiter | None = None,
        cache: gidgethub.abc.CACHE_TYPE | None = None,
    ) -> None:
        super().__init__("groundplan", base_url=connection.api_url, cache=cache)
        self.connection = connection
        self.credential = credential
        self.rate_limiter = rate_limiter or RateLimiter(longest_wait=10)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _request(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes = b""
    ) -> Response:
        send = partial(self._follow_redirects, method, url, headers, body)
        if method != "GET":
            return await send()
        if url.startswith(f"{self.base_url}/search/"):
            return await self.rate_limiter.retry_search(send)
        return await self.rate_limiter.retry(send)

    async def _follow_redirects(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes
    ) -> Response:
        # aiohttp would follow a redirected POST with a GET, and that would look like a success.
        target = URL(url, encoded=True)
        for _ in range(MOST_REDIRECTS + 1):
            status, answer, content = await self._send_authenticated(method, target, headers, body)
            if status >= 400:
                what = target.path.removeprefix(URL(self.base_url).path.rstrip("/"))
                now = self.connection.clock.seconds()
                raise failure_for(status, answer, content, what=what, now=now)
            if status not in REDIRECTS:
                await _require_json(headers["accept"], content)
                return status, answer, content
            if "location" not in answer:
                break
            target = target.join(URL(answer["location"], encoded=True))
        raise Rejected(status, "a redirect that leads nowhere")

    async def _send_authenticated(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes
    ) -> Response:
        if url.origin() != URL(self.base_url).origin():
            raise Rejected(301, f"a link to another host, {url.host}, which is not followed")

        @tenacity.retry(
            retry=tenacity.retry_if_exception_type(_TokenRefused),
            wait=tenacity.wait_incrementing(0, self.rate_limiter.retry_seconds),
            stop=tenacity.stop_after_attempt(1 + MOST_RENEWALS),
            reraise=True,
        )
        async def attempt() -> Response:
            token = await self.credential.token()
            authorization = {"authorization": f"Bearer {token}"} if token else {}
            response = await self._send(method, url, {**headers, **authorization}, body)
            if response[0] == 401 and self.credential.handle_refusal(token):
                raise _TokenRefused(response)
            return response

        try:
            return await attempt()
        except _TokenRefused as refusal:
            return refusal.response

    async def _send(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes
    ) -> Response:
        if self.connection.is_read_only:
            require_read(method, url, body)
        try:
            async with (
                asyncio.timeout(TIMEOUT.total),  # The wait for a connection counts too.
                self.rate_limiter.connections,
                self.connection.session.request(
                    method,
                    url,
                    headers={**headers, "x-github-api-version": API_VERSION},
                    data=body or None,
                    allow_redirects=False,
                ) as response,
            ):
                self._observe(response.headers)
                return response.status, response.headers, await read_body(response)
        except TimeoutError:
            raise Unavailable(f"{url.host} did not answer in time") from None
        except aiohttp.ClientError as error:
            raise Unavailable(
                f"the connection to {url.host} failed ({type(error).__name__})"
            ) from None

    def _observe(self, headers: Mapping[str, str]) -> None:
        self.connection.clock.observe(headers.get("date"))
        left = headers.get("x-ratelimit-remaining", "")
        if left.isdecimal() and headers.get("x-ratelimit-resource", "core") == "core":
            self.rate_limiter.requests_left = int(left)


async def _require_json(accept: str, content: bytes) -> None:
    """Reject a proxy's HTML page or a truncated response."""
    if not (content and "json" in accept):
        return
    try:
        if len(content) > LARGEST_ON_EVENT_LOOP:
            await asyncio.to_thread(parse_large_json, content)
        else:
            json.loads(content)
    except ValueError:
        raise Unavailable("the answer was not JSON; check GITHUB_API_URL") from None
