"""Deliveries, spans of time and issues, as an operator types them."""

import re
from dataclasses import dataclass
from datetime import timedelta

from app.cli.plan.named_issue import issue_named_in
from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME

_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_COMMENT = re.compile(
    r"https?://\S+(?:/(?:issues|pull)/\d+/?(?:\?\S*)?#issuecomment-|/issues/comments/)(\d{1,18})",
    re.ASCII,
)
_SPAN = re.compile(r"(\d{1,6}(?:\.\d+)?) ?([smhdw])", re.ASCII)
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


Name = AttemptId | Guid | CommentId


def name_in(text: str) -> Name | None:
    text = text.strip().lower()
    if re.fullmatch(r"[0-9]{1,19}", text):
        return AttemptId(int(text))
    if _GUID.fullmatch(text):
        return Guid(text)
    return CommentId(int(comment[1])) if (comment := _COMMENT.fullmatch(text)) else None


def require_name(text: str) -> Name:
    if name := name_in(text):
        return name
    raise Failure(
        "bad-delivery-id",
        f"{text!r} is not an attempt id, a GUID or a comment's URL (which ends in "
        "#issuecomment-123). `groundplan deliveries list` shows the GUIDs.",
    )


def span_in(text: str | None) -> timedelta | None:
    if text is None:
        return None
    if span := _SPAN.fullmatch(text.strip().lower()):
        return timedelta(**{_UNITS[span[2]]: float(span[1])})
    raise Failure("bad-option", f"--since takes a span such as 30m, 2h or 1d, not {text!r}.")


@dataclass(frozen=True)
class Filter:
    failed: bool = False
    repository: str | None = None
    """In lower case."""
    issue: int | None = None
    event: str | None = None
    """An event, or an event and its action: `issue_comment.created`."""


def filter_from(failed: bool, repo: str | None, issue: str | None, event: str | None) -> Filter:
    if repo is not None and not re.fullmatch(REPOSITORY_NAME, repo):
        raise Failure("bad-option", f"--repo takes owner/repo, not {repo!r}.")
    try:
        named = None if issue is None else issue_named_in(issue)
    except Failure:
        cause = f"--issue takes a number, owner/repo#12 or an issue's URL, not {issue!r}."
        raise Failure("bad-option", cause) from None
    repositories = {name.lower() for name in (repo, named and named.repository) if name}
    if len(repositories) > 1:
        raise Failure("bad-option", "--repo and --issue name different repositories.")
    repository = next(iter(repositories), None)
    return Filter(failed, repository, named.number if named else None, event and event.lower())
