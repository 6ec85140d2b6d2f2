"""Runs git, isolated from any configuration that could run a program or log a token."""

import os
import re
import subprocess
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import (
    MAX_LISTING_BYTES,
    FileEntry,
    max_bytes,
    printable_path,
    too_large,
    too_many_files,
)
from app.errors import Failure

INHERITED = {"PATH", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH"}
# These let git find the user's own settings, such as `core.excludesFile` and `safe.directory`.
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
        index_file: Path | None = None,
    ) -> None:
        self._folder = folder
        self._environment = _environment(SAFE_SETTINGS | dict(settings or {}), protocols, as_user)
        if index_file:
            self._environment["GIT_INDEX_FILE"] = str(index_file)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        with self._start(arguments, stderr=subprocess.PIPE) as process:
            output, errors = process.communicate(stdin)
        if process.returncode:
            raise GitError(errors.decode(errors="replace").strip())
        return output

    def records(self, *arguments: str) -> Iterator[bytes]:
        """The NUL-terminated records of a command's output, up to `MAX_LISTING_BYTES`."""
        with self._start(arguments) as process:
            yield from _records(cast(IO[bytes], process.stdout))
        if process.returncode:
            raise GitError(f"Git exited with status {process.returncode}.")

    def start_of_output(self, most_bytes: int, *arguments: str) -> bytes:
        """A command's output, up to `most_bytes`. The command is stopped there."""
        with self._start(arguments) as process:
            output = cast(IO[bytes], process.stdout).read(most_bytes)
        if process.returncode and len(output) < most_bytes:
            raise GitError(f"Git exited with status {process.returncode}.")
        return output

    def commit_id(self, name: str) -> str | None:
        with suppress(GitError):
            return self.run("rev-parse", "--verify", f"{name}^{{commit}}").decode().strip()
        return None

    def tree(self, commit: str, max_files: int) -> list[FileEntry]:
        return self._list(commit, max_files, "-l")

    def partial_tree(self, commit: str, max_files: int) -> list[FileEntry]:
        """Like `tree`, but a file that a partial clone lacks is skipped as unreadable."""
        # `ls-tree -l` would try to fetch such a file, so only the others are asked for their size.
        entries = self._list(commit, max_files)
        lacking = self.run("rev-list", "--objects", "--missing=print", "--quiet", f"{commit}:")
        missing = {line.removeprefix("?") for line in lacking.decode().split()}
        sizes = self._sizes({each.blob_id for each in entries if not each.skip} - missing)
        return [
            each if each.skip else _with_size(each, sizes.get(each.blob_id)) for each in entries
        ]

    def blobs(self, entries: Sequence[FileEntry]) -> Iterator[bytes]:
        with self._start(("cat-file", "--batch", "--buffer")) as process:
            request = "".join(f"{entry.blob_id}\n" for entry in entries).encode()
            feeder = threading.Thread(target=_feed, args=(process.stdin, request), daemon=True)
            feeder.start()
            for _ in entries:
                yield _next_blob(cast(IO[bytes], process.stdout))

    def _list(self, commit: str, max_files: int, *options: str) -> list[FileEntry]:
        entries: list[FileEntry] = []
        for record in self.records("ls-tree", "-r", "-z", *options, commit):
            if len(entries) == max_files:
                raise too_many_files(max_files)
            entries.append(_entry(record))
        return entries

    def _sizes(self, blob_ids: Iterable[str]) -> dict[str, int]:
        request = "".join(f"{blob_id}\n" for blob_id in blob_ids).encode()
        listing = self.run("cat-file", "--batch-check", "--buffer", stdin=request).decode()
        return {found: int(size) for found, size in re.findall(r"(\w+) blob (\d+)", listing)}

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
    # A partial clone would otherwise start a fetch for each object that it lacks.
    return environment | ISOLATION | counted | ({} if protocols else {"GIT_NO_LAZY_FETCH": "1"})


def _records(stream: IO[bytes]) -> Iterator[bytes]:
    rest, size = b"", 0
    while block := stream.read(max(65536, len(rest))):
        if (size := size + len(block)) > MAX_LISTING_BYTES:
            raise too_large(f"The repository's list of files is over {MAX_LISTING_BYTES >> 20} MiB")
        *records, rest = (rest + block).split(b"\0")
        yield from records


def _entry(record: bytes) -> FileEntry:
    """From `ls-tree`, with or without `-l`."""
    details, name = record.split(b"\t", 1)
    mode, _, blob_id, *size = details.split()
    entry = FileEntry(printable_path(name), blob_id.decode(), SKIPPED_MODES.get(mode))
    if entry.skip or not size:
        return entry
    if not size[0].isdigit():
        raise GitError(f"The object {entry.blob_id} is missing.")
    return _with_size(entry, int(size[0]))


def _with_size(entry: FileEntry, size: int | None) -> FileEntry:
    if size is None:
        return entry._replace(skip=SkipReason.UNREADABLE)
    if size > max_bytes(entry.path):
        return entry._replace(skip=SkipReason.TOO_LARGE)
    return entry._replace(size=size)


def _feed(pipe: IO[bytes], request: bytes) -> None:
    with suppress(OSError, ValueError), pipe:
        pipe.write(request)


def _next_blob(stream: IO[bytes]) -> bytes:
    match stream.readline().split():
        case [_, b"blob", size] if len(content := stream.read(int(size) + 1)) > int(size):
            return content[:-1]
    raise GitError("An object is missing or damaged.")
