"""The App as it is registered: its description, its webhook and its installations."""

from typing import Any

from pydantic import SecretStr

from app.github.api import GitHubAPI
from app.github.facts import NotFound

Json = dict[str, Any]


async def description(as_app: GitHubAPI) -> Json | None:
    """None where the address knows no such App, or is not GitHub's API."""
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
