"""The time as GitHub tells it."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

# A `Date` header is cut to the second and then travels, so smaller differences say nothing.
TOLERANCE_SECONDS = 3


class GitHubClock:
    """The local clock, corrected by the `Date` of GitHub's answers.

    Tokens expire, and comments are stamped, by GitHub's clock. Comparing either with a local
    clock that has drifted would let a stale token or a too early approval through.
    """

    def __init__(self) -> None:
        self.offset = 0.0

    def seconds(self) -> float:
        return time.time() + self.offset

    def now(self) -> datetime:
        return datetime.fromtimestamp(self.seconds(), UTC)

    def observe(self, date_header: str | None) -> None:
        with suppress(ValueError):
            difference = parsedate_to_datetime(date_header or "").timestamp() - time.time()
            self.offset = difference if abs(difference) > TOLERANCE_SECONDS else 0.0
