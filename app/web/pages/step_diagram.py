"""The diagram of a plan's steps, in layers. Each arrow points to a step that depends on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import fmean

from rich.cells import cell_len

from app.domain.plan import Step

BOX_WIDTH = 168
MAX_STEPS = 60
_ARROW, _GAP, _MARGIN = 40, 16, 4
_LANE, _ALL_LANES, _WIDEST_BOX = 12, 84, 520
# The browser wraps the titles. These estimate the room that they need, as in plan.css.
_LETTER, _LINE, _PADDING, _MOST_LINES = 7.5, 17, 20, 4

Slot = tuple[int, int]
"""A step's index and a layer. In a layer after the step's own, it reserves room for an arrow."""
Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    place: int
    x: float
    y: float


@dataclass(frozen=True)
class StepDiagram:
    width: float
    height: float
    boxes: list[Box]
    arrows: list[str]
    """As SVG paths."""
    box_width: float
    box_height: float


def diagram_of(steps: Sequence[Step], width: int) -> StepDiagram | None:
    """Layers from left to right if they fit the width, or else downwards, or else one column."""
    if not 1 < len(steps) <= MAX_STEPS:
        return None
    needs = direct_dependencies(steps)
    if width >= 2 * BOX_WIDTH and (layered := _in_layers(steps, needs, width)):
        return layered
    return _in_one_column(steps, needs, width)


def _in_layers(
    steps: Sequence[Step], needs: dict[int, list[int]], width: int
) -> StepDiagram | None:
    layer: dict[int, int] = {}
    for place, earlier in needs.items():
        layer[place] = max((layer[other] + 1 for other in earlier), default=0)
    if not any(needs.values()):  # With no arrows to follow, rows read better than one column.
        layer = {place: place % (width // (BOX_WIDTH + _GAP + _MARGIN) or 1) for place in needs}
    routes = [
        [
            *((other, between) for between in range(layer[other], layer[place])),
            (place, layer[place]),
        ]
        for place, earlier in needs.items()
        for other in earlier
    ]
    layers, height = _layers(layer, routes), _box_height(steps, BOX_WIDTH)
    for is_across in (True, False):
        grid = _Grid(layers, height, is_across=is_across, is_centred=bool(routes))
        if grid.size[0] <= width:
            boxes = [Box(place, *grid.corner((place, layer[place]))) for place in range(len(steps))]
            return StepDiagram(*grid.size, boxes, [*map(grid.arrow, routes)], BOX_WIDTH, height)
    return None


def _in_one_column(steps: Sequence[Step], needs: dict[int, list[int]], width: int) -> StepDiagram:
    """An arrow to the next step goes straight down. Any other runs in a lane on the left."""
    row = {place: number for number, place in enumerate(needs)}
    links = [(row[other], row[place]) for place, earlier in needs.items() for other in earlier]
    lanes = _lanes([(start, end) for start, end in links if end > start + 1])
    count = len(set(lanes.values()))
    spacing = min(_LANE, _ALL_LANES / max(count, 1))
    left = _MARGIN + (count * spacing + _LANE if count else 0)
    box_width = min(_WIDEST_BOX, width - left - _MARGIN)
    height = _box_height(steps, box_width)
    tops = [_MARGIN + number * (height + _GAP + _MARGIN) for number in range(len(steps))]

    def arrow(start: int, end: int) -> str:
        if end == start + 1:
            return f"M{left + box_width / 2:g},{tops[start] + height} V{tops[end]}"
        lane = left - _LANE - (lanes[start] + 0.5) * spacing
        return f"M{left:g},{tops[start] + height - 10} H{lane:g} V{tops[end] + 12} H{left:g}"

    boxes = [Box(place, left, tops[row[place]]) for place in range(len(steps))]
    size = (left + box_width + _MARGIN, tops[-1] + height + _MARGIN)
    return StepDiagram(*size, boxes, [arrow(*link) for link in links], box_width, height)


def _lanes(links: list[tuple[int, int]]) -> dict[int, int]:
    """A lane for each row that arrows start from. A lane is free again below its last arrow."""
    last_row = dict(sorted(links))
    lanes: dict[int, int] = {}
    for start in last_row:
        taken = {lane for other, lane in lanes.items() if last_row[other] > start}
        lanes[start] = min(set(range(len(taken) + 1)) - taken)
    return lanes


def _box_height(steps: Sequence[Step], box_width: float) -> int:
    longest = max(cell_len(f"{step.id} {step.title}") for step in steps)
    lines = ceil(longest * _LETTER / (box_width - _PADDING))
    return min(lines, _MOST_LINES) * _LINE + _GAP


def direct_dependencies(steps: Sequence[Step]) -> dict[int, list[int]]:
    """Each step's direct dependencies, by index and in topological order.

    Cycles and unknown ids are ignored here. The revision's checks report them.
    """
    places = {step.id: place for place, step in reversed(list(enumerate(steps)))}
    left = {
        place: {places[name] for name in step.depends_on if name in places}
        for place, step in enumerate(steps)
    }
    ancestors: dict[int, set[int]] = {}
    needs: dict[int, list[int]] = {}
    while left:
        place = next((each for each in left if left[each] <= needs.keys()), min(left))
        named = left.pop(place) & needs.keys()
        implied = set[int]().union(*(ancestors[other] for other in named))
        ancestors[place], needs[place] = named | implied, sorted(named - implied)
    return needs


def _layers(layer: dict[int, int], routes: list[list[Slot]]) -> list[list[Slot]]:
    """Puts each slot near its predecessors, so that few arrows cross."""
    slots = sorted({*layer.items(), *(slot for route in routes for slot in route)})
    links = {link for route in routes for link in pairwise(route)}
    layers = [[slot for slot in slots if slot[1] == n] for n in range(max(layer.values()) + 1)]
    for before, current in pairwise(layers):
        pulls = {
            slot: fmean([n for n, other in enumerate(before) if (other, slot) in links] or [0])
            for slot in current
        }
        current.sort(key=pulls.__getitem__)
    return layers


class _Grid:
    """Places layers from left to right, or from top to bottom."""

    def __init__(
        self, layers: list[list[Slot]], box_height: int, *, is_across: bool, is_centred: bool
    ) -> None:
        self._layers = layers
        self._is_centred = is_centred
        self._is_across = is_across
        self._length, self._breadth = self._orient(BOX_WIDTH, box_height)
        self._gap = _ARROW if is_centred else _GAP
        self._widest = max(map(len, layers))
        self.size = self._orient(
            len(layers) * (self._length + self._gap) - self._gap + 2 * _MARGIN,
            self._widest * (self._breadth + _GAP) - _GAP + 2 * _MARGIN,
        )

    def corner(self, slot: Slot) -> Point:
        return self._orient(*self._start(slot))

    def arrow(self, route: list[Slot]) -> str:
        starts = [self._start(slot) for slot in route]
        middles = [(along, across + self._breadth / 2) for along, across in starts]
        path = []
        for (along, across), (next_along, next_across) in pairwise(middles):
            end, bend = along + self._length, next_along - _ARROW / 2
            curve = ((bend, across), (bend, next_across), (next_along - 7, next_across))
            points = " ".join(self._text(*point) for point in curve)
            path.append(
                f"{self._text(end, across)} C{points} L{self._text(next_along, next_across)}"
            )
        return "M" + " L".join(path)

    def _start(self, slot: Slot) -> Point:
        layer = self._layers[slot[1]]
        position = layer.index(slot) + self._is_centred * (self._widest - len(layer)) / 2
        along = slot[1] * (self._length + self._gap)
        return _MARGIN + along, _MARGIN + position * (self._breadth + _GAP)

    def _orient(self, along: float, across: float) -> Point:
        return (along, across) if self._is_across else (across, along)

    def _text(self, along: float, across: float) -> str:
        return "{:g},{:g}".format(*self._orient(along, across))
