"""The GitHub App, which creates clients that are each limited to one repository."""

import asyncio
from collections.abc import Collection
from functools import partial
from typing import Any

from cachetools import LRUCache, TTLCache
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from gidgethub.abc import CACHE_TYPE

from app.domain.github import NotFound
from app.github.api import Connection, GitHubAPI
from app.github.auth import (
    AppJWT,
    InstallationCredential,
    InstallationTokens,
    TokenAccess,
    TokenScope,
)
from app.github.paths import repository_path
from app.github.rate_limits import RateLimiter
from app.github.reader import PAGE_SIZE, GitHubReader

CONNECTIONS_PER_INSTALLATION = 32
MOST_SCOPES_CACHED = 64
MOST_RESPONSES_PER_SCOPE = 128
MOST_CHARACTERS_IN_A_CACHED_PAGE = 200_000


def _text_length(page: list[Any]) -> int:
    """The characters in a page's comments, issues or diffs."""
    return sum(len(item.get("body") or item.get("patch") or "") for item in page)


class _ResponseCache(LRUCache[str, tuple[str | None, str | None, Any, str | None]]):
    def __setitem__(self, url: str, entry: tuple[str | None, str | None, Any, str | None]) -> None:
        """Skips a full last page, because its ETag stays the same when a next page appears."""
        _, _, answer, next_page = entry
        if isinstance(answer, list) and _text_length(answer) > MOST_CHARACTERS_IN_A_CACHED_PAGE:
            return
        if next_page or not (isinstance(answer, list) and len(answer) >= PAGE_SIZE):
            super().__setitem__(url, entry)


class GitHubApp:
    def __init__(
        self,
        connection: Connection,
        app_id: str,
        key: RSAPrivateKey,
        *,
        retry_seconds: float = 1.0,
        write_interval: float = 1.0,
    ) -> None:
        self.clock = connection.clock
        self.as_app = GitHubAPI(
            connection,
            AppJWT(app_id, key, connection.clock),
            rate_limiter=RateLimiter(retry_seconds, write_interval, longest_wait=120),
        )
        self._tokens = InstallationTokens(self.as_app)
        self._new_rate_limiter = partial(RateLimiter, retry_seconds, write_interval)
        self._rate_limiters: dict[int, RateLimiter] = {}
        # gidgethub caches by URL alone, so each token scope needs its own cache.
        self._caches: LRUCache[TokenScope, CACHE_TYPE] = LRUCache(MOST_SCOPES_CACHED)
        self._installations: TTLCache[str, int | None] = TTLCache(1024, ttl=30)
        self._login: str | None = None

    async def login(self) -> str:
        """The author of the App's own comments."""
        if self._login is None:
            self._login = f"{(await self.as_app.getitem('/app'))['slug']}[bot]"
        return self._login

    def rate_limiter(self, installation_id: int) -> RateLimiter:
        if installation_id not in self._rate_limiters:
            share = asyncio.Semaphore(CONNECTIONS_PER_INSTALLATION)
            self._rate_limiters[installation_id] = self._new_rate_limiter(connections=share)
        return self._rate_limiters[installation_id]

    def requests_left(self) -> dict[int, int]:
        """The requests left in each installation's rate limit, where GitHub has reported it."""
        left = {
            key: rate_limiter.requests_left for key, rate_limiter in self._rate_limiters.items()
        }
        return {key: count for key, count in left.items() if count is not None}

    def api(self, scope: TokenScope) -> GitHubAPI:
        if scope not in self._caches:
            self._caches[scope] = _ResponseCache(MOST_RESPONSES_PER_SCOPE)
        return GitHubAPI(
            self.as_app.connection,
            InstallationCredential(self._tokens, scope),
            rate_limiter=self.rate_limiter(scope.installation_id),
            cache=self._caches[scope],
        )

    def reader(
        self, installation_id: int, repository_id: int, *, also: Collection[str] = ()
    ) -> GitHubReader:
        """Can read this repository, public ones, and the private ones that `also` names."""
        listed = {name.lower() for name in also}

        async def api_for_other(repository: str) -> GitHubAPI | None:
            return await self._api_by_name(repository) if repository.lower() in listed else None

        return GitHubReader(
            self.api(TokenScope(installation_id, repository_id, TokenAccess.READ)), api_for_other
        )

    async def git_token(self, installation_id: int, repository_id: int) -> str:
        scope = TokenScope(installation_id, repository_id, TokenAccess.READ)
        return await self.rate_limiter(installation_id).retry(partial(self._tokens.token, scope))

    async def installation_of(self, repository: str) -> int | None:
        if repository in self._installations:
            return self._installations[repository]
        try:
            found = await self.as_app.getitem(f"{repository_path(repository)}/installation")
        except NotFound:
            found = {}
        installation_id: int | None = found.get("id")
        self._installations[repository] = installation_id
        return installation_id

    async def _api_by_name(self, repository: str) -> GitHubAPI | None:
        installation_id = await self.installation_of(repository)
        if installation_id is None:
            return None
        return self.api(TokenScope(installation_id, repository.partition("/")[2], TokenAccess.READ))
