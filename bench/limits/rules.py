"""The targets, and what a measurement must do to meet them."""

from collections.abc import Iterator
from dataclasses import dataclass

MOST_GROWTH = 12
LONGEST_STALL_SECONDS = 0.25
REFUSAL_SECONDS = 2
SECONDS_AFTER_A_STOP = 2
CAP_SECONDS = 300
CAP_CPU_SECONDS = 60
CAP_MEGABYTES = 1024
NOISE_MEGABYTES = 16
"""A smaller rise in memory counts as this much: the allocator's own slack hides it."""


@dataclass(frozen=True)
class Measurement:
    status: str
    """The command's, or `ignored` where its delivery was not stored."""
    told: str
    """The response to the delivery, the verdict, and what was posted."""
    seconds: float
    cpu_seconds: float
    """For a command that was stopped, only those after the stop."""
    megabytes: float
    """The peak above what the server held before this shape's first trial."""
    stall_seconds: float


@dataclass(frozen=True)
class Expected:
    status: str = "done"
    words: str = ""


def misses_of_a_run(run: Measurement, expected: Expected) -> Iterator[str]:
    if run.status != expected.status or expected.words not in run.told:
        yield f"expected {expected.status} {expected.words!r}, got {run.status} {run.told[:200]!r}"
    if run.status != "done" and run.cpu_seconds > REFUSAL_SECONDS:
        yield f"the refusal took {run.cpu_seconds:.1f} CPU seconds"
    yield from _stall(run)


def misses_of_growth(small: Measurement, large: Measurement) -> Iterator[str]:
    if (times := large.cpu_seconds / small.cpu_seconds) > MOST_GROWTH:
        yield f"ten times the input took {times:.0f} times the CPU time"
    if (times := large.megabytes / max(small.megabytes, NOISE_MEGABYTES)) > MOST_GROWTH:
        yield f"ten times the input took {times:.0f} times the memory"


def misses_of_a_stop(run: Measurement, words: str) -> Iterator[str]:
    if words not in run.told:
        yield f"expected {words!r}, got {run.status} {run.told[:200]!r}"
    if run.cpu_seconds > SECONDS_AFTER_A_STOP:
        yield f"the work went on for {run.cpu_seconds:.1f} CPU seconds"
    yield from _stall(run)


def _stall(run: Measurement) -> Iterator[str]:
    if run.stall_seconds >= LONGEST_STALL_SECONDS:
        yield f"the event loop stalled for {run.stall_seconds * 1000:.0f} ms"
