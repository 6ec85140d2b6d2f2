"""How the chosen provider is reached: its address and credentials, checked before any is used."""

from dataclasses import dataclass, field
from importlib.util import find_spec

from pydantic import SecretStr

from app.config.model_settings import ModelSettings, Provider
from app.errors import Failure

_EXTRAS = {"bedrock": ("boto3", "botocore"), "vertex": ("google", "google.auth")}


@dataclass(frozen=True)
class Route:
    provider: Provider
    credential: str
    """What to check when the service rejects us."""
    secrets: dict[str, SecretStr]
    options: dict[str, str | None] = field(default_factory=dict)
    """Like `secrets`, keyed by the parameter names of the SDK's client."""

    def arguments(self) -> dict[str, str]:
        given = {name: value for name, value in self.options.items() if value is not None}
        return given | {name: secret.get_secret_value() for name, secret in self.secrets.items()}


def route_for(settings: ModelSettings) -> Route:
    _require_extra(settings.provider)
    routes = {"anthropic": _anthropic, "bedrock": _bedrock, "vertex": _vertex, "foundry": _foundry}
    return routes[settings.provider](settings)


def _anthropic(settings: ModelSettings) -> Route:
    address: dict[str, str | None] = {"base_url": settings.base_url}
    if settings.api_key:
        return Route("anthropic", "ANTHROPIC_API_KEY", {"api_key": settings.api_key}, address)
    if settings.auth_token:
        token = {"auth_token": settings.auth_token}
        return Route("anthropic", "ANTHROPIC_AUTH_TOKEN", token, address)
    _refuse_address_from_file(settings, "base_url", "ANTHROPIC_API_KEY")
    raise _missing("ANTHROPIC_API_KEY")


def _bedrock(settings: ModelSettings) -> Route:
    if not settings.aws_region:
        raise _missing("AWS_REGION")
    options = {"base_url": settings.bedrock_url, "aws_region": settings.aws_region}
    if settings.bedrock_key:
        key = {"api_key": settings.bedrock_key}
        return Route("bedrock", "AWS_BEARER_TOKEN_BEDROCK", key, options)
    keys = {}
    if settings.aws_access_key and settings.aws_secret_key:
        keys = {
            "aws_access_key": settings.aws_access_key,
            "aws_secret_key": settings.aws_secret_key,
        }
        if settings.aws_session_token:
            keys["aws_session_token"] = settings.aws_session_token
    else:
        _refuse_address_from_file(settings, "bedrock_url", "AWS_BEARER_TOKEN_BEDROCK")
    return Route("bedrock", "the AWS credentials", keys, options)


def _vertex(settings: ModelSettings) -> Route:
    if not settings.vertex_project:
        raise _missing("ANTHROPIC_VERTEX_PROJECT_ID")
    options = {
        "base_url": settings.vertex_url,
        "region": settings.vertex_region,
        "project_id": settings.vertex_project,
    }
    if settings.vertex_token:
        token = {"access_token": settings.vertex_token}
        return Route("vertex", "GROUNDPLAN_VERTEX_TOKEN", token, options)
    _refuse_address_from_file(settings, "vertex_url", "GROUNDPLAN_VERTEX_TOKEN")
    return Route("vertex", "the Google Cloud credentials", {}, options)


def _foundry(settings: ModelSettings) -> Route:
    if not settings.foundry_key:
        _refuse_address_from_file(settings, "foundry_url", "ANTHROPIC_FOUNDRY_API_KEY")
        _refuse_address_from_file(settings, "foundry_resource", "ANTHROPIC_FOUNDRY_API_KEY")
        raise _missing("ANTHROPIC_FOUNDRY_API_KEY")
    if not (settings.foundry_url or settings.foundry_resource):
        raise _missing("ANTHROPIC_FOUNDRY_RESOURCE")
    options = {
        "base_url": settings.foundry_url,
        "resource": None if settings.foundry_url else settings.foundry_resource,
    }
    return Route("foundry", "ANTHROPIC_FOUNDRY_API_KEY", {"api_key": settings.foundry_key}, options)


def _refuse_address_from_file(settings: ModelSettings, address: str, credential: str) -> None:
    """Given no credentials, an SDK would look for the machine's own and send those."""
    if settings.came_from_file(address):
        raise Failure(
            "model-not-configured",
            f"{settings.name_of(address)} comes from .env, so it is sent only credentials from "
            f"that file. Set it and {credential} in the same place, or set GROUNDPLAN_MODEL=none.",
        )


def _missing(name: str) -> Failure:
    return Failure(
        "model-not-configured",
        f"{name} is not set. Set it, or set GROUNDPLAN_MODEL=none for outlines without a model.",
    )


def _require_extra(provider: Provider) -> None:
    if not all(find_spec(module) for module in _EXTRAS.get(provider, ())):
        raise Failure(
            "model-not-configured",
            f"GROUNDPLAN_PROVIDER={provider} needs an extra: install '.[{provider}]' from a clone.",
        )
