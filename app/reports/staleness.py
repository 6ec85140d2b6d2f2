"""Whether a revision still matches the default branch and the issue, as data and in words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from app.domain.plan import Content
from app.markdown import code_span, defuse_line, join_words


class StalenessStatus(StrEnum):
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
    status: StalenessStatus
    head: str | None = None
    """The tip of the default branch that was compared with."""
    files: tuple[StaleFile, ...] = ()
    issue_edited: bool = False
    cause: str | None = None
    """Why the comparison is incomplete. It names no path. A `stale` plan may have one too."""


def unknown(cause: str) -> Staleness:
    return Staleness(status=StalenessStatus.UNKNOWN, cause=cause)


@dataclass(frozen=True)
class StalenessNotice:
    """Staleness as it may be posted. The files of a private draft are counted, not named."""

    staleness: Staleness
    is_posted: bool

    @property
    def markdown(self) -> str:
        return staleness_text(self.staleness, with_paths=self.is_posted)

    @property
    def remark(self) -> str:
        """A sentence to append to the command's record. Empty for a plan that is up to date."""
        is_up_to_date = self.staleness.status is StalenessStatus.UP_TO_DATE
        return "" if is_up_to_date else f" Staleness: {summary(self.staleness)}"


_CHANGES = {
    "modified": "has changed",
    "deleted": "has been deleted or moved",
    "created": "was to be created, and exists now",
}


def staleness_text(staleness: Staleness, *, with_paths: bool = True) -> str:
    """A paragraph that counts the changed files, followed by their list if `with_paths`."""
    paragraph = f"**Staleness:** {summary(staleness)}"
    if not (with_paths and staleness.files):
        return paragraph
    return "\n".join([paragraph, "", *(f"- {file_text(file)}" for file in staleness.files)])


def summary(staleness: Staleness) -> str:
    """One line, which starts with the status and names no path."""
    head, cause = f"`{(staleness.head or '')[:7]}`", defuse_line(staleness.cause or "")
    match staleness.status:
        case StalenessStatus.UP_TO_DATE:
            return f"up to date with the issue, and with the default branch at {head}."
        case StalenessStatus.UNKNOWN:
            return f"unknown. {cause}"
        case StalenessStatus.STALE:
            more = f" There may be more: {cause}" if cause else ""
            return f"stale. {what_changed(staleness)}{more}"


def what_changed(staleness: Staleness) -> str:
    count = len(staleness.files)
    files = (
        "1 file that it relies on has" if count == 1 else f"{count} files that it relies on have"
    )
    changes = [
        count and f"{files} changed on the default branch (now at `{(staleness.head or '')[:7]}`)",
        staleness.issue_edited and "the issue has been edited",
    ]
    return f"Since it was planned, {', and '.join(change for change in changes if change)}."


def file_text(file: StaleFile) -> str:
    fact = f"{code_span(file.path)} {_CHANGES[file.change]}"
    if file.change == "created":
        return f"{fact}."
    if not file.cited:
        return f"{fact}; none of its lines is cited."
    labels = {"touched": True, "not touched": False, "not comparable": None}
    groups = {
        label: [_range(lines) for lines in file.cited if lines.touched is touched]
        for label, touched in labels.items()
    }
    phrases = [
        f"cited lines {label}: {join_words(ranges)}" for label, ranges in groups.items() if ranges
    ]
    return f"{'; '.join([fact, *phrases])}."


def _range(lines: CitedLines) -> str:
    start, end = lines.start_line, lines.end_line
    moved = f" (now at {lines.now_at})" if lines.now_at not in (None, start) else ""
    return f"{start}{'' if end == start else f'-{end}'}{moved}"
