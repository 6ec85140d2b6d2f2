"""Logging in through the App: authorization codes with PKCE, and the user tokens they buy."""

import base64
import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from yarl import URL

from app.sandbox.accounts import Token, User
from app.sandbox.records import Json
from app.sandbox.refusal import NotFound, Refusal
from app.sandbox.world import World

CODE_SECONDS = 600
TOKEN_SECONDS = 8 * 3600
REFRESH_SECONDS = 184 * 24 * 3600


@dataclass(frozen=True)
class _Consent:
    user: User
    callback: str
    challenge: str | None
    expires_at: float


class Logins:
    def __init__(self, world: World) -> None:
        self._world = world
        self._codes: dict[str, _Consent] = {}
        self._renewable: dict[str, tuple[Token, float]] = {}

    def callback_for(self, query: Mapping[str, str]) -> str:
        """Check a request for authorization, and say where its answer is to go."""
        app = self._world.app
        if query.get("client_id") != app.client_id:
            raise NotFound("No App has that client_id.")
        callback = query.get("redirect_uri") or next(iter(app.callback_urls), "")
        if callback not in app.callback_urls:
            raise Refusal(400, "The redirect_uri is not associated with this application.")
        if "code_challenge" in query and query.get("code_challenge_method") != "S256":
            raise Refusal(400, "The code_challenge_method must be S256.")
        return callback

    def authorize(self, url: str, login: str | None) -> str:
        """Consent as that person, or with None decline. Gives the URL that the browser goes to."""
        query = URL(url).query
        callback = self.callback_for(query)
        state = {"state": query["state"]} if "state" in query else {}
        if login is None:
            return str(URL(callback).update_query(error="access_denied", **state))
        code, expires_at = secrets.token_hex(10), self._world.clock() + CODE_SECONDS
        user, challenge = self._world.user(login), query.get("code_challenge")
        self._codes[code] = _Consent(user, callback, challenge, expires_at)
        return str(URL(callback).update_query(code=code, **state))

    def exchange(self, form: Mapping[str, str]) -> Json:
        """A token, or an `error`: GitHub answers 200 either way."""
        app = self._world.app
        if (form.get("client_id"), form.get("client_secret")) != (app.client_id, app.client_secret):
            return _error("incorrect_client_credentials", "The client id or secret is incorrect.")
        if form.get("grant_type") == "refresh_token":
            return self._renew(form.get("refresh_token", ""))
        consent = self._codes.pop(form.get("code", ""), None)
        if consent is None or consent.expires_at <= self._world.clock():
            return _error("bad_verification_code", "The code passed is incorrect or expired.")
        if form.get("redirect_uri", consent.callback) != consent.callback:
            return _error("redirect_uri_mismatch", "The redirect_uri is not the one authorized.")
        if consent.challenge and consent.challenge != _challenge(form.get("code_verifier", "")):
            return _error("invalid_grant", "The code_verifier does not match the code_challenge.")
        return self._issue(consent.user)

    def _renew(self, refresh_token: str) -> Json:
        token, expires_at = self._renewable.pop(refresh_token, (None, 0.0))
        if token is None or token.revoked or expires_at <= self._world.clock():
            return _error("bad_refresh_token", "The refresh token is incorrect or expired.")
        token.revoked = True
        return self._issue(token.user)

    def _issue(self, user: User) -> Json:
        now, permissions = self._world.clock.second(), dict(self._world.app.permissions)
        value, refresh_token = f"ghu_{secrets.token_hex(18)}", f"ghr_{secrets.token_hex(38)}"
        token = Token(value, user, permissions, expires_at=now + TOKEN_SECONDS, via_app=True)
        self._world.tokens[value] = token
        self._renewable[refresh_token] = token, now + REFRESH_SECONDS
        return {
            "access_token": value,
            "expires_in": TOKEN_SECONDS,
            "refresh_token": refresh_token,
            "refresh_token_expires_in": REFRESH_SECONDS,
            "token_type": "bearer",
            "scope": "",
        }


def _challenge(verifier: str) -> str:
    digest = hashlib.sha256(verifier.encode()).digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def _error(code: str, description: str) -> Json:
    return {"error": code, "error_description": description}
