"""The files of one commit or folder, and the text of each."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from app.codesearch.results import SkipReason
from app.decoding import decode, is_wide_text
from app.errors import Failure
from app.notebooks import is_notebook, notebook_text

MAX_FILE_BYTES = 1024 * 1024
MAX_NOTEBOOK_BYTES = 20 * 1024**2
"""With its outputs. Its cells are held to `MAX_FILE_BYTES`."""
MAX_TOTAL_BYTES = 4 * 1024**3
"""The total size of the files read. A small fetch can exceed it, as git stores copies once."""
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
    """The subfolder that the entries' paths are relative to. Empty for the root."""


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


def max_bytes(path: str) -> int:
    return MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_FILE_BYTES


def file_text(path: str, content: bytes) -> str | SkipReason:
    """The text that is searched and shown, and whose lines a citation counts."""
    text = text_of(content)
    if isinstance(text, SkipReason) or not is_notebook(path):
        return text
    cells = notebook_text(text)
    return SkipReason.TOO_LARGE if len(cells.encode()) > MAX_FILE_BYTES else cells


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
