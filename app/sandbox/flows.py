"""The two browser flows: logging in (OAuth with PKCE), and registering the App from a manifest."""

import base64
import hashlib
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from yarl import URL

from app.sandbox.accounts import Token, User
from app.sandbox.errors import HttpError, NotFound
from app.sandbox.records import Json
from app.sandbox.state import GitHubState
from app.sandbox.webhooks import is_loopback

CODE_SECONDS = 600
TOKEN_SECONDS = 8 * 3600
REFRESH_SECONDS = 184 * 24 * 3600
FLOW_SECONDS = 3600
LONGEST_NAME = 34
_ALWAYS_SENT = {"installation", "installation_repositories"}

Address = Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")]


@dataclass(frozen=True)
class _Authorization:
    user: User
    callback: str
    challenge: str | None
    expires_at: float


class Logins:
    def __init__(self, github: GitHubState) -> None:
        self._github = github
        self._codes: dict[str, _Authorization] = {}
        self._refresh_tokens: dict[str, tuple[Token, float]] = {}

    def callback_for(self, query: Mapping[str, str]) -> str:
        """Validate an authorization request, and return its callback URL."""
        app = self._github.app
        if query.get("client_id") != app.client_id:
            raise NotFound("No App has that client_id.")
        callback = query.get("redirect_uri") or next(iter(app.callback_urls), "")
        if callback not in app.callback_urls:
            raise HttpError(400, "The redirect_uri is not associated with this application.")
        if "code_challenge" in query and query.get("code_challenge_method") != "S256":
            raise HttpError(400, "The code_challenge_method must be S256.")
        return callback

    def authorize(self, url: str, login: str | None) -> str:
        """Authorize the App as `login`, or decline if it is None. Return the redirect's URL."""
        query = URL(url).query
        callback = self.callback_for(query)
        state = {"state": query["state"]} if "state" in query else {}
        if login is None:
            return str(URL(callback).update_query(error="access_denied", **state))
        code, expires_at = secrets.token_hex(10), self._github.clock() + CODE_SECONDS
        user, challenge = self._github.user(login), query.get("code_challenge")
        self._codes[code] = _Authorization(user, callback, challenge, expires_at)
        return str(URL(callback).update_query(code=code, **state))

    def exchange(self, form: Mapping[str, str]) -> Json:
        """Exchange a code or a refresh token.

        Like GitHub, report an error in the body, with 200.
        """
        app = self._github.app
        if (form.get("client_id"), form.get("client_secret")) != (app.client_id, app.client_secret):
            return _error("incorrect_client_credentials", "The client id or secret is incorrect.")
        if form.get("grant_type") == "refresh_token":
            return self._renew(form.get("refresh_token", ""))
        authorization = self._codes.pop(form.get("code", ""), None)
        if authorization is None or authorization.expires_at <= self._github.clock():
            return _error("bad_verification_code", "The code passed is incorrect or expired.")
        if form.get("redirect_uri", authorization.callback) != authorization.callback:
            return _error("redirect_uri_mismatch", "The redirect_uri is not the one authorized.")
        if authorization.challenge and authorization.challenge != _challenge(
            form.get("code_verifier", "")
        ):
            return _error("invalid_grant", "The code_verifier does not match the code_challenge.")
        return self._issue(authorization.user)

    def _renew(self, refresh_token: str) -> Json:
        token, expires_at = self._refresh_tokens.pop(refresh_token, (None, 0.0))
        if token is None or token.revoked or expires_at <= self._github.clock():
            return _error("bad_refresh_token", "The refresh token is incorrect or expired.")
        token.revoked = True
        return self._issue(token.user)

    def _issue(self, user: User) -> Json:
        now, permissions = self._github.clock.second(), dict(self._github.app.permissions)
        value, refresh_token = f"ghu_{secrets.token_hex(18)}", f"ghr_{secrets.token_hex(38)}"
        token = Token(value, user, permissions, expires_at=now + TOKEN_SECONDS, via_app=True)
        self._github.tokens[value] = token
        self._refresh_tokens[refresh_token] = token, now + REFRESH_SECONDS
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


