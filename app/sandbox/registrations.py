"""Registering the App from a manifest. The sandbox has one App, which a registration reshapes."""

import re
import secrets
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from yarl import URL

from app.sandbox.accounts import User
from app.sandbox.refusal import NotFound, Refusal
from app.sandbox.webhooks import is_loopback
from app.sandbox.world import World

FLOW_SECONDS = 3600
_ALWAYS_SENT = {"installation", "installation_repositories"}

Address = Annotated[str, Field(pattern=r"^https?://[^\s/]+\S*$")]


class Hook(BaseModel):
    url: Address
    active: bool = True

    @field_validator("url")
    @classmethod
    def _reachable(cls, url: str) -> str:
        if is_loopback(url):
            raise ValueError("it is not reachable over the public Internet")
        return url


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    url: Address
    redirect_url: Address
    name: str = Field("Unnamed App", min_length=1, max_length=34)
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
    stage: Literal["submitted", "confirmed", "converted"] = "submitted"


class Registrations(dict[str, Registration]):
    """By code, oldest first."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self._world = world

    def submit(self, text: str, organization: str | None, state: str | None) -> Registration:
        world = self._world
        try:
            manifest = Manifest.model_validate_json(text)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            where = ".".join(map(str, error["loc"])) or "manifest"
            message = f"Invalid GitHub App configuration. {where}: {error['msg']}"
            raise Refusal(422, message) from None
        owner = world.user(organization, "Organization") if organization else world.user("operator")
        code = secrets.token_hex(20)
        self[code] = Registration(code, manifest, owner, state, world.clock())
        return self[code]

    def confirm(self, code: str | None = None) -> str:
        """Press "Create GitHub App", by default on the latest. Gives the browser's next URL."""
        registration = self._at("submitted", code or next(reversed(self), ""))
        registration.stage = "confirmed"
        self._apply(registration.manifest, registration.owner)
        state = {} if registration.state is None else {"state": registration.state}
        url = URL(registration.manifest.redirect_url)
        return str(url.update_query(code=registration.code, **state))

    def convert(self, code: str) -> Manifest:
        """A code is good once."""
        registration = self._at("confirmed", code)
        registration.stage = "converted"
        return registration.manifest

    def _at(self, stage: str, code: str) -> Registration:
        registration = self.get(code)
        if registration is None or registration.stage != stage:
            raise NotFound
        if self._world.clock() - registration.started_at > FLOW_SECONDS:
            raise NotFound
        return registration

    def _apply(self, manifest: Manifest, owner: User) -> None:
        app, hook = self._world.app, manifest.hook_attributes
        app.owner, app.name, app.public = owner, manifest.name, manifest.public
        app.slug = re.sub(r"\W+", "-", manifest.name.lower()).strip("-")
        app.permissions = {"metadata": "read", **manifest.default_permissions}
        app.events = manifest.default_events
        app.callback_urls, app.setup_url = manifest.callback_urls, manifest.setup_url
        self._world.webhook_url = hook.url if hook and hook.active else None
