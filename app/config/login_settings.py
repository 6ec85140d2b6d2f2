"""What the plan pages need in order to log people in through the App."""

from collections.abc import Mapping
from typing import ClassVar

from app.config.github_settings import GitHubAddresses
from app.config.model_settings import Credential


class LoginSettings(GitHubAddresses):
    client_id: str | None = None
    client_secret: Credential | None = None

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "api_url": ("client_secret",),
        "server_url": ("client_secret",),
    }
