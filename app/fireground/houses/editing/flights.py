"""Where a stair can stand between two levels."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from fireground.houses.checks.clearance import Floor, clipped, landing
from fireground.houses.editing.partitions import CELL_M, reachable
from fireground.scenario.plan import Plan, PlanStair
from fireground.scenario.shapes import Point, Rect, encloses, grown, middle, overlap

Flight = tuple[Point, str]
"""Its middle, and the side that it rises toward."""
HALF_LEVEL_M = 2.0
"""A level that is less than this above another can lie only beside it."""
_Choice = tuple[PlanStair, Floor, Floor]
_LENGTHS_M, _WIDTH_M = (3.0, 2.4, 1.8), 0.8
_HALF_FLIGHT_M = (1.7, 1.2)
_TRIES = 3000


def is_half_flight(plan: Plan, storey: int) -> bool:
    return plan.floor_m(storey + 1) - plan.floor_m(storey) < HALF_LEVEL_M


def place_flight(
    plan: Plan, storey: int, wanted: Flight | None = None, another: bool = False
) -> PlanStair | None:
    """A stair up from that storey, as near as it can be to the one wanted.

    With none to go by, it is put in line with another stair, or against a wall near the way in.
    `another` is one that must lead to rooms which cannot yet be reached.
    """
    floors, entered = {name: Floor(plan, name) for name in plan.rooms}, reachable(plan)
    order = [floors[name] for name in dict.fromkeys([*entered, *floors])]
    reached = order[: len(entered)]
    below, above = ([f for f in order if f.storey == n] for n in (storey, storey + 1))
    in_line = {
        (s.rect, s.rises_toward): s for s in plan.stairs.values() if abs(s.storey - storey) == 1
    }

    def awkwardness(choice: _Choice) -> float:
        stair, lower, upper = choice
        short = max(0, _LENGTHS_M[0] - abs(stair.run[1] - stair.run[0]))
        cut_off = 0 if lower in reached or upper in reached else 20
        if wanted:
            turned = stair.rises_toward != wanted[1]
            return math.dist(middle(stair.rect), wanted[0]) + 0.7 * turned + short + cut_off
        if (stair.rect, stair.rises_toward) in in_line:
            return -1
        along = 2 if stair.rises_toward in "bd" else 0
        lived_in = upper if storey < 1 else lower
        adrift = np.abs(np.subtract(stair.rect, lived_in.inside))[along : along + 2].min()
        hides = sum(overlap(stair.rect, pane) for pane in (*lower.windows, *upper.windows))
        dead_end = (len(lower.ways) < 2) + (len(upper.ways) < 2)
        if np.diff(lower.inside)[::2].min() < _WIDTH_M + 1:
            dead_end += 2
        far = below.index(lower) / 2 + cut_off
        return float(3 * (short + adrift + dead_end) + 2 * hides + far)

    pairs = [
        p for p in product(below, above) if not another or (p[0] in reached) != (p[1] in reached)
    ]
    choices: list[_Choice] = []
    for lower, upper in pairs:
        if is_half_flight(plan, storey):
            choices += _half_flights(lower, upper)
        elif overlap(lower.inside, upper.inside):
            choices += _flights(lower, upper)
            choices += (
                (other.model_copy(update={"storey": storey}), lower, upper)
                for other in in_line.values()
                if encloses(clipped(lower.inside, upper.inside), other.rect)
            )
    for stair, lower, upper in sorted(choices, key=awkwardness)[:_TRIES]:
        stacked = (stair.rect, stair.rises_toward) in in_line
        if _fits(stair, lower, stacked) and _fits(stair, upper, stacked):
            return stair
    return None


def place_turning(plan: Plan, wanted: PlanStair) -> PlanStair | None:
    """A stair with a landing, moved or trimmed by a cell or two so that it fits on both floors."""
    below, above = (
        [Floor(plan, name) for name in plan.on(wanted.storey + up).rooms] for up in (0, 1)
    )
    others = {s.rect for s in plan.stairs.values() if abs(s.storey - wanted.storey) == 1}
    on_cells = np.round(np.divide(wanted.rect, CELL_M)) * CELL_M
    nudges = sorted(product((0, -1, 1, -2, 2), repeat=2), key=lambda step: math.hypot(*step))
    rects = [rect for rect in others if overlap(rect, wanted.rect)]
    rects += [tuple((on_cells + CELL_M * np.repeat(step, 2)).tolist()) for step in nudges]
    for rect, lower, upper in product(rects, below, above):
        x0, x1, y0, y1 = (round(n, 2) for n in clipped(clipped(rect, lower.inside), upper.inside))
        if np.all(np.diff((x0, x1, y0, y1))[::2] > np.diff(wanted.rect)[::2] - 2.5 * CELL_M):
            stair = wanted.model_copy(update={"x_m": (x0, x1), "y_m": (y0, y1)})
            if all(_fits(stair, floor, stair.rect in others) for floor in (lower, upper)):
                return stair
    return None


def _fits(stair: PlanStair, floor: Floor, in_line: bool) -> bool:
    way = landing(stair, floor.storey)
    if overlap(stair.rect, floor.inside):
        rect = clipped(stair.rect, floor.inside)
        whole = encloses(grown(floor.inside, CELL_M / 2), stair.rect)
        if not (in_line and stair.rect in floor.taken):
            return whole and floor.fits(rect, way) and not any(overlap(way, t) for t in floor.taken)
    return encloses(grown(floor.inside, CELL_M / 2), way) and not any(
        overlap(way, t) for t in floor.taken
    )


def _flights(lower: Floor, upper: Floor) -> Iterator[_Choice]:
    for length, side in product(_LENGTHS_M, "abcd"):
        for rect in lower.places(*(_WIDTH_M, length)[:: 1 if side in "ac" else -1]):
            if encloses(upper.inside, rect):
                yield _stair(rect, side, lower.storey), lower, upper


def _half_flights(lower: Floor, upper: Floor) -> Iterator[_Choice]:
    """Each starts at the wall between the two rooms, and lies in the upper one."""
    low, high = (grown(floor.inside, CELL_M / 2) for floor in (lower, upper))
    length, width = _HALF_FLIGHT_M
    for edge, side in enumerate("bdac"):
        if abs(low[edge] - high[edge ^ 1]) < 0.01:
            run = sorted((low[edge], low[edge] + (length if edge % 2 else -length)))
            other = 0 if edge > 1 else 2
            first, last = clipped(lower.inside, upper.inside)[other : other + 2]
            for start in np.arange(first, last - width + 0.01, CELL_M).tolist():
                a, b, c, d = (round(n, 2) for n in (*run, start, start + width))
                yield (
                    _stair((a, b, c, d) if other else (c, d, a, b), side, lower.storey),
                    lower,
                    upper,
                )


def _stair(rect: Rect, side: str, storey: int) -> PlanStair:
    keys = {"x_m": rect[:2], "y_m": rect[2:], "rises_toward": side, "storey": storey}
    return PlanStair.model_validate(keys)
