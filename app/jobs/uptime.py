"""Finds late triggers. The comment of one may be deleted, or its run lost in a restore."""

import time
from datetime import timedelta

from app.domain.trigger import Trigger
from app.github.api import GitHubClock

LATE_AFTER = timedelta(seconds=30)


class Uptime:
    def __init__(self, clock: GitHubClock) -> None:
        self._clock = clock
        self._started = time.monotonic()

    def began_after(self, trigger: Trigger) -> bool:
        return self._age(trigger) > timedelta(seconds=time.monotonic() - self._started)

    def is_late(self, trigger: Trigger) -> bool:
        return self.began_after(trigger) or self._age(trigger) > LATE_AFTER

    def _age(self, trigger: Trigger) -> timedelta:
        return self._clock.now() - trigger.at
