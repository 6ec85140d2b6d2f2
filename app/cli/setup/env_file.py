"""Adding the App's settings to `.env`, keeping the lines that it already has.

python-dotenv's `set_key` is not used: it keeps an existing file's mode where we promise 600, fails
on UTF-16, and writes one key at a time, so a crash could save only part of the credentials.
"""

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
# Not written when both have these values: with an address in `.env`, a GITHUB_TOKEN from the
# environment would be ignored.
DEFAULTS = {"GITHUB_SERVER_URL": PUBLIC_SERVER, "GITHUB_API_URL": PUBLIC_API}


def require_writable(file: Path, settings: Mapping[str, str]) -> None:
    """Fail if the credentials could not be added. Call this before an App is registered."""
    if file.exists() and not file.is_file():
        raise Failure("env-unwritable", f"{file} is not a file. Run this in another folder.")
    present = _read_settings(file, [*CREDENTIALS, *settings])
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
    """Add the values to the file.

    They are saved to a backup first, because GitHub shows the credentials only once.
    """
    file = file.resolve()
    backup = _write_private_file(file.parent, _format_lines({**settings, **credentials}))
    try:
        require_writable(file, settings)
        present = _read_settings(file, settings)
        implied = DEFAULTS if DEFAULTS.items() <= settings.items() else {}
        new = {name: value for name, value in settings.items() if name not in present | implied}
        old = decode(file.read_bytes()).rstrip("\n") if file.exists() else ""
        text = (old and f"{old}\n\n") + _format_lines({**new, **credentials})
        _write_private_file(file.parent, text).replace(file)
    except (Failure, OSError) as error:
        cause = f"The App is registered, and its settings are in {backup}, not in .env: {error}"
        raise Failure("env-unwritable", cause) from None
    backup.unlink()


def _read_settings(file: Path, names: Collection[str]) -> dict[str, str]:
    values = read_env_file(file, names)
    return {name.upper(): value.strip() for name, value in values.items() if value.strip()}


def _format_lines(values: Mapping[str, str]) -> str:
    return "".join(f"{name}={_quote(value)}\n" for name, value in values.items())


def _quote(value: str) -> str:
    """Quote a value only if necessary, because `docker run --env-file` keeps the quotes."""
    if re.fullmatch(r"[\w.:/+=@%-]+", value):
        return value
    return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"


def _write_private_file(folder: Path, text: str) -> Path:
    descriptor, name = tempfile.mkstemp(prefix=".env.", dir=folder)  # Created with mode 600.
    with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(descriptor)
    return Path(name)
