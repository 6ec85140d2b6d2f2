"""Which model plans, where it is reached, what it costs and how much one run may use."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from app.config.environment import Address, Credential, EnvironmentSettings

NO_MODEL = "none"
_FIELDS_OF_PROVIDER = {
    "anthropic": ("api_key", "auth_token", "base_url"),
    "bedrock": ("bedrock_", "aws_"),
    "vertex": ("vertex_",),
    "foundry": ("foundry_",),
}


def _lowercase(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _split_list(value: Any) -> Any:
    return re.findall(r"[^,\s]+", value) if isinstance(value, str) else value


def _check_repository(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", name):
        raise ValueError("it must list repositories as owner/repo, with commas between them")
    return name


def _check_host_label(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]+", text):
        raise ValueError("it becomes part of a host name: use letters, digits and hyphens only")
    return text


Provider = Literal["anthropic", "bedrock", "vertex", "foundry"]
Effort = Literal["low", "medium", "high", "xhigh", "max"]
ImageSetting = Literal["none", "public", "all"]
HostLabel = Annotated[str, AfterValidator(_check_host_label)]
Repositories = Annotated[
    tuple[Annotated[str, AfterValidator(_check_repository)], ...], BeforeValidator(_split_list)
]


class ModelSettings(EnvironmentSettings):
    env_prefix = "GROUNDPLAN_"

    model: str = "claude-opus-5-5"
    provider: Annotated[Provider, BeforeValidator(_lowercase)] = "anthropic"
    effort: Annotated[Effort | None, BeforeValidator(_lowercase)] = None
    """None uses the model's default."""

    api_key: Credential | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    auth_token: Credential | None = Field(None, validation_alias="ANTHROPIC_AUTH_TOKEN")
    base_url: Address = Field("https://api.anthropic.com", validation_alias="ANTHROPIC_BASE_URL")

    bedrock_url: Address | None = Field(None, validation_alias="ANTHROPIC_BEDROCK_BASE_URL")
    bedrock_key: Credential | None = Field(None, validation_alias="AWS_BEARER_TOKEN_BEDROCK")
    aws_region: HostLabel | None = Field(None, validation_alias="AWS_REGION")
    aws_access_key: Credential | None = Field(None, validation_alias="AWS_ACCESS_KEY_ID")
    aws_secret_key: Credential | None = Field(None, validation_alias="AWS_SECRET_ACCESS_KEY")
    aws_session_token: Credential | None = Field(None, validation_alias="AWS_SESSION_TOKEN")

    vertex_url: Address | None = Field(None, validation_alias="ANTHROPIC_VERTEX_BASE_URL")
    vertex_region: HostLabel = Field("global", validation_alias="CLOUD_ML_REGION")
    vertex_project: str | None = Field(None, validation_alias="ANTHROPIC_VERTEX_PROJECT_ID")
    vertex_token: Credential | None = Field(None, validation_alias="GROUNDPLAN_VERTEX_TOKEN")

    foundry_url: Address | None = Field(None, validation_alias="ANTHROPIC_FOUNDRY_BASE_URL")
    foundry_resource: HostLabel | None = Field(None, validation_alias="ANTHROPIC_FOUNDRY_RESOURCE")
    foundry_key: Credential | None = Field(None, validation_alias="ANTHROPIC_FOUNDRY_API_KEY")

    sent_to: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "base_url": ("api_key", "auth_token"),
        "bedrock_url": ("bedrock_key", "aws_access_key", "aws_secret_key", "aws_session_token"),
        "vertex_url": ("vertex_token",),
        "foundry_url": ("foundry_key",),
        "foundry_resource": ("foundry_key",),
    }

    # Dollars per million tokens. None uses the model's list price.
    price_input: float | None = Field(None, ge=0)
    price_output: float | None = Field(None, ge=0)
    price_cache_write: float | None = Field(None, ge=0)
    price_cache_read: float | None = Field(None, ge=0)

    tool_turns: int = Field(12, ge=0)
    deep_tool_turns: int = Field(40, ge=0)
    run_dollars: float = Field(5.0, gt=0)
    run_seconds: float = Field(1200.0, gt=0)
    context_tokens: int = Field(60_000, ge=500)
    """How much of the repository and the issue goes into the first prompt."""
    output_tokens: int = Field(32_000, ge=1)
    images: Annotated[ImageSetting, BeforeValidator(_lowercase)] = "public"
    """The repositories whose screenshots the model is sent. No secret in one can be withheld."""
    readable_repositories: Repositories = ()
    """Other repositories that a run may follow a reference into."""

    @model_validator(mode="before")
    @classmethod
    def _ignore_other_providers(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Drop other providers' settings: a checkout's `.env` may hold invalid AWS placeholders."""
        uses_model = _lowercase(given.get("model")) != NO_MODEL
        chosen = _lowercase(given.get("provider", "anthropic")) if uses_model else None
        unused = tuple(
            start
            for name, starts in _FIELDS_OF_PROVIDER.items()
            if name != chosen
            for start in starts
        )
        return {field: value for field, value in given.items() if not field.startswith(unused)}

    @property
    def uses_model(self) -> bool:
        return self.model.lower() != NO_MODEL
