"""The sandbox's time, which a test can move."""

import time
from datetime import UTC, datetime


class Clock:
    """Call it for seconds since the epoch. It runs with the real clock unless it is frozen."""

    def __init__(self) -> None:
        self._ahead = 0.0
        self._frozen_at: float | None = None

    def __call__(self) -> float:
        return (self._frozen_at or time.time()) + self._ahead

    def advance(self, seconds: float) -> None:
        self._ahead += seconds

    def freeze(self) -> None:
        """Stop the clock, so that only `advance` moves it."""
        self._frozen_at = self._frozen_at or time.time()

    def second(self) -> int:
        """The time in whole seconds, which is the precision of GitHub's timestamps."""
        return int(self())


def timestamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
