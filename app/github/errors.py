"""The ways in which a request to GitHub can fail, classified by whether a retry can help."""

import json
from collections.abc import Mapping

from app.domain.github import NotFound
from app.errors import Failure

SECONDARY_LIMIT_SECONDS = 60.0
LONGEST_REASON = 400


class Rejected(Failure):
    """GitHub refused the request, and would refuse it again."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__("github-rejected", f"GitHub answered {status}: {detail}")
        self.status = status


class Gone(NotFound):
    """Unlike a 404, a 410 says why: the issue was deleted, or issues are switched off."""

    def __init__(self, what: str, detail: str) -> None:
        super().__init__(what)
        self.message += f" GitHub answered 410: {detail}"


class Unavailable(Failure):
    """No usable answer came. If the request was a write, it may or may not have taken effect."""

    def __init__(self, cause: str) -> None:
        super().__init__("github-unavailable", f"GitHub could not be reached: {cause}.")


class RateLimited(Failure):
    def __init__(self, seconds: float, *, stated: bool = True) -> None:
        super().__init__(
            "github-rate-limit", f"GitHub's rate limit was reached, for another {seconds:.0f} s."
        )
        self.seconds = seconds
        self.stated = stated
        """Whether GitHub said how long to wait. If not, the wait doubles with each attempt."""


def failure_for(
    status: int, headers: Mapping[str, str], body: bytes, *, what: str, now: float
) -> Failure:
    detail = _message_in(body)
    if status in (403, 429) and (limited := _rate_limit(status, headers, detail, now)):
        return limited
    if status in (404, 410):
        return Gone(what, detail) if status == 410 else NotFound(what)
    if status >= 500:
        return Unavailable(f"it answered {status}")
    if status == 403 and (needed := headers.get("x-accepted-github-permissions")):
        detail += f" (permission needed: {needed})"
    return Rejected(status, detail)


def _rate_limit(
    status: int, headers: Mapping[str, str], detail: str, now: float
) -> RateLimited | None:
    if (retry_after := headers.get("retry-after", "")).isdecimal():
        return RateLimited(int(retry_after))
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return RateLimited(max(1.0, int(reset) - now))
    if status == 429 or "rate limit" in detail.lower():
        return RateLimited(SECONDARY_LIMIT_SECONDS, stated=False)
    return None


def _message_in(body: bytes) -> str:
    """GitHub's words. A 422 only says "Validation Failed", and lists its reasons under `errors`."""
    try:
        answer = json.loads(body)
        message, errors = str(answer["message"]), answer.get("errors") or []
    except (ValueError, KeyError, TypeError, RecursionError):
        return "no reason given"
    reasons = "; ".join(map(_reason_in, errors if isinstance(errors, list) else [errors]))
    return " ".join((f"{message} ({reasons})" if reasons else message).split())[:LONGEST_REASON]


def _reason_in(error: object) -> str:
    if not isinstance(error, dict):
        return str(error)
    return str(error.get("message") or f"{error.get('field', 'request')}: {error.get('code')}")
