"""Where GitHub is, and the credentials for it: a person's own, or the App's."""

import base64
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_der_private_key
from pydantic import Field, SecretStr, model_validator
from pydantic_settings import SettingsConfigDict

from app.config.environment import Address, EnvironmentSettings
from app.config.model_settings import Credential
from app.decoding import decode
from app.errors import Failure

_ARMOURED = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----(.*?)-----END", re.DOTALL)
_PACKAGING = re.compile(r"""\\+[nr]|[\s"']""")


@lru_cache(maxsize=1)  # Checking an RSA key takes about 50 ms.
def load_private_key(text: str, setting: str) -> RSAPrivateKey:
    """Accepts PEM with real, escaped or lost line ends, in quotes, or encoded in base64."""
    try:
        key = load_der_private_key(_der(text), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise Failure(
            "bad-setting",
            f"{setting} does not hold an unencrypted RSA private key. Use the .pem file that "
            "GitHub generates on the App's settings page.",
        )
    return key


def _der(text: str) -> bytes:
    armoured = _ARMOURED.search(text) or _ARMOURED.search(_unpack(text).decode("latin-1"))
    return _unpack(armoured[1] if armoured else text)


def _unpack(encoded: str) -> bytes:
    return base64.b64decode(_PACKAGING.sub("", encoded), validate=True)


PUBLIC_API = "https://api.github.com"
PUBLIC_SERVER = "https://github.com"


def api_url_of(server_url: str) -> str:
    scheme, _, host = server_url.rstrip("/").partition("://")
    hosted = host == "github.com" or host.endswith(".ghe.com")
    return f"{scheme}://api.{host}" if hosted else f"{scheme}://{host}/api/v3"


def server_url_of(api_url: str) -> str:
    address = api_url.rstrip("/")
    if address.endswith("/api/v3"):
        return address.removesuffix("/api/v3")
    return address.replace("://api.", "://", 1)


class GitHubAddresses(EnvironmentSettings):
    model_config = SettingsConfigDict(env_prefix="GITHUB_")

    api_url: Address = PUBLIC_API
    server_url: Address = PUBLIC_SERVER

    @model_validator(mode="before")
    @classmethod
    def _one_implies_the_other(cls, given: dict[str, Any]) -> dict[str, Any]:
        # Left at its default, the other address would send an Enterprise token to github.com.
        if "api_url" in given:
            return {"server_url": server_url_of(given["api_url"])} | given
        if "server_url" in given:
            return {"api_url": api_url_of(given["server_url"])} | given
        return given

    def git_url(self, repository: str) -> str:
        return f"{self.server_url}/{repository}.git"


class GitHubSettings(GitHubAddresses):
    """For the command line on a person's own machine."""

    token: Credential | None = None
    repository: str | None = None

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "api_url": ("token",),
        "server_url": ("token",),
    }


class AppSettings(GitHubAddresses):
    app_id: str = Field(pattern=r"^[\w.]+$")
    private_key: SecretStr | None = None
    private_key_path: Path | None = None
    webhook_secret: SecretStr

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "api_url": ("private_key", "private_key_path"),
        "server_url": ("private_key", "private_key_path"),
    }

    @cached_property
    def key(self) -> RSAPrivateKey:
        if self.private_key:
            return load_private_key(self.private_key.get_secret_value(), "GITHUB_PRIVATE_KEY")
        assert self.private_key_path
        try:
            text = decode(self.private_key_path.expanduser().read_bytes())
        except OSError as error:
            # The value is not shown: it may be the key itself, put in the wrong setting.
            cause = f"GITHUB_PRIVATE_KEY_PATH cannot be read: {error.strerror}."
            raise Failure("bad-setting", cause) from None
        return load_private_key(text, "GITHUB_PRIVATE_KEY_PATH")

    @model_validator(mode="after")
    def _has_a_usable_key(self) -> Self:
        if not (self.private_key or self.private_key_path):
            raise ValueError("Neither GITHUB_PRIVATE_KEY nor GITHUB_PRIVATE_KEY_PATH is set")
        _ = self.key
        return self


class LoginSettings(GitHubAddresses):
    client_id: str | None = None
    client_secret: Credential | None = None

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "api_url": ("client_secret",),
        "server_url": ("client_secret",),
    }
