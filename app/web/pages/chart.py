"""A chart with one stacked bar for each day. Sizes are percentages, so that it fits any width."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from math import floor, log10

# A cap above this many times the highest bar is not drawn: the bars would be too flat to read.
MAX_CAP_RATIO = 5


@dataclass(frozen=True)
class Bar:
    day: date
    total: float
    pieces: list[tuple[int, float, float]]
    """Each one's colour, its distance from the top, and its height."""


@dataclass(frozen=True)
class Chart:
    top: float
    bars: list[Bar]
    cap: float | None
    """The cap's distance from the top, where it is in view."""


def chart_of(
    days: Sequence[date], amounts: Iterable[tuple[date, int, float]], cap: float | None = None
) -> Chart:
    stacks: dict[date, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for day, colour, amount in amounts:
        stacks[day][colour] += amount
    highest = max(sum(stacks[day].values()) for day in days)
    if cap and highest and cap > MAX_CAP_RATIO * highest:
        cap = None
    top = _round_above(max(highest, cap or 0))
    bars = [_bar(day, stacks[day], top) for day in days]
    return Chart(top, bars, cap and 100 - 100 * cap / top)


def _bar(day: date, stack: Mapping[int, float], top: float) -> Bar:
    heights = {colour: 100 * stack[colour] / top for colour in sorted(stack) if stack[colour]}
    reached = accumulate(heights.values())
    pieces = [
        (colour, 100 - end, height)
        for (colour, height), end in zip(heights.items(), reached, strict=True)
    ]
    return Bar(day, sum(stack.values()), pieces)


def _round_above(amount: float) -> float:
    """A round number whose half is also round, because the axis shows both."""
    unit = 10.0 ** floor(log10(max(amount, 0.01)))
    return next(step * unit for step in (2, 4, 6, 8, 10) if step * unit >= amount)
