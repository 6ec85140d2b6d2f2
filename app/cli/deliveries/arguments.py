"""Parsing the arguments of `groundplan deliveries`: ids, durations and filters."""

import re
from dataclasses import dataclass
from datetime import timedelta

from app.cli.issue_name import parse_issue_name
from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME

_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_COMMENT = re.compile(
    r"https?://\S+(?:/(?:issues|pull)/\d+/?(?:\?\S*)?#issuecomment-|/issues/comments/)(\d{1,18})",
    re.ASCII,
)
_DURATION = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([smhdw])", re.ASCII)
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


@dataclass(frozen=True)
class AttemptId:
    id: int


@dataclass(frozen=True)
class Guid:
    guid: str


@dataclass(frozen=True)
class CommentId:
    id: int


DeliveryId = AttemptId | Guid | CommentId


def parse_id(text: str) -> DeliveryId | None:
    text = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,19}", text):
        return AttemptId(int(text))
    if _GUID.fullmatch(text):
        return Guid(text)
    return CommentId(int(comment[1])) if (comment := _COMMENT.fullmatch(text)) else None


def require_id(text: str) -> DeliveryId:
    if parsed := parse_id(text):
        return parsed
    raise Failure(
        "bad-delivery-id",
        f"{text!r} is not an attempt id, a GUID or a comment's URL (which ends in "
        "#issuecomment-123). `groundplan deliveries list` shows the GUIDs.",
    )


def parse_duration(text: str | None) -> timedelta | None:
    if text is None:
        return None
    if duration := _DURATION.fullmatch(text.strip().lower()):
        return timedelta(**{_UNITS[duration[2]]: float(duration[1])})
    raise Failure("bad-option", f"--since takes a span such as 30m, 2h or 1d, not {text!r}.")


@dataclass(frozen=True)
class DeliveryFilter:
    failed: bool = False
    missed: bool = False
    repository: str | None = None
    """In lower case."""
    issue: int | None = None
    event: str | None = None
    """An event, or an event and its action: `issue_comment.created`."""


def parse_filter(
    failed: bool, missed: bool, repo: str | None, issue: str | None, event: str | None
) -> DeliveryFilter:
    if failed and missed:
        raise Failure("bad-option", "Give --missed or --failed, which includes it, but not both.")
    if repo is not None and not re.fullmatch(REPOSITORY_NAME, repo):
        raise Failure("bad-option", f"--repo takes owner/repo, not {repo!r}.")
    try:
        issue_name = None if issue is None else parse_issue_name(issue)
    except Failure:
        cause = f"--issue takes a number, owner/repo#12 or an issue's URL, not {issue!r}."
        raise Failure("bad-option", cause) from None
    repositories = {name.lower() for name in (repo, issue_name and issue_name.repository) if name}
    if len(repositories) > 1:
        raise Failure("bad-option", "--repo and --issue name different repositories.")
    repository = next(iter(repositories), None)
    return DeliveryFilter(
        failed,
        missed,
        repository,
        issue_name.number if issue_name else None,
        event and event.lower(),
    )
