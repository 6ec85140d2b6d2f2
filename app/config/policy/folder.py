"""A policy's files in a local folder."""

import asyncio
import os
from pathlib import Path

from app.commands.wording import quoted
from app.config.policy.load import LARGEST_FILE, Read
from app.errors import Failure


def folder_reader(root: Path) -> Read:
    async def read(path: str) -> bytes | None:
        return await asyncio.to_thread(_read_within, root, path)

    return read


def read_file(file: Path) -> bytes:
    """Enough of the file to tell whether it is too large."""
    try:
        with file.open("rb") as opened:
            return opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise _unreadable(str(file), error) from None


def _read_within(root: Path, path: str) -> bytes | None:
    try:
        (root / path).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _unreadable(path, error) from None
    # `Path.resolve` raises on a loop of links.
    file, top = Path(os.path.realpath(root / path)), root.resolve()
    if not (file.is_relative_to(top) and file.is_file()) or file.is_relative_to(top / ".git"):
        raise Failure("not-a-file", f"{quoted(path)} is no file of this repository.")
    return read_file(file)


def _unreadable(path: str, error: OSError) -> Failure:
    message = f"{quoted(path, longest=300)} cannot be read: {error.strerror}."
    return Failure("unreadable-file", message)
