"""Points of view, and the named ones."""

import math
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np

from fireground.fire.case.model import interior_stream
from fireground.review.record.setting import Setting
from fireground.scenario.house import SIDES, Bounds, House
from fireground.scenario.shapes import Floats, Point, Point3

EYE_M = 1.7
HALF_WIDTH = math.tan(math.radians(78 / 2))
_WIDEST, _PICTURE_SHAPE = 1.5, 16 / 9
_NARROWEST_GAP_M, _OFF_FENCE_M = 5.0, 2.5
_OVER_EAVES_M = 1.2
"""Smoke at the eaves is part of what a side shows."""


@dataclass(frozen=True)
class Viewpoint:
    """Where an eye is, and which way it looks."""

    eye: Point3
    heading: float
    """Degrees anticlockwise from +Y."""
    pitch: float
    half_width: float = HALF_WIDTH
    """Of what it takes in, a metre ahead."""

    @classmethod
    def looking(cls, eye: Floats | Point3, at: Floats | Point3) -> Self:
        x, y, z = map(float, eye)
        dx, dy, dz = np.subtract(at, eye)
        return cls(
            (x, y, z),
            math.degrees(math.atan2(-dx, dy)),
            math.degrees(math.atan2(dz, math.hypot(dx, dy))),
        )

    @property
    def forward(self) -> Floats:
        heading, pitch = math.radians(self.heading), math.radians(self.pitch)
        level = math.cos(pitch)
        return np.array([-math.sin(heading) * level, math.cos(heading) * level, math.sin(pitch)])


def named_cameras(setting: Setting, house: House) -> dict[str, Viewpoint]:
    walls = house.footprint
    x, y, _ = walls.centre
    cameras = {}
    for side, (dx, dy) in SIDES.items():
        breadth, depth = walls.size[:2] if dy else walls.size[1::-1]
        # As far back as shows the whole side, but on the house's side of the apparatus.
        back = depth / 2 + max(9.0, 0.77 * breadth)
        gap = gap_m(setting, walls, (dx, dy))
        back = min(back, depth / 2 + max(gap - 0.6, gap / 2))
        # A side too close to the next house to stand back from is seen from its front corner.
        aside = breadth / 2 + 6 if gap < _NARROWEST_GAP_M else 0
        south = y + dy * back - aside * abs(dx)
        spot = (x + dx * back - aside * abs(dy), max(south, max(setting.yard.street_y_m) + 0.5))
        feet = house.on_ground(*_off_fences(house, spot))
        height = max(3.0, house.ceiling_m / 2) + feet[2] / 2
        view = Viewpoint.looking(np.add(feet, (0, 0, EYE_M)), (x, y, height))
        cameras[side] = taking_in(house, view)
    size = max(walls.size)
    cameras["overhead"] = Viewpoint.looking(
        (x - 0.3 * size, y - 2.0 * size, 1.35 * size), (x, y - 0.3 * size, 1)
    )
    # A candidate's view is not told where the fire began, and may not go inside.
    if setting.case.seat:
        cameras["inside"] = _facing_the_seat(setting, house)
    cameras["plan"] = Viewpoint.looking((x, y - 0.45 * size, house.ceiling_m + size), (x, y, 0))
    return cameras


def _off_fences(house: House, spot: Point) -> Point:
    """A fence that runs at the eye hides half of the side, so the eye moves to one side of it."""
    at = list(spot)
    for fence in house.fences.values():
        along = int(fence.size[1] > fence.size[0])
        line = float(fence.centre[1 - along])
        is_beside = fence.low[along] - 1 < at[along] < fence.high[along] + 1
        if is_beside and abs(at[1 - along] - line) < _OFF_FENCE_M:
            at[1 - along] = line - _OFF_FENCE_M
    return at[0], at[1]


def taking_in(house: House, view: Viewpoint) -> Viewpoint:
    """With no room to stand back from a tall or long side, the eye is raised and takes in more."""
    walls = house.footprint
    tops = np.concatenate([part.triangles for part in house.parts if part.kind == "wall"])
    feet = [
        house.on_ground(x, y) for x, y in product(*np.column_stack([walls.low, walls.high])[:2])
    ]
    skyline = np.add(tops.reshape(-1, 3), (0, 0, _OVER_EAVES_M))
    offsets = np.concatenate([skyline, feet]) - view.eye

    def needed(view: Viewpoint) -> float:
        right = replace(view, heading=view.heading - 90, pitch=0).forward
        ahead = np.maximum(offsets @ view.forward, 0.1)
        sideways = np.abs(offsets @ np.transpose([right, np.cross(right, view.forward)]))
        return float((sideways * (1, _PICTURE_SHAPE) / ahead[:, None]).max())

    if needed(view) <= view.half_width:
        return view
    best = min((replace(view, pitch=view.pitch + up) for up in range(-10, 25)), key=needed)
    return replace(best, half_width=float(np.clip(1.04 * needed(best), HALF_WIDTH, _WIDEST)))


def _facing_the_seat(setting: Setting, house: House) -> Viewpoint:
    seat = house.furniture[setting.case.seat]
    stream = setting.case.streams.get(interior_stream(seat.room))
    door_x, door_y, _ = stream.nozzle_m if stream else house.rooms[seat.room].centre
    floor = house.floor_of(seat.room)
    # At a crawl, and far enough in to be clear of the door as it swings.
    door, fire = np.array([door_x, door_y, floor + 0.55]), seat.bounds.middle_at(floor + 1.0)
    return Viewpoint.looking(door + 1.1 * Viewpoint.looking(door, fire).forward, fire)


def gap_m(setting: Setting, walls: Bounds, outward: Point) -> float:
    """From the middle of a side to the neighbour that it faces."""
    axis, gaps = int(outward[1] != 0), [math.inf]
    for lot in setting.neighbours.values():
        through, along = (lot.x_m, lot.y_m)[:: -1 if axis else 1]
        gap = through[0] - walls.high[axis] if sum(outward) > 0 else walls.low[axis] - through[1]
        if gap > 0 and along[0] - 1 < walls.centre[1 - axis] < along[1] + 1:
            gaps.append(gap)
    return min(gaps)
