"""How a revision compares with the default branch and the issue, as they were when asked."""

from enum import StrEnum
from typing import Literal

from app.planning.plan import Content


class Freshness(StrEnum):
    UP_TO_DATE = "up to date"
    STALE = "stale"
    UNKNOWN = "unknown"


class CitedLines(Content):
    """A range that the revision cites, in a file that has changed."""

    start_line: int
    end_line: int
    touched: bool | None
    """Null where the two versions of the file could not be compared."""
    now_at: int | None = None
    """The line at which an untouched range starts now."""


class StaleFile(Content):
    path: str
    change: Literal["modified", "deleted", "created"]
    """`created`: the revision meant to create it, and it exists now."""
    cited: tuple[CitedLines, ...] = ()


class Staleness(Content):
    status: Freshness
    head: str | None = None
    """The tip of the default branch that was compared with."""
    files: tuple[StaleFile, ...] = ()
    issue_edited: bool = False
    cause: str | None = None
    """Why the comparison is incomplete. It names no path. A `stale` plan may have one too."""


def unknown(cause: str) -> Staleness:
    return Staleness(status=Freshness.UNKNOWN, cause=cause)
