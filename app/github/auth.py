"""Credentials: the App's JWT, and installation tokens that are limited to one repository."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from typing import Any
from weakref import WeakValueDictionary

import jwt
from cachetools import TLRUCache
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

from app.github.api import GitHubAPI, GitHubClock

# A token must outlast a slow git fetch that starts just before its renewal.
RENEW_EARLY_SECONDS = 600
SETTLING_SECONDS = 6
MOST_TOKENS = 4096


class TokenAccess(Enum):
    """The permission sets that a token can have. Only the publisher asks for `PUBLISH`."""

    READ = "metadata:read contents:read issues:read pull_requests:read"
    PUBLISH = "metadata:read issues:write"
    TEAMS = "metadata:read members:read"

    @property
    def permissions(self) -> Mapping[str, str]:
        return dict(pair.split(":") for pair in self.value.split())


@dataclass(frozen=True)
class TokenScope:
    installation_id: int
    repository: int | str
    """The repository's id, or its name without the owner if the id is not known yet."""
    access: TokenAccess


class AppJWT:
    """The App's own credential. With a preloaded key, signing takes under a millisecond."""

    def __init__(self, app_id: str, key: RSAPrivateKey, clock: GitHubClock) -> None:
        self._app_id = app_id
        self._key = key
        self._clock = clock

    async def token(self) -> str:
        issued = int(self._clock.seconds()) - 60
        claims = {"iat": issued, "exp": issued + 540, "iss": self._app_id}
        return jwt.encode(claims, self._key, algorithm="RS256")

    def handle_refusal(self, token: str | None) -> bool:
        # The 401 response has corrected our clock. A new JWT helps only if the old one had wrong
        # times.
        claims = jwt.decode(token or "", options={"verify_signature": False})
        return not claims["iat"] <= self._clock.seconds() < claims["exp"] - 60


@dataclass(frozen=True)
class _Token:
    value: str = field(repr=False)
    made: float
    expires: float


class InstallationTokens:
    """Narrowed installation tokens, cached until shortly before they expire."""

    def __init__(self, as_app: GitHubAPI) -> None:
        self._as_app = as_app
        self._clock = as_app.connection.clock
        self._cache: TLRUCache[TokenScope, _Token] = TLRUCache(
            MOST_TOKENS, ttu=_renewal_time, timer=self._clock.seconds
        )
        self._minting: WeakValueDictionary[TokenScope, asyncio.Lock] = WeakValueDictionary()

    async def token(self, scope: TokenScope) -> str:
        async with self._minting.setdefault(scope, asyncio.Lock()):
            token = self._cache.get(scope)
            if token is None:
                token = self._cache[scope] = await self._mint(scope)
            return token.value

    def discard(self, scope: TokenScope, value: str | None) -> None:
        """Drop a refused token, unless it is so new that GitHub may still be replicating it."""
        token = self._cache.get(scope)
        if token and token.value == value and self._clock.seconds() - token.made > SETTLING_SECONDS:
            del self._cache[scope]

    async def _mint(self, scope: TokenScope) -> _Token:
        narrowing = "repository_ids" if isinstance(scope.repository, int) else "repositories"
        answer: dict[str, Any] = await self._as_app.post(
            f"/app/installations/{scope.installation_id}/access_tokens",
            data={narrowing: [scope.repository], "permissions": scope.access.permissions},
        )
        expires = datetime.fromisoformat(answer["expires_at"]).timestamp()
        return _Token(answer["token"], self._clock.seconds(), expires)


def _renewal_time(_scope: TokenScope, token: _Token, _now: float) -> float:
    return token.expires - RENEW_EARLY_SECONDS


@dataclass(frozen=True)
class InstallationCredential:
    tokens: InstallationTokens
    scope: TokenScope

    async def token(self) -> str:
        return await self.tokens.token(self.scope)

    def handle_refusal(self, token: str | None) -> bool:
        self.tokens.discard(self.scope, token)
        return True
