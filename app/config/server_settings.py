"""The server's settings: its storage, its limits, and how the command line reaches it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr

from app.config.environment import Address, Credential, EnvironmentSettings

DEFAULT_HISTORY_COMMITS = 3000


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "groundplan"


def _expand_home(path: Path) -> Path:
    if str(path).startswith("$"):
        raise ValueError("variables are not expanded in it. Write the path out, or start with ~")
    return path.expanduser()


def _check_postgres_url(url: SecretStr) -> SecretStr:
    scheme = url.get_secret_value().partition("://")[0]
    if scheme.partition("+")[0] not in ("postgres", "postgresql"):
        raise ValueError("it must start with postgresql://. Leave it unset for SQLite")
    return url


def _split_accounts(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    accounts = re.findall(r"[^,;\s@]+", value.lower())
    # An empty list would serve everybody, and anything but a name would match nobody.
    if not (accounts and all(re.fullmatch(r"[a-z0-9_.-]+", each) for each in accounts)):
        raise ValueError("it must list account names with commas between them, as in acme,partner")
    return accounts


class HistorySettings(EnvironmentSettings):
    env_prefix = "GROUNDPLAN_"

    history_commits: int = Field(DEFAULT_HISTORY_COMMITS, ge=0, le=20_000)
    """How many of a repository's commits are read. 0 reads none."""


class CacheSettings(HistorySettings):
    data_dir: Annotated[Path, AfterValidator(_expand_home)] = Field(
        default_factory=_default_data_dir
    )
    cache_megabytes: int = Field(4096, ge=1)

    @property
    def cache_dir(self) -> Path:
        return self.data_dir / "cache"


class StorageSettings(CacheSettings):
    database_url: Annotated[SecretStr, AfterValidator(_check_postgres_url)] | None = Field(
        None, validation_alias="DATABASE_URL"
    )


class ServerSettings(StorageSettings):
    url: Address | None = None
    """The server's public address."""
    reactions: bool = True
    organizations: Annotated[frozenset[str], BeforeValidator(_split_accounts)] = frozenset()
    """The only accounts whose repositories are served. Empty means any that installs the App."""
    metrics_token: SecretStr | None = None

    removed_days: float = Field(30, ge=0, le=36_500)
    """How long a repository's plans are kept after the App loses access to it."""
    history_days: float = Field(90, ge=8, le=36_500)
    """How long commands are kept.

    This must exceed GitHub's retention of deliveries, so that a redelivery is recognized as a
    duplicate.
    """

    daily_dollars: float = Field(50.0, gt=0)
    """The spending limit per installation and UTC day."""
    runs_per_hour: int = Field(20, ge=1)
    """The limit per person on commands that call the model."""

    queue_limit: int = Field(20_000, ge=1)
    sender_queue_limit: int = Field(50, ge=1)
    """The limit on queued commands per sender who is not known to have a role."""
    runs_at_once: int = Field(256, ge=1)
    """The limit per node."""
    installation_runs_at_once: int = Field(50, ge=1)

    write_interval: float = Field(1.0, ge=0)
    """Seconds between two writes of one installation. GitHub asks for at least one."""
    retry_seconds: float = Field(1.0, ge=0)
    """The wait before the first retry of a GitHub request. It doubles with each retry."""
    drain_seconds: float = Field(25.0, ge=0)
    takeover_seconds: float = Field(30.0, gt=0)
    """How long a node may be silent before another takes its work."""

    def serves(self, repository: str) -> bool:
        return not self.organizations or repository.partition("/")[0].lower() in self.organizations


class CatchUpSettings(EnvironmentSettings):
    env_prefix = "GROUNDPLAN_CATCH_UP_"

    seconds: float = Field(300, ge=0, le=86_400)
    """The interval between checks for missed deliveries. 0 turns them off."""
    hours: float = Field(24, gt=0, le=168)
    """Deliveries older than this are not requested again."""
    tries: int = Field(5, ge=1, le=20)
    """The most redeliveries of one delivery, counting manual ones."""


class RemoteSettings(EnvironmentSettings):
    """The server that `show`, `export` and `mcp` ask for plans, and the user's GitHub token."""

    url: Address | None = Field(None, validation_alias="GROUNDPLAN_URL")
    token: Credential | None = Field(None, validation_alias="GITHUB_TOKEN")

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {"url": ("token",)}
