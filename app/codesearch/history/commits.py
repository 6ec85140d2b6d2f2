"""Reads commits from git, with commands that need no blobs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.codesearch.file_kinds import file_name
from app.codesearch.snapshots.git import Git
from app.codesearch.snapshots.snapshot import printable_path
from app.codesearch.words import terms

MAX_MESSAGE_CHARACTERS = 1000
COMMITS_PER_CALL = 1000
_LOG = (
    "log",
    "--no-walk=unsorted",
    "--no-renames",  # Git would fetch blobs to detect them.
    "--no-show-signature",
    "--name-status",
    "--encoding=UTF-8",
    "--format=%x00%x00%H %cs %B",
    "-z",
)
_COMMIT_START = re.compile(rb"\0\0+(?=[0-9a-f]{40})")
_TRAILER = re.compile(r"^[A-Z][\w-]*(-by|-Id|-RevId): .*\n?", re.MULTILINE | re.IGNORECASE)


class Commit(NamedTuple):
    id: str
    date: str
    message: str
    terms: str
    """The message's distinct search terms, with spaces between them."""
    paths: Sequence[str]
    """The files that it added, changed or deleted."""
    moves: dict[str, str]
    """The new path of each file that it moved."""


def list_commits(git: Git, tip: str, limit: int) -> list[str]:
    """The ids of `tip` and its ancestors, newest first. Merges change nothing of their own."""
    return git.run("rev-list", "--no-merges", f"--max-count={limit}", tip, "--").decode().split()


def read_commits(git: Git, ids: Sequence[str]) -> Iterator[Commit]:
    for start in range(0, len(ids), COMMITS_PER_CALL):
        # The oldest commit of a shallow history would seem to add every file.
        log = git.run("-c", "log.showRoot=false", *_LOG, *ids[start : start + COMMITS_PER_CALL])
        yield from map(_parse_commit, _COMMIT_START.split(log)[1:])


def _parse_commit(record: bytes) -> Commit:
    header, *changes = record.rstrip(b"\0").split(b"\0")
    commit_id, date, text = header.decode(errors="replace").split(" ", 2)
    message = _TRAILER.sub("", text[: 4 * MAX_MESSAGE_CHARACTERS]).strip()[:MAX_MESSAGE_CHARACTERS]
    statuses = {
        printable_path(path): status.strip()
        for status, path in zip(changes[::2], changes[1::2], strict=True)
    }
    found = " ".join(dict.fromkeys(terms(message)))
    return Commit(commit_id, date, message, found, list(statuses), _moves(statuses))


def _moves(statuses: dict[str, bytes]) -> dict[str, str]:
    """Take a deleted and an added file of one name as a move, if no other has that name."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for path, status in statuses.items():
        if status in (b"A", b"D"):
            by_name[file_name(path).partition(".")[0]].append(path)
    pairs = (sorted(paths, key=statuses.__getitem__) for paths in by_name.values())
    return {pair[1]: pair[0] for pair in pairs if [statuses[path] for path in pair] == [b"A", b"D"]}
