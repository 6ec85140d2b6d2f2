"""A history as the main process holds it, and the reasons why there may be none."""

from enum import StrEnum
from typing import NamedTuple


class HistoryGap(StrEnum):
    """Each value completes the sentence "The commit history was not read: ..."."""

    SWITCHED_OFF = "`GROUNDPLAN_HISTORY_COMMITS` is 0"
    NO_COMMIT = "the files are in no git commit"
    SHALLOW = "the clone is shallow, which `git fetch --unshallow` mends"
    FETCH_FAILED = "it could not be fetched"
    TOO_SLOW = "it took too long to get"
    TOO_LARGE = "it is too large"
    NO_ROOM = "the cache has no room for it"
    UNREADABLE = "git could not read it"

    @property
    def note(self) -> str:
        return f"The commit history was not read: {self}."


class Scope(NamedTuple):
    """Where a snapshot lies in its git repository. Each folder is empty or ends in a slash."""

    folder: str = ""
    """The folder whose files are in the snapshot."""
    start: str = ""
    """Where the snapshot's paths start."""
    policy_root: str = ""
    """Where the policy's patterns start."""
    own_hidden: tuple[str, ...] = ()
    """The patterns of a second policy, which start at `folder`."""


class PackedHistory(NamedTuple):
    """A history as it passes between processes. It still holds what the policy hides."""

    commits: bytes = b""
    """Compressed JSON, or nothing."""
    note: str = ""
    """A sentence on what was not read."""
    scope: Scope = Scope()
