"""Samples a server and the processes under it from outside, through Linux's /proc."""

import json
import os
import threading
import time
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

SAMPLE_SECONDS = 0.025
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_PAGE_MEGABYTES = os.sysconf("SC_PAGE_SIZE") / 1024**2


class Sample(NamedTuple):
    at: float
    cpu_seconds: float
    megabytes: float
    starved_seconds: float
    """How long the server's threads have been ready to run, with no processor free for them."""


class Gap(NamedTuple):
    """The time between two heartbeats of the event loop, and the server's CPU time in it."""

    start: float
    end: float
    cpu_seconds: float

    def stall(self, starved_seconds: float) -> float:
        """The part that the server caused: by computing in any thread, or by a blocking call."""
        length = self.end - self.start
        return max(min(length, self.cpu_seconds), length - starved_seconds)


class Meter:
    def __init__(self, pid: int, gaps_file: Path) -> None:
        self._pid = pid
        self._gaps_file = gaps_file
        self._starved: dict[str, float] = {}
        self.samples = [self._sample()]

    @contextmanager
    def running(self) -> Iterator[None]:
        """In a thread, because the sandbox keeps this process's event loop busy."""
        done = threading.Event()

        def sample_until_done() -> None:
            while not done.wait(SAMPLE_SECONDS):
                self.samples.append(self._sample())

        thread = threading.Thread(target=sample_until_done)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def cpu_seconds(self, since: float) -> float:
        return self.samples[-1].cpu_seconds - self._before(since).cpu_seconds

    def peak_megabytes(self, since: float) -> float:
        return max(each.megabytes for each in self.samples if each.at >= since)

    def longest_stall(self, since: float) -> float:
        lines = self._gaps_file.read_text().splitlines() if self._gaps_file.exists() else []
        gaps = (Gap(*json.loads(line)) for line in lines)
        return max((gap.stall(self._starved_in(gap)) for gap in gaps if gap.end > since), default=0)

    def _starved_in(self, gap: Gap) -> float:
        after = next((each for each in self.samples if each.at >= gap.end), self.samples[-1])
        return after.starved_seconds - self._before(gap.start).starved_seconds

    def _before(self, moment: float) -> Sample:
        return self.samples[max(0, bisect(self.samples, moment, key=lambda each: each.at) - 1)]

    def _sample(self) -> Sample:
        for thread in _threads(self._pid):
            with suppress(OSError):
                self._starved[thread.name] = (
                    int((thread / "schedstat").read_text().split()[1]) / 1e9
                )
        cpu_seconds, megabytes = _usage(self._pid)
        return Sample(time.monotonic(), cpu_seconds, megabytes, sum(self._starved.values()))


def _usage(pid: int) -> tuple[float, float]:
    """CPU seconds and resident megabytes, with those of children. A process may end at any time."""
    cpu_seconds = megabytes = 0.0
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        cpu_seconds = sum(map(int, fields[11:15])) / _TICKS_PER_SECOND
        megabytes = int(fields[21]) * _PAGE_MEGABYTES
        # Groundplan starts its processes from their parents' main threads.
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            child_seconds, child_megabytes = _usage(int(child))
            cpu_seconds, megabytes = cpu_seconds + child_seconds, megabytes + child_megabytes
    return cpu_seconds, megabytes


def _threads(pid: int) -> list[Path]:
    with suppress(OSError):
        return list(Path(f"/proc/{pid}/task").iterdir())
    return []
