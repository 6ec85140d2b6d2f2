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

from app.config.environment import (
    LARGEST_FILE_MEGABYTES,
    Address,
    Credential,
    EnvironmentSettings,
    read_at_most,
)
from app.decoding import decode
from app.errors import Failure

PUBLIC_API = "https://api.github.com"
PUBLIC_SERVER = "https://github.com"


_PEM = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]*)-----END")
_QUOTES_AND_SPACE = re.compile(r"""\\+[nr]|[\s"']""")


@lru_cache(maxsize=1)  # Checking an RSA key takes about 50 ms.
def load_private_key(text: str, setting: str) -> RSAPrivateKey:
    """Accepts PEM with real, escaped or lost line ends, in quotes, or encoded in base64."""
    try:
        key = load_der_private_key(_to_der(text), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise Failure(
            "bad-setting",
            f"{setting} does not hold an unencrypted RSA private key. Use the .pem file that "
            "GitHub generates on the App's settings page.",
        )
    return key


def _to_der(text: str) -> bytes:
    pem = _PEM.search(text) or _PEM.search(_decode_base64(text).decode("latin-1"))
    return _decode_base64(pem[1] if pem else text)


def _decode_base64(encoded: str) -> bytes:
    return base64.b64decode(_QUOTES_AND_SPACE.sub("", encoded), validate=True)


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
    env_prefix = "GITHUB_"

    api_url: Address = PUBLIC_API
    server_url: Address = PUBLIC_SERVER

    @model_validator(mode="before")
    @classmethod
    def _derive_missing_address(cls, given: dict[str, Any]) -> dict[str, Any]:
        # Derive the missing address. Its default would send an Enterprise token to github.com.
        if "api_url" in given:
            return {"server_url": server_url_of(given["api_url"])} | given
        if "server_url" in given:
            return {"api_url": api_url_of(given["server_url"])} | given
        return given

    def git_url(self, repository: str) -> str:
        return f"{self.server_url}/{repository}.git"


class GitHubSettings(GitHubAddresses):
    """A user's own GitHub token, for the command line."""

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
            path = self.private_key_path.expanduser()
            text = decode(read_at_most(path, LARGEST_FILE_MEGABYTES, "GITHUB_PRIVATE_KEY_PATH"))
        except OSError as error:
            # The value is not shown: it may be the key itself, put in the wrong setting.
            cause = f"GITHUB_PRIVATE_KEY_PATH cannot be read: {error.strerror}."
            raise Failure("bad-setting", cause) from None
        return load_private_key(text, "GITHUB_PRIVATE_KEY_PATH")

    @model_validator(mode="after")
    def _check_key(self) -> Self:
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

    def missing(self, public_url: str | None) -> list[str]:
        """The names of the settings that logging in needs and that are not set."""
        needed = {
            "GITHUB_CLIENT_ID": self.client_id,
            "GITHUB_CLIENT_SECRET": self.client_secret,
            "GROUNDPLAN_URL": public_url,
        }
        return [name for name, value in needed.items() if not value]
