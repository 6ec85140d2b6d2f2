"""Registers the App from `app.yml` by the manifest flow, and reads its registration back."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import yaml
from pydantic import SecretStr

from app.domain.github import NotFound, Repository
from app.github.api import FixedToken, GitHubAPI
from app.github.login import CALLBACK_PATH
from app.github.paths import segment
from app.github.payloads import Json, read_as, repository_from
from app.values import Value

WEBHOOK_PATH = "/webhook"
LONGEST_NAME = 34

_PACKAGE = Path(__file__).parents[1]


class AppManifest(Value):
    name: str
    description: str
    public: bool
    default_events: tuple[str, ...]
    default_permissions: dict[str, str]

    def to_submission(self, url: str, webhook_url: str, redirect_url: str) -> dict[str, Any]:
        """The manifest to submit to GitHub, for a server whose public address is `url`."""
        return self.model_dump(mode="json") | {
            "url": url,
            "hook_attributes": {"url": webhook_url, "active": True},
            "callback_urls": [url + CALLBACK_PATH],
            "redirect_url": redirect_url,
        }


class RegisteredApp(Value):
    id: int
    name: str
    html_url: str
    pem: SecretStr
    client_id: str
    client_secret: SecretStr
    webhook_secret: SecretStr | None = None


def shipped_manifest() -> AppManifest:
    """`app.yml` is inside the package in a wheel, and beside it in a checkout."""
    installed = _PACKAGE / "app.yml"
    file = installed if installed.is_file() else _PACKAGE.parent / "app.yml"
    return AppManifest.model_validate(yaml.safe_load(file.read_bytes()))


def registration_page(server_url: str, organization: str | None) -> str:
    owner = f"/organizations/{segment(organization)}" if organization else ""
    return f"{server_url}{owner}/settings/apps/new"


def installation_page(app_url: str) -> str:
    """Built from the App's `html_url`, because the path of Apps differs between hosts."""
    return f"{app_url}/installations/new"


def permissions_page(app: Mapping[str, Any]) -> str:
    """Where the App's owner changes its permissions and events."""
    owner = app.get("owner") or {}
    account = f"/organizations/{owner['login']}" if owner.get("type") == "Organization" else ""
    return urljoin(str(app["html_url"]), f"{account}/settings/apps/{app['slug']}/permissions")


async def convert_manifest_code(anonymous: GitHubAPI, code: str) -> RegisteredApp:
    """The code works once, and GitHub never shows these secrets again."""
    answer = await anonymous.post(f"/app-manifests/{segment(code)}/conversions", data=b"")
    return read_as(RegisteredApp, answer)


async def get_app(as_app: GitHubAPI) -> Json | None:
    """None if the host knows no such App, or is not GitHub's API."""
    try:
        described = await as_app.getitem("/app")
    except NotFound:
        return None
    return described if isinstance(described, dict) and "slug" in described else None


async def webhook_config(as_app: GitHubAPI) -> Json | None:
    try:
        config: Json = await as_app.getitem("/app/hook/config")
    except NotFound:
        return None
    return config if config.get("url") else None


async def set_webhook_secret(as_app: GitHubAPI, secret: SecretStr) -> None:
    await as_app.patch("/app/hook/config", data={"secret": secret.get_secret_value()})


async def installations(as_app: GitHubAPI) -> list[Json]:
    return [each async for each in as_app.getiter("/app/installations?per_page=100")]


async def smallest_repository(as_app: GitHubAPI, installation_id: int) -> Repository | None:
    """Among the installation's first hundred. The token that lists them can read no content."""
    minted = await as_app.post(
        f"/app/installations/{installation_id}/access_tokens",
        data={"permissions": {"metadata": "read"}},
    )
    api = GitHubAPI(
        as_app.connection, FixedToken(minted["token"]), rate_limiter=as_app.rate_limiter
    )
    listed = (await api.getitem("/installation/repositories?per_page=100"))["repositories"]
    # A size of 0 may mean that there is no commit to fetch.
    smallest = min(listed, key=lambda each: each.get("size") or math.inf, default=None)
    return repository_from(smallest) if smallest else None
