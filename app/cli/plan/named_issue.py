"""Which issue a request such as "Fix issue #113" is about."""

import re
from dataclasses import dataclass

from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME

_NUMBER = r"(?P<number>[1-9]\d{0,8})(?!\w|\.\d)"
# Whichever of the sure forms comes first is the issue. A bare number is taken only without one.
_SURE = re.compile(
    rf"""(?: https?://(?P<host>[^/\s]+)/(?P<linked>{REPOSITORY_NAME})/(?:issues|pull)/
          | (?<![\w./-])(?P<named>{REPOSITORY_NAME})\#
          | \b(?:issue[\s:]*\#?|gh-|(?:fix|close|resolve|plan|implement)(?:e?s)?[\s:]*\#)
        ){_NUMBER}(?(host)\S*)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_BARE = re.compile(rf"(?:(?<!\w)#|^(?=\d+$)){_NUMBER}", re.ASCII)


@dataclass(frozen=True)
class NamedIssue:
    number: int
    repository: str | None = None
    host: str | None = None
    guidance: str = ""
    """The whole request, unless it is the issue's name and no more."""


def issue_named_in(request: str) -> NamedIssue:
    request = request.strip()
    found = _SURE.search(request) or _BARE.search(request)
    if not found:
        raise Failure(
            "no-issue",
            'Name an issue, as in "Fix issue #113", owner/repo#113 or its URL, or give '
            "--issue-file.",
        )
    parts = found.groupdict()
    return NamedIssue(
        number=int(found["number"]),
        repository=parts.get("linked") or parts.get("named"),
        host=parts.get("host"),
        guidance="" if found[0] == request else request,
    )
