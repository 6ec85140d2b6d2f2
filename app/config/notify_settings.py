"""The chat addresses for `--notify`. Only the operator names them, and each is a secret."""

import re
from fnmatch import fnmatchcase
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, SecretStr

from app.config.environment import EnvironmentSettings
from app.values import Value

_START = r"(?P<pattern>\*|[\w.*?-]++/[\w.*?-]++)=(?=[a-z0-9]++://.)"
_ENTRY = re.compile(rf"{_START}(?P<address>.+)", re.ASCII | re.IGNORECASE)
_JOINED_ENTRY = re.compile(rf"[,;]{_START}|[,;]$", re.ASCII | re.IGNORECASE)


class ChatRoute(Value):
    pattern: str
    address: SecretStr


def _read_routes(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [_read_route(number, entry) for number, entry in enumerate(value.split(), 1)]


def _read_route(number: int, entry: str) -> ChatRoute:
    """An error gives the entry's number, because any part of a broken entry may be the secret."""
    if not (found := _ENTRY.fullmatch(entry)):
        raise ValueError(
            f"entry {number} must be PATTERN=URL with no space in it, as in acme/*=slack://…, "
            "where the pattern is owner/repository or *"
        )
    if _JOINED_ENTRY.search(entry):
        raise ValueError(f"only white space may separate entry {number} from the next")
    return ChatRoute(pattern=found["pattern"].lower(), address=SecretStr(found["address"]))


class NotifySettings(EnvironmentSettings):
    routes: Annotated[tuple[ChatRoute, ...], BeforeValidator(_read_routes)] = Field(
        (), validation_alias="GROUNDPLAN_NOTIFY"
    )

    def address_for(self, repository: str) -> SecretStr | None:
        """The first match wins, so that a command sends one message."""
        matches = (each for each in self.routes if fnmatchcase(repository.lower(), each.pattern))
        return next((route.address for route in matches), None)
