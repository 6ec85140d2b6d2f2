"""Finds settings that somebody has set, but that can have no effect."""

import os
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from app.config.environment import EnvironmentSettings, read_env_file
from app.config.github_settings import AppSettings, GitHubSettings, LoginSettings
from app.config.model_settings import ModelSettings
from app.config.notify_settings import NotifySettings
from app.config.server_settings import CatchUpSettings, ServerSettings

_GROUPS: tuple[type[EnvironmentSettings], ...] = (
    AppSettings,
    CatchUpSettings,
    GitHubSettings,
    LoginSettings,
    ModelSettings,
    NotifySettings,
    ServerSettings,
)
# Only near misses are reported, because Kubernetes and CI add variables with our prefixes.
_LEAST_SIMILARITY = 0.9


def unused_settings(environ: Mapping[str, str] = os.environ) -> Iterator[str]:
    """Yields a warning for each, because a misspelt name silently removes a restriction."""
    known = {group.name_of(field) for group in _GROUPS for field in group.model_fields}
    variables = (*read_env_file(Path(".env"), ()).items(), *environ.items())
    given = {name.upper() for name, value in variables if value.strip()}
    for name in sorted(given - known):
        for meant in get_close_matches(name, known - given, 1, _LEAST_SIMILARITY):
            yield f"{name} is not a setting, and has no effect. Did you mean {meant}?"
    if {"GITHUB_PRIVATE_KEY", "GITHUB_PRIVATE_KEY_PATH"} <= given:
        yield "GITHUB_PRIVATE_KEY and GITHUB_PRIVATE_KEY_PATH are both set, and only one is used."
