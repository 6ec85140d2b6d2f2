"""Runs git, isolated from any configuration that could run a program or log a token."""

import os
import re
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import (
    MAX_FILE_BYTES,
    MAX_LISTING_BYTES,
    FileEntry,
    printable_path,
    too_large,
    too_many_files,
)
from app.errors import Failure

INHERITED = {"PATH", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH"}
# What leads git to the user's own settings, such as `core.excludesFile` and `safe.directory`.
USER_CONFIGURATION = re.compile(r"HOME|XDG_CONFIG_HOME|SUDO_UID|GIT_CONFIG_(?!PARAMETERS)\w+")
NO_CONFIGURATION = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
ISOLATION = {"GIT_TERMINAL_PROMPT": "0", "GIT_NO_REPLACE_OBJECTS": "1", "LC_ALL": "C"}
SAFE_SETTINGS = {"core.fsmonitor": "false", "core.hooksPath": os.devnull}
SKIPPED_MODES = {b"120000": SkipReason.SYMLINK, b"160000": SkipReason.SUBMODULE}


class GitError(Exception):
    """A git command failed, or the repository's objects are damaged."""


class Git:
    def __init__(
        self,
        folder: Path,
        settings: Mapping[str, str] | None = None,
        protocols: str = "",
        *,
        as_user: bool = False,
    ) -> None:
        self._folder = folder
        self._environment = _environment(SAFE_SETTINGS | dict(settings or {}), protocols, as_user)

    def run(self, *arguments: str) -> bytes:
        with self._start(arguments, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate()
        if process.returncode:
            raise GitError(errors.decode(errors="replace").strip())
        return output

    def commit_id(self, name: str) -> str | None:
        with suppress(GitError):
            return self.run("rev-parse", "--verify", f"{name}^{{commit}}").decode().strip()
        return None

    def tree(self, commit: str, max_files: int) -> list[FileEntry]:
        entries: list[FileEntry] = []
        with self._start(("ls-tree", "-r", "-l", "-z", commit)) as process:
            for record in _records(cast(IO[bytes], process.stdout)):
                if len(entries) == max_files:
                    raise too_many_files(max_files)
                entries.append(_entry(record))
        if process.returncode:
            raise GitError(f"The tree of {commit} cannot be read.")
        return entries

    def blobs(self, entries: Sequence[FileEntry]) -> Iterator[bytes]:
        with self._start(("cat-file", "--batch", "--buffer")) as process:
            request = "".join(f"{entry.blob_id}\n" for entry in entries).encode()
            feeder = threading.Thread(target=_feed, args=(process.stdin, request), daemon=True)
            feeder.start()
            for _ in entries:
                yield _next_blob(cast(IO[bytes], process.stdout))

    @contextmanager
    def _start(
        self, arguments: Sequence[str], stderr: int = subprocess.DEVNULL
    ) -> Iterator[subprocess.Popen[bytes]]:
        try:
            process = subprocess.Popen(
                ["git", "-C", self._folder, *arguments],
                env=self._environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        except FileNotFoundError:
            raise Failure("git-missing", "git is not installed, or not on the PATH.") from None
        with process:
            yield process


def _environment(settings: Mapping[str, str], protocols: str, as_user: bool) -> dict[str, str]:
    """Settings go in the environment, because every user of the machine can see arguments."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in INHERITED
        or name.lower().endswith("_proxy")
        or (as_user and USER_CONFIGURATION.fullmatch(name))
    } | ({} if as_user else NO_CONFIGURATION)
    count = environment.get("GIT_CONFIG_COUNT", "")
    first = int(count) if count.isdecimal() else 0  # Ours come after the user's, and so win.
    for number, (key, value) in enumerate(settings.items(), first):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    counted = {"GIT_CONFIG_COUNT": str(first + len(settings)), "GIT_ALLOW_PROTOCOL": protocols}
    return environment | ISOLATION | counted


def _records(stream: IO[bytes]) -> Iterator[bytes]:
    rest, size = b"", 0
    while block := stream.read(max(65536, len(rest))):
        if (size := size + len(block)) > MAX_LISTING_BYTES:
            raise too_large(f"The repository's list of files is over {MAX_LISTING_BYTES >> 20} MiB")
        *records, rest = (rest + block).split(b"\0")
        yield from records


def _entry(record: bytes) -> FileEntry:
    details, name = record.split(b"\t", 1)
    mode, _, blob_id, size = details.split()
    skip = SKIPPED_MODES.get(mode)
    if not skip and not size.isdigit():
        raise GitError(f"The object {blob_id.decode()} is missing.")
    if not skip and int(size) > MAX_FILE_BYTES:
        skip = SkipReason.TOO_LARGE
    return FileEntry(printable_path(name), blob_id.decode(), skip, 0 if skip else int(size))


def _feed(pipe: IO[bytes], request: bytes) -> None:
    with suppress(OSError, ValueError), pipe:
        pipe.write(request)


def _next_blob(stream: IO[bytes]) -> bytes:
    match stream.readline().split():
        case [_, b"blob", size] if len(content := stream.read(int(size) + 1)) > int(size):
            return content[:-1]
    raise GitError("An object is missing or damaged.")
