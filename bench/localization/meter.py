"""Time, processor time and memory of this process and all its descendants. Linux only."""

import asyncio
import os
import time
from collections.abc import Awaitable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.02
# Fields of /proc/PID/stat, counted from after the program's name.
TIMES, RESIDENT_PAGES = slice(11, 15), 21


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the sum of resident sizes, which counts shared pages once for each process."""
    longest_stall: float
    """The most that the event loop was late, in seconds."""


async def measure(work: Awaitable[object]) -> Measurement:
    started, cpu_before = time.monotonic(), _cpu_seconds()
    task, megabytes, stall = asyncio.ensure_future(work), 0.0, 0.0
    while not task.done():
        due = time.monotonic() + SAMPLE_SECONDS
        await asyncio.wait([task], timeout=SAMPLE_SECONDS)
        stall = max(stall, time.monotonic() - due)
        megabytes = max(megabytes, _megabytes())
    task.result()
    return Measurement(time.monotonic() - started, _cpu_seconds() - cpu_before, megabytes, stall)


def _cpu_seconds() -> float:
    ticks = sum(
        int(field) for fields in _process_tree_stats(os.getpid()) for field in fields[TIMES]
    )
    return ticks / os.sysconf("SC_CLK_TCK")


def _megabytes() -> float:
    pages = sum(int(fields[RESIDENT_PAGES]) for fields in _process_tree_stats(os.getpid()))
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _process_tree_stats(pid: int) -> Iterator[list[str]]:
    with suppress(OSError):  # It has just ended.
        yield Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _process_tree_stats(int(child))
