"""Users, the App, its installations, and their tokens."""

import secrets
from dataclasses import dataclass, field
from functools import cache

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

ROLES = ("none", "read", "triage", "write", "maintain", "admin")
DEFAULT_PERMISSIONS = {
    "metadata": "read",
    "contents": "read",
    "issues": "write",
    "pull_requests": "read",
}


@dataclass(frozen=True)
class User:
    id: int
    login: str
    type: str
    """`User`, `Bot` or `Organization`."""


@dataclass(frozen=True)
class Role:
    name: str
    base: str
    """The built-in role that a custom one extends; otherwise the same as `name`."""

    def at_least(self, role: str) -> bool:
        return ROLES.index(self.base) >= ROLES.index(role)


@cache
def signing_key() -> rsa.RSAPrivateKey:
    """The App's private key.

    All sandboxes in a process share it, because generating one is slow.
    """
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def signing_key_pem() -> str:
    """The key in PKCS#1, the format that GitHub uses."""
    pem = signing_key().private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.TraditionalOpenSSL,
        serialization.NoEncryption(),
    )
    return pem.decode()


@dataclass
class App:
    owner: User
    created_at: int
    permissions: dict[str, str]
    id: int = 424242
    name: str = "Groundplan"
    slug: str = "groundplan"
    events: list[str] = field(default_factory=lambda: ["issue_comment", "issues"])
    public: bool = True
    client_id: str = "Iv23liSandboxClient0"
    client_secret: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    callback_urls: list[str] = field(default_factory=list)
    setup_url: str | None = None
    url: str | None = None
    """Its home page. An issue's page links to its own path there."""


@dataclass(eq=False)
class Installation:
    id: int
    account: User
    permissions: dict[str, str]
    created_at: int
    repository_ids: set[int] = field(default_factory=set)
    suspended_at: int | None = None


@dataclass(eq=False)
class Token:
    """An installation token, a personal token, or a user token from logging in (`via_app`)."""

    value: str = field(repr=False)
    user: User
    permissions: dict[str, str] | None = None
    """None for a personal token, which is limited only by its owner's roles."""
    installation: Installation | None = None
    repository_ids: frozenset[int] | None = None
    """None if the token is not restricted to certain repositories."""
    expires_at: int | None = None
    via_app: bool = False
    revoked: bool = False

    def allows(self, permission: str, level: str) -> bool:
        return self.permissions is None or grants(self.permissions, permission, level)


def grants(permissions: dict[str, str], permission: str, level: str) -> bool:
    return level in ("read", "write") and permissions.get(permission) in (level, "write")