class Hook(BaseModel):
    url: Address
    active: bool = True

    @field_validator("url")
    @classmethod
    def _reachable(cls, url: str) -> str:
        # GitHub refuses all of loopback, which is the only place that the sandbox delivers to.
        # So it makes an exception for a local server's port.
        if is_loopback(url) and URL(url).explicit_port is None:
            raise ValueError(
                "it is not reachable over the public Internet. For a server on this machine, "
                "name its port"
            )
        return url


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    url: Address
    redirect_url: Address
    name: str = Field("Unnamed App", min_length=1, max_length=LONGEST_NAME)
    description: str = ""
    hook_attributes: Hook | None = None
    callback_urls: list[Address] = Field([], max_length=10)
    setup_url: Address | None = None
    public: bool = False
    default_events: list[str] = []
    default_permissions: dict[str, Literal["read", "write"]] = {}
    request_oauth_on_install: bool = False
    setup_on_update: bool = False

    @field_validator("default_events")
    @classmethod
    def _subscribable(cls, events: list[str]) -> list[str]:
        if unsupported := _ALWAYS_SENT.intersection(events):
            raise ValueError(f"unsupported: {', '.join(sorted(unsupported))}")
        return events


@dataclass
class Registration:
    code: str
    manifest: Manifest
    owner: User
    state: str | None
    started_at: float
    status: Literal["submitted", "confirmed", "converted"] = "submitted"


class Registrations(dict[str, Registration]):
    """Registrations by their code, oldest first.

    The sandbox has one App, which each one changes.
    """

    def __init__(self, github: GitHubState) -> None:
        super().__init__()
        self._github = github

    def submit(self, text: str, organization: str | None, state: str | None) -> Registration:
        github = self._github
        try:
            manifest = Manifest.model_validate_json(text)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            where = ".".join(map(str, error["loc"])) or "manifest"
            message = f"Invalid GitHub App configuration. {where}: {error['msg']}"
            raise HttpError(422, message) from None
        owner = (
            github.user(organization, "Organization") if organization else github.user("operator")
        )
        code = secrets.token_hex(20)
        self[code] = Registration(code, manifest, owner, state, github.clock())
        return self[code]

    def confirm(self, code: str | None = None, name: str | None = None) -> str:
        """Press "Create GitHub App", by default for the latest registration.

        `name` replaces the manifest's. Return the next URL.
        """
        registration = self._find("submitted", code or next(reversed(self), ""))
        if name is not None:
            if not 0 < len(name.strip()) <= LONGEST_NAME:
                raise HttpError(422, f"An App's name has 1 to {LONGEST_NAME} characters.")
            registration.manifest.name = name.strip()
        registration.status = "confirmed"
        self._apply(registration.manifest, registration.owner)
        state = {} if registration.state is None else {"state": registration.state}
        url = URL(registration.manifest.redirect_url)
        return str(url.update_query(code=registration.code, **state))

    def convert(self, code: str) -> Manifest:
        """Redeem a code. Each code works once."""
        registration = self._find("confirmed", code)
        registration.status = "converted"
        return registration.manifest

    def _find(self, status: str, code: str) -> Registration:
        registration = self.get(code)
        if registration is None or registration.status != status:
            raise NotFound
        if self._github.clock() - registration.started_at > FLOW_SECONDS:
            raise NotFound
        return registration

    def _apply(self, manifest: Manifest, owner: User) -> None:
        app, hook = self._github.app, manifest.hook_attributes
        app.owner, app.name, app.public = owner, manifest.name, manifest.public
        app.slug = re.sub(r"\W+", "-", manifest.name.lower()).strip("-")
        app.permissions = {"metadata": "read", **manifest.default_permissions}
        app.events, app.url = manifest.default_events, manifest.url.rstrip("/")
        app.callback_urls, app.setup_url = manifest.callback_urls, manifest.setup_url
        self._github.webhook_url = hook.url if hook and hook.active else None
