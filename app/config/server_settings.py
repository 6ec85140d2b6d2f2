"""Where the server keeps its data, and the limits that its operator sets."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import SettingsConfigDict

from app.config.environment import Address, EnvironmentSettings


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "groundplan"


def _postgres_url(url: SecretStr) -> SecretStr:
    scheme = url.get_secret_value().partition("://")[0]
    if scheme.partition("+")[0] not in ("postgres", "postgresql"):
        raise ValueError("it must start with postgresql://. Leave it unset for SQLite")
    return url


def _account_names(value: Any) -> Any:
    return re.findall(r"[^,\s@]+", value.lower()) if isinstance(value, str) else value


class CacheSettings(EnvironmentSettings):
    model_config = SettingsConfigDict(env_prefix="GROUNDPLAN_")

    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=_default_data_dir
    )
    cache_megabytes: int = Field(4096, ge=1)

    @property
    def cache_dir(self) -> Path:
        return self.data_dir / "cache"


class StorageSettings(CacheSettings):
    database_url: Annotated[SecretStr, AfterValidator(_postgres_url)] | None = Field(
        None, validation_alias="DATABASE_URL"
    )


class ServerSettings(StorageSettings):
    url: Address | None = None
    """The server's public address."""
    reactions: bool = True
    organizations: Annotated[frozenset[str], BeforeValidator(_account_names)] = frozenset()
    """The only accounts whose repositories are served. Empty means any that installs the App."""
    metrics_token: SecretStr | None = None

    removed_days: float = Field(30, ge=0, le=36_500)
    """How long the plans of a repository outlive the App's access to it."""
    history_days: float = Field(90, ge=8, le=36_500)
    """Longer than GitHub keeps a delivery, so that a redelivery is always known for a repeat."""

    daily_dollars: float = Field(50.0, gt=0)
    """For each installation, in a UTC day."""
    runs_per_hour: int = Field(20, ge=1)
    """For each person: commands that call the model."""

    queue_limit: int = Field(20_000, ge=1)
    sender_queue_limit: int = Field(50, ge=1)
    """For each sender who is not known to have a role."""
    runs_at_once: int = Field(256, ge=1)
    """On each node."""
    installation_runs_at_once: int = Field(50, ge=1)

    write_interval: float = Field(1.0, ge=0)
    """Seconds between one installation's writes. GitHub asks for one."""
    retry_seconds: float = Field(1.0, ge=0)
    """The first wait after GitHub has failed. Each later one is twice as long."""
    drain_seconds: float = Field(25.0, ge=0)
    takeover_seconds: float = Field(30.0, gt=0)
    """How long a node may be silent before another takes its work."""

    def serves(self, repository: str) -> bool:
        return not self.organizations or repository.partition("/")[0].lower() in self.organizations


class CatchUpSettings(EnvironmentSettings):
    model_config = SettingsConfigDict(env_prefix="GROUNDPLAN_CATCH_UP_")

    seconds: float = Field(300, ge=0, le=86_400)
    """Between two looks at GitHub's list. 0 switches catching up off."""
    hours: float = Field(24, gt=0, le=168)
    """The age of the oldest delivery that is still asked for."""
    tries: int = Field(5, ge=1, le=20)
    """Redeliveries of one delivery, whoever asked for them."""
