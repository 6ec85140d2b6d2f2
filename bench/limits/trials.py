"""Runs one shape at each of its sizes, and judges each trial."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from bench.limits.rules import (
    Expected,
    Measurement,
    misses_of_a_run,
    misses_of_a_stop,
    misses_of_growth,
)
from bench.limits.server import MeteredServer
from bench.limits.shapes import Shape


class Trial(NamedTuple):
    name: str
    measurement: Measurement
    misses: list[str]


async def trials_of(shape: Shape, server: MeteredServer) -> AsyncIterator[Trial]:
    server.reset_memory_baseline()
    small = None
    if shape.grows:
        small = await server.run(shape.make(shape.size // 10))
        yield Trial(f"{shape.size // 10:,}", small, [*misses_of_a_run(small, Expected())])

    given = shape.make(shape.size)
    full = await server.run(given)
    growth = misses_of_growth(small, full) if small else ()
    yield Trial(f"{shape.size:,}", full, [*misses_of_a_run(full, shape.expected), *growth])

    if shape.is_stopped:
        early = min(max(full.cpu_seconds / 4, 0.1), 2)
        late = await server.run_with_deadline(given, early)
        yield Trial("deadline", late, [*misses_of_a_stop(late, "passed its deadline")])
        cancelled = await server.run_and_cancel(given, early)
        yield Trial("cancel", cancelled, [*misses_of_a_stop(cancelled, '"cancelled"')])
