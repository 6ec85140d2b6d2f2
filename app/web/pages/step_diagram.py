"""The diagram of a plan's steps, in layers. Each arrow points to a step that depends on it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from app.domain.plan import Step
from app.web.pages.markdown import plain

BOX_WIDTH, BOX_HEIGHT = 168, 68
LETTERS_IN_A_LINE = 22
MAX_STEPS = 60
_ARROW, _GAP, _MARGIN = 40, 16, 4

Slot = tuple[int, int]
"""A step's index and a layer. In a layer after the step's own, it reserves room for an arrow."""
Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    place: int
    id: str
    lines: list[str]
    x: float
    y: float


@dataclass(frozen=True)
class StepDiagram:
    width: float
    height: float
    boxes: list[Box]
    arrows: list[str]
    """As SVG paths."""
    box_width: int = BOX_WIDTH
    box_height: int = BOX_HEIGHT


def diagram_of(steps: Sequence[Step], most_columns: int) -> StepDiagram | None:
    if not 1 < len(steps) <= MAX_STEPS:
        return None
    needs = direct_dependencies(steps)
    layer: dict[int, int] = {}
    for place, earlier in needs.items():
        layer[place] = max((layer[other] + 1 for other in earlier), default=0)
    if not any(needs.values()):  # With no arrows to follow, rows read better than one column.
        layer = {place: place % most_columns for place in needs}
    routes = [
        [
            *((other, between) for between in range(layer[other], layer[place])),
            (place, layer[place]),
        ]
        for place, earlier in needs.items()
        for other in earlier
    ]
    grid = _Grid(_layers(layer, routes), most_columns, is_centred=bool(routes))
    boxes = [
        _box(place, step, grid.corner((place, layer[place]))) for place, step in enumerate(steps)
    ]
    return StepDiagram(*grid.size, boxes, [grid.arrow(route) for route in routes])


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


def _box(place: int, step: Step, corner: Point) -> Box:
    title = plain(step.title).replace("`", "")
    lines = textwrap.wrap(title, LETTERS_IN_A_LINE, max_lines=2, placeholder="…")
    return Box(place, plain(step.id)[:LETTERS_IN_A_LINE], lines, *corner)


class _Grid:
    """Places layers from left to right if they fit the page, and otherwise from top to bottom."""

    def __init__(self, layers: list[list[Slot]], most_columns: int, *, is_centred: bool) -> None:
        self._layers = layers
        self._is_centred = is_centred
        self._is_across = len(layers) <= most_columns
        self._length, self._breadth = self._orient(BOX_WIDTH, BOX_HEIGHT)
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
