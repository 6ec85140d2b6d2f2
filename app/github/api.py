"""gidgethub over aiohttp, with the defaults that a GitHub App should not be without.

async with connect(api_url) as connection:
    reader = GitHubReader(GitHubAPI(connection, FixedToken(token)))
"""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import aiohttp
import gidgethub.abc
import tenacity
from yarl import URL

from app.github.clock import GitHubClock
from app.github.errors import Rejected, Unavailable, failure_for
from app.github.rate_limits import RateLimiter
from app.github.session import open_session

API_VERSION = "2022-11-28"
TIMEOUT = aiohttp.ClientTimeout(total=30, sock_connect=10)
REDIRECTS = (301, 302, 307, 308)
MOST_REDIRECTS = 3
# A token may be refused for a few seconds after it was made.
MOST_RENEWALS = 4

Response = tuple[int, Mapping[str, str], bytes]


class Credential(Protocol):
    async def token(self) -> str | None: ...

    def refused(self, token: str | None) -> bool:
        """GitHub answered 401 to that token. True if another try may go better."""
        ...


@dataclass(frozen=True)
class FixedToken:
    """A person's own token, or none at all."""

    value: str | None = field(repr=False)

    async def token(self) -> str | None:
        return self.value

    def refused(self, token: str | None) -> bool:
        return False


@dataclass(frozen=True)
class Connection:
    session: aiohttp.ClientSession
    api_url: str
    clock: GitHubClock = field(default_factory=GitHubClock)


@asynccontextmanager
async def connect(api_url: str) -> AsyncIterator[Connection]:
    async with open_session(TIMEOUT) as session:
        yield Connection(session, api_url.rstrip("/"))


@dataclass
class _TokenRefused(Exception):
    """GitHub answered 401, and a new token may be accepted."""

    response: Response


class GitHubAPI(gidgethub.abc.GitHubAPI):
    """Raises only `Failure`s. Reads are retried here; a write is sent once, as its caller alone
    knows whether it is safe to repeat."""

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
        send = partial(self._follow, method, url, headers, body)
        return await (self.rate_limiter.retry(send) if method == "GET" else send())

    async def _follow(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes
    ) -> Response:
        # Not left to aiohttp, which would turn a redirected POST into a GET that looks a success.
        target = URL(url, encoded=True)
        for _ in range(MOST_REDIRECTS + 1):
            status, answer, content = await self._authenticated(method, target, headers, body)
            if status >= 400:
                what = target.path.removeprefix(URL(self.base_url).path.rstrip("/"))
                now = self.connection.clock.seconds()
                raise failure_for(status, answer, content, what=what, now=now)
            if status not in REDIRECTS:
                _require_as_asked(headers["accept"], content)
                return status, answer, content
            if "location" not in answer:
                break
            target = target.join(URL(answer["location"], encoded=True))
        raise Rejected(status, "a redirect that leads nowhere")

    async def _authenticated(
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
            if response[0] == 401 and self.credential.refused(token):
                raise _TokenRefused(response)
            return response

        try:
            return await attempt()
        except _TokenRefused as refusal:
            return refusal.response

    async def _send(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes
    ) -> Response:
        try:
            async with self.connection.session.request(
                method,
                url,
                headers={**headers, "x-github-api-version": API_VERSION},
                data=body or None,
                allow_redirects=False,
            ) as response:
                self._observe(response.headers)
                return response.status, response.headers, await response.read()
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


def _require_as_asked(accept: str, content: bytes) -> None:
    """A proxy's page, or an answer cut short, must not pass for GitHub's."""
    try:
        if content and "json" in accept:
            json.loads(content)
    except ValueError:
        raise Unavailable("the answer was not JSON; check GITHUB_API_URL") from None
