"""Parsing an issue's name: "Fix issue #113", owner/repo#113 or a URL."""

import re
from dataclasses import dataclass

from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME

_NUMBER = r"(?P<number>[1-9]\d{0,8})(?!\w|\.\d)"
# The first explicit reference names the issue. A bare number counts only if there is none.
_EXPLICIT = re.compile(
    rf"""(?: https?://(?P<host>[^/\s]+)/(?P<linked>{REPOSITORY_NAME})/(?:issues|pull)/
          | (?<![\w./-])(?P<named>{REPOSITORY_NAME})\#
          | \b(?:issue[\s:]*\#?|gh-|(?:fix|close|resolve|plan|implement)(?:e?s)?[\s:]*\#)
        ){_NUMBER}(?(host)\S*)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_BARE = re.compile(rf"(?:(?<!\w)#|^(?=\d+$)){_NUMBER}", re.ASCII)


@dataclass(frozen=True)
class IssueName:
    number: int
    repository: str | None = None
    host: str | None = None
    guidance: str = ""
    """The whole request, or empty if the request is only the issue's name."""


def parse_issue_name(request: str) -> IssueName:
    request = request.strip()
    found = _EXPLICIT.search(request) or _BARE.search(request)
    if not found:
        raise Failure(
            "no-issue",
            'Name an issue, as in "Fix issue #113", owner/repo#113 or its URL, or give '
            "--issue-file.",
        )
    parts = found.groupdict()
    return IssueName(
        number=int(found["number"]),
        repository=parts.get("linked") or parts.get("named"),
        host=parts.get("host"),
        guidance="" if found[0] == request else request,
    )
