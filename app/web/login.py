"""`/login`, its callback and `/logout`.

A session is an encrypted, signed and expiring cookie, and its end is recorded in the database. So
any node can serve any request.
"""

import asyncio
import base64
import hmac
import json
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiohttp import web
from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from yarl import URL

from app.errors import Failure
from app.github.login import CALLBACK_PATH, LoginClient, LoginRefused
from app.jobs.services import Services, Settings
from app.store import sessions
from app.store.database import Unreachable
from app.web.access_control import AccessControl, NotAuthenticated, Viewer


def cookie_key(app_key: RSAPrivateKey, client_secret: str) -> Fernet:
    """Changing either secret ends every session."""
    secret = f"{app_key.private_numbers().d:x}:{client_secret}".encode()
    return Fernet(base64.urlsafe_b64encode(hmac.digest(secret, b"groundplan cookies", "sha256")))


@dataclass(frozen=True)
class SealedCookie:
    purpose: str
    seconds: int
    key: Fernet
    is_secure: bool
    clock: Callable[[], float]

    @property
    def name(self) -> str:
        # The __Host- prefix stops a sibling subdomain from setting the cookie.
        return f"{'__Host-' if self.is_secure else ''}groundplan-{self.purpose}"

    def read(self, request: web.Request) -> Any:
        """None if it is missing, altered, expired, or was sealed for another purpose."""
        sealed = request.cookies.get(self.name, "").encode(errors="replace")
        padded = sealed + b"=" * (-len(sealed) % 4)
        try:
            opened = self.key.decrypt_at_time(padded, self.seconds, int(self.clock()))
        except InvalidToken:
            return None
        return json.loads(opened).get(self.purpose)

    def write(self, response: web.StreamResponse, value: object) -> None:
        content = json.dumps({self.purpose: value}).encode()
        sealed = self.key.encrypt_at_time(content, int(self.clock()))
        # Padding would make the value need quotes.
        self._set(response, sealed.decode().rstrip("="), self.seconds)

    def clear(self, response: web.StreamResponse) -> None:
        self._set(response, "", 0)

    def _set(self, response: web.StreamResponse, text: str, seconds: int) -> None:
        response.set_cookie(
            self.name, text, max_age=seconds, httponly=True, samesite="Lax", secure=self.is_secure
        )


# The lifetime of the GitHub token that the session holds.
SESSION_SECONDS = 8 * 3600
ATTEMPT_SECONDS = 600
MOST_ATTEMPTS = 4
_LOCAL_PATH = re.compile(r"/(?:plans/[\w./-]{1,250}|usage)?(?:\?[\w=&%./+-]{0,200})?", re.ASCII)


class UnknownLogin(Failure):
    def __init__(self) -> None:
        super().__init__(
            "stray-login",
            "This login was not started in this browser, or is more than ten minutes old. "
            "Cookies must be allowed for this site.",
        )


class LogoutFailed(Failure):
    def __init__(self) -> None:
        super().__init__(
            "logout-failed",
            "You are still logged in, because neither the database nor GitHub could end the "
            "session. Go back, and log out again soon.",
        )


def missing_settings(settings: Settings) -> list[str]:
    return settings.login.missing(settings.server.url)


class Login:
    def __init__(self, services: Services, access_control: AccessControl) -> None:
        settings, github = services.settings, services.github
        assert settings.server.url and settings.login.client_id and settings.login.client_secret
        secret = settings.login.client_secret.get_secret_value()
        self._url = settings.server.url
        self._access_control = access_control
        self._database = services.database
        self._now = github.clock.now
        self._client = LoginClient(
            github.as_app.connection,
            settings.github.server_url,
            settings.login.client_id,
            secret,
            self._url + CALLBACK_PATH,
        )
        cookie = partial(
            SealedCookie,
            key=cookie_key(settings.github.key, secret),
            is_secure=URL(self._url).scheme == "https",
            clock=github.clock.seconds,
        )
        self._session = cookie("session", SESSION_SECONDS)
        self._attempts = cookie("login", ATTEMPT_SECONDS)

    async def viewer(self, request: web.Request) -> Viewer:
        token = self._session.read(request)
        if token is None or await self._database.read(sessions.has_ended, token):
            raise NotAuthenticated
        return await self._access_control.viewer(token)

    def address(self, next_path: str) -> str:
        """The login URL. It is on the public host, because GitHub redirects back to that host."""
        return str(URL(f"{self._url}/login").with_query(next=_safe_redirect_path(next_path)))

    async def begin(self, request: web.Request) -> web.Response:
        state, verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(32)
        # Several tabs may be logging in at once.
        attempts = self._attempts.read(request) or []
        next_path = _safe_redirect_path(request.query.get("next", "/"))
        # GitHub hands the path back with the state, so a retry has it after the cookie has expired.
        response = redirect(str(self._client.authorize_url(state + next_path, verifier)))
        self._attempts.write(response, [*attempts, [state, verifier, next_path]][-MOST_ATTEMPTS:])
        return response

    def retry_address(self, callback: web.Request) -> str:
        """The URL of a new login that leads where the failed one would have."""
        return self.address("/" + callback.query.get("state", "").partition("/")[2])

    async def finish(self, request: web.Request) -> web.Response:
        attempts = {state: rest for state, *rest in self._attempts.read(request) or []}
        attempt = attempts.pop(request.query.get("state", "").partition("/")[0], None)
        if attempt is None:
            raise UnknownLogin
        if "code" not in request.query:
            raise LoginRefused(request.query.get("error", ""))
        verifier, next_path = attempt
        response = redirect(self._url + next_path)
        self._session.write(response, await self._exchange_code(request.query["code"], verifier))
        self._attempts.write(response, [[state, *rest] for state, rest in attempts.items()])
        return response

    async def end(self, request: web.Request) -> web.Response:
        """Our record of the logout, or GitHub's revocation, ends the session on every node."""
        response = redirect(f"{self._url}/")
        # A cross-site form arrives without the cookie (SameSite), so it cannot log anyone out.
        if token := self._session.read(request):
            if not any(await asyncio.gather(self._record_end(token), self._client.revoke(token))):
                raise LogoutFailed
            self._access_control.forget(token)
            self._session.clear(response)
        return response

    async def _record_end(self, token: str) -> bool:
        try:
            await self._database.write(sessions.end, token, self._now())
        except Unreachable:
            return False
        return True

    async def _exchange_code(self, code: str, verifier: str) -> str:
        """Exchange the code for a token, and check the token.

        A session with a bad token would redirect to the login page for ever.
        """
        try:
            return (
                await self._access_control.viewer(await self._client.exchange(code, verifier))
            ).token
        except NotAuthenticated:
            raise LoginRefused("") from None


def redirect(address: str) -> web.Response:
    return web.Response(status=303, headers={"Location": address})


def _safe_redirect_path(path: str) -> str:
    has_parent_segment = ".." in path.partition("?")[0].split("/")
    return path if _LOCAL_PATH.fullmatch(path) and not has_parent_segment else "/"
