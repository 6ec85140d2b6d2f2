"""What a commit and a folder have in common."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.errors import Failure
from app.investigation.findings import Skip

MAX_FILE_BYTES = 1024 * 1024


class Entry(NamedTuple):
    path: str
    blob_id: str
    """Git's id for the content, or empty for a local file that was not opened."""
    skip: Skip | None = None


@dataclass(frozen=True)
class Snapshot:
    entries: Sequence[Entry]
    contents: Callable[[Sequence[Entry]], Iterator[bytes]]
    """The bytes of each given entry, in order."""
    commit: str | None
    is_exact: bool
    """Whether the entries are that commit's, no more and no less."""


def printable_path(name: bytes) -> str:
    """Git allows any bytes in a name; those that are not UTF-8 are spelt as `\\xNN`."""
    return name.decode(errors="backslashreplace")


def too_many_files(limit: int) -> Failure:
    return Failure(
        "too-many-files",
        f"The repository has more than {limit:,} files, which is the most that Groundplan reads.",
    )
