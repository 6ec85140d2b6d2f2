"""Where the command line finds a Groundplan server, and the token by which it is known there."""

from collections.abc import Mapping
from typing import ClassVar

from pydantic import Field

from app.config.environment import Address, EnvironmentSettings
from app.config.model_settings import Credential


class RemoteSettings(EnvironmentSettings):
    url: Address | None = Field(None, validation_alias="GROUNDPLAN_URL")
    token: Credential | None = Field(None, validation_alias="GITHUB_TOKEN")

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {"url": ("token",)}
