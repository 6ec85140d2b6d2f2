"""Adding settings to `.env`, with no harm to what it holds."""

import os
import re
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from app.config.environment import read_env_file
from app.config.github_settings import PUBLIC_API, PUBLIC_SERVER
from app.decoding import decode
from app.errors import Failure

CREDENTIALS = (
    "GITHUB_APP_ID",
    "GITHUB_PRIVATE_KEY",
    "GITHUB_PRIVATE_KEY_PATH",
    "GITHUB_WEBHOOK_SECRET",
    "GITHUB_CLIENT_ID",
    "GITHUB_CLIENT_SECRET",
)
# Unwritten where both hold: an address in the file shuts out a token from the environment.
DEFAULTS = {"GITHUB_SERVER_URL": PUBLIC_SERVER, "GITHUB_API_URL": PUBLIC_API}


def require_room(file: Path, settings: Mapping[str, str]) -> None:
    """Fail now, while no App has been registered, if its credentials could not be added."""
    if file.exists() and not file.is_file():
        raise Failure("env-unwritable", f"{file} is not a file. Run this in another folder.")
    present = _settings_in(file, [*CREDENTIALS, *settings])
    if taken := [name for name in CREDENTIALS if name in present]:
        raise Failure(
            "env-exists",
            f"{file} already sets {', '.join(taken)}, and setup never overwrites credentials. "
            "Run it in another folder, or take those lines out.",
        )
    for name, value in settings.items():
        if present.get(name, value).rstrip("/") != value:
            cause = (
                f"{file} sets {name} to another address than {value}. Change or remove that line."
            )
            raise Failure("env-exists", cause)
    if not os.access(file.resolve().parent, os.W_OK):
        raise Failure("env-unwritable", f"{file} cannot be written. Run this in another folder.")


def add_settings(file: Path, settings: Mapping[str, str], credentials: Mapping[str, str]) -> None:
    """The credentials reach the disk first, since GitHub will not show them again."""
    file = file.resolve()
    spare = _private_file(file.parent, _lines({**settings, **credentials}))
    try:
        require_room(file, settings)
        present = _settings_in(file, settings)
        implied = DEFAULTS if DEFAULTS.items() <= settings.items() else {}
        new = {name: value for name, value in settings.items() if name not in present | implied}
        old = decode(file.read_bytes()).rstrip("\n") if file.exists() else ""
        text = (old and f"{old}\n\n") + _lines({**new, **credentials})
        _private_file(file.parent, text).replace(file)
    except (Failure, OSError) as trouble:
        cause = f"The App is registered, and its settings are in {spare}, not in .env: {trouble}"
        raise Failure("env-unwritable", cause) from None
    spare.unlink()


def _settings_in(file: Path, names: Collection[str]) -> dict[str, str]:
    values = read_env_file(file, names)
    return {name.upper(): value.strip() for name, value in values.items() if value.strip()}


def _lines(values: Mapping[str, str]) -> str:
    return "".join(f"{name}={_quoted(value)}\n" for name, value in values.items())


def _quoted(value: str) -> str:
    """Only where it must be: `docker run --env-file` keeps the quotes."""
    if re.fullmatch(r"[\w.:/+=@%-]+", value):
        return value
    return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"


def _private_file(folder: Path, text: str) -> Path:
    descriptor, name = tempfile.mkstemp(prefix=".env.", dir=folder)  # It has mode 600 from birth.
    with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(descriptor)
    return Path(name)
