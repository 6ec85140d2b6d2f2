"""The files of one commit or folder, and the text of each."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from app.codesearch.results import SkipReason
from app.decoding import decode, is_wide_text
from app.errors import Failure

MAX_FILE_BYTES = 1024 * 1024
MAX_TOTAL_BYTES = 4 * 1024**3
"""Of the files that are read. In git, many copies of one file take the room of one."""
MAX_LISTING_BYTES = 64 * 1024**2
TOO_LARGE = "repository-too-large"

LFS_POINTER = b"version https://git-lfs.github.com/spec/"
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
SAMPLE_BYTES = 8000  # As much as git looks at.
CONTROL_BYTES = bytes([*range(0x01, 0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])


class FileEntry(NamedTuple):
    path: str
    blob_id: str
    """Git's id for the content, or empty for a local file that was not opened."""
    skip: SkipReason | None = None
    size: int = 0


@dataclass(frozen=True)
class Snapshot:
    entries: Sequence[FileEntry]
    contents: Callable[[Sequence[FileEntry]], Iterator[bytes]]
    """The bytes of each given entry, in order."""
    commit: str | None
    is_exact: bool
    """Whether the entries are exactly those of the commit."""
    prefix: str = ""
    """What leads from the repository's root to the entries' paths, if they start below it."""


def printable_path(name: bytes) -> str:
    """Git allows any bytes in a name; those that are not UTF-8 are spelt as `\\xNN`."""
    return name.decode(errors="backslashreplace")


def too_many_files(limit: int) -> Failure:
    return Failure(
        "too-many-files",
        f"The repository has more than {limit:,} files, which is the most that Groundplan reads.",
    )


def too_large(cause: str) -> Failure:
    return Failure(TOO_LARGE, f"{cause}, which is the most that Groundplan reads.")


def text_of(content: bytes) -> str | SkipReason:
    if content.startswith(LFS_POINTER):
        return SkipReason.LFS_POINTER
    return SkipReason.BINARY if _is_binary(content[:SAMPLE_BYTES]) else decode(content)


def _is_binary(sample: bytes) -> bool:
    if sample.startswith(WIDE_MARKS):
        return False
    if b"\0" in sample:
        return not is_wide_text(sample)
    controls = len(sample) - len(sample.translate(None, CONTROL_BYTES))
    return controls > max(2, len(sample) // 20)


class SnapshotSource(Protocol):
    def snapshot(self, scratch: Path, max_files: int) -> Snapshot: ...
