"""Reads commits from git, with commands that need no blobs."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from app.codesearch.file_kinds import file_name
from app.codesearch.snapshots.git import Git
from app.codesearch.snapshots.snapshot import printable_path
from app.codesearch.words import terms

MAX_MESSAGE_CHARACTERS = 1000
MAX_PATHS_PER_COMMIT = 3000
MAX_PATHS = 100_000
COMMITS_PER_CALL = 1000
_LOG = (
    "log",
    "--no-walk=unsorted",
    "--no-renames",  # Git would fetch blobs to detect them.
    "--no-show-signature",
    "--no-relative",
    "--name-status",
    "--encoding=UTF-8",
    "--format=%x00%x00%H %cs %B",
    "-z",
)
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


def read_history(git: Git, tip: str, limit: int, known: Mapping[str, Commit]) -> Iterator[Commit]:
    """Newest first, up to `MAX_PATHS` in all. Git is asked only for those that are not `known`."""
    ids = list_commits(git, tip, limit)
    unread = read_commits(git, [each for each in ids if each not in known])
    room = MAX_PATHS
    for commit_id in ids:
        commit = known.get(commit_id) or next(unread)
        if (room := room - len(commit.paths)) < 0:
            return
        yield commit


def read_commits(git: Git, ids: Sequence[str]) -> Iterator[Commit]:
    for start in range(0, len(ids), COMMITS_PER_CALL):
        # The oldest commit of a shallow history would seem to add every file.
        fields = git.records("-c", "log.showRoot=false", *_LOG, *ids[start:][:COMMITS_PER_CALL])
        # Only the start of a commit has empty fields.
        yield from (_parse_commit(*group) for is_text, group in groupby(fields, bool) if is_text)


def pack(commits: Iterable[Commit]) -> bytes:
    """Without those that have no paths: the end of a shallow history may have some later."""
    listed = [commit for commit in commits if commit.paths]
    return gzip.compress(json.dumps(listed).encode(), compresslevel=3, mtime=0)


def unpack(packed: bytes) -> list[Commit]:
    return [Commit(*fields) for fields in json.loads(gzip.decompress(packed))] if packed else []


def _parse_commit(header: bytes, *changes: bytes) -> Commit:
    commit_id, date, text = header.decode(errors="replace").split(" ", 2)
    message = _cut(_TRAILER.sub("", _cut(text, 4 * MAX_MESSAGE_CHARACTERS)).strip())
    kept = changes[: 2 * MAX_PATHS_PER_COMMIT]
    statuses = {
        printable_path(path): status.strip()
        for status, path in zip(kept[::2], kept[1::2], strict=True)
    }
    found = " ".join(dict.fromkeys(terms(message)))
    return Commit(commit_id, date, message, found, list(statuses), _moves(statuses))


def _cut(text: str, length: int = MAX_MESSAGE_CHARACTERS) -> str:
    """Between words, since half of a secret or of a hidden path would not be recognized."""
    if len(text) <= length:
        return text
    return text[: max(text.rfind(space, 0, length + 1) for space in " \n") + 1].rstrip()


def _moves(statuses: dict[str, bytes]) -> dict[str, str]:
    """Take a deleted and an added file of one name as a move, if no other has that name."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for path, status in statuses.items():
        if status in (b"A", b"D"):
            by_name[file_name(path).partition(".")[0]].append(path)
    pairs = (sorted(paths, key=statuses.__getitem__) for paths in by_name.values())
    return {pair[1]: pair[0] for pair in pairs if [statuses[path] for path in pair] == [b"A", b"D"]}
