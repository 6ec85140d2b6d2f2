"""Reading a `.env` file the way people save one."""

import io
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from app.errors import Failure
from app.text.decoding import decode

# A key pasted straight from its file, over several lines and with no quotes around it.
_BARE_PEM = re.compile(r"=[ \t]*(-----BEGIN [A-Z ]+-----\n[\w+/=\s]+?-----END [A-Z ]+-----)")
_ASSIGNED_NAME = re.compile(r"\s*(?:export\s+|set\s+)?(\w+)", re.IGNORECASE)


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The file's values, with no `${}` expanded: that would let it copy the environment's secrets.

    The file may belong to another program, so only a broken line for one of `names` is an error.
    """
    text = _BARE_PEM.sub(r'="\1"', re.sub(r"\r\n?", "\n", _text_of(path)))
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.error:
            _refuse_if_ours(binding, names, path)
        elif binding.key and binding.value is not None:
            values[binding.key] = binding.value
    return values


def _text_of(path: Path) -> str:
    try:
        # A virtual environment is often a folder named `.env`.
        return decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise Failure("bad-setting", f"{path} cannot be read: {error.strerror}.") from None


def _refuse_if_ours(broken: Binding, names: Collection[str], path: Path) -> None:
    assigned = _ASSIGNED_NAME.match(broken.original.string)
    if assigned and (name := assigned[1].upper()) in names:
        line = broken.original.line + assigned[0].count("\n")
        raise Failure(
            "bad-setting",
            f"{name} on line {line} of {path} cannot be read. "
            f"Write it as {name}=value, and close any quote.",
        )
