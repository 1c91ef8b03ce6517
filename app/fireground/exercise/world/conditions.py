"""What the fire's current frame means at a point, and for a room."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fireground.fire.case.model import Case, knee_wall_of
from fireground.fire.playback.outflow import Outflow
from fireground.fire.storage.frames import FLAME_KW_M3, FRESH_OXYGEN, Frame, visibility_m
from fireground.fire.storage.scales import CARBON_MONOXIDE, Values
from fireground.scenario.house import SIDES, House
from fireground.scenario.shapes import Point3

HEAD_M, CRAWLING_M, LYING_M = 1.5, 0.6, 0.2
"""The height of a face."""
KELVIN = 273.15
_VOID_M = 2.0
"""How far behind a knee wall, and how far up, its void is looked into."""
_GLOW_SHARE = 0.25
"""The layer overhead fills half of what a body sees, and smoke between hides half of that."""


@dataclass(frozen=True)
class Air:
    """A room's air at head height."""

    temperature_c: float
    oxygen_pct: float
    visibility_m: float


class Gas(NamedTuple):
    """The gas at one point."""

    temperature_c: float
    oxygen: float
    vapour: float
    soot: float
    co_ppm: float | None = None
    """None where the frame has no such field, as FDS's have not."""

    @property
    def visibility_m(self) -> float:
        return visibility_m(self.soot)


def felt_c(gas_c: float, overhead_c: float) -> float:
    """The one temperature that heats a body as this gas and the layer's glow do together."""
    gas, layer = (gas_c + KELVIN) ** 4, (max(gas_c, overhead_c) + KELVIN) ** 4
    return float((gas + _GLOW_SHARE * (layer - gas)) ** 0.25 - KELVIN)


class Conditions:
    """The frame now playing, as it can be asked about by point and by room."""

    def __init__(self, case: Case, house: House, frame: Frame) -> None:
        self._grid = grid = case.grid
        self._fresh = Gas(case.ambient_c, FRESH_OXYGEN, 0.01, 0.0)
        self._house = house
        self._spans, self._open_air = {}, {}
        gas = np.pad(~case.solid(), ((1, 1), (1, 1), (0, 0)))
        open_air = gas[1:, 1:] | gas[:-1, 1:] | gas[1:, :-1] | gas[:-1, :-1]
        for name, room in house.rooms.items():
            low, high = np.floor(grid.index(room.low)) + 1, np.ceil(grid.index(room.high))
            self._spans[name] = span = np.s_[int(low[0]) : int(high[0]), int(low[1]) : int(high[1])]
            self._open_air[name] = open_air[span]
        self._voids = {
            name: {
                side: self._void(name, side)
                for side in SIDES
                if knee_wall_of(name, side) in case.ceilings
            }
            for name in house.rooms
        }
        self.outflows: dict[str, Outflow] = {}
        """The smoke that is leaving the house, by where it leaves."""
        self.show(frame)

    def show(self, frame: Frame) -> None:
        self.frame = frame
        order = list(frame.scales)
        names = [*_GAS_FIELDS, CARBON_MONOXIDE] if CARBON_MONOXIDE in order else _GAS_FIELDS
        self._fields = [(order.index(name), frame.scales[name]) for name in names]
        self._layers: dict[tuple[str, str, float], Values] = {}

    def at(self, point: Point3, above_m: float) -> Gas:
        """At the nearest node."""
        (x0, y0, z0), (dx, dy, dz) = self._grid.origin_m, self._grid.cell_m
        (x, y, z), (nx, ny, nz) = point, self._grid.cells
        i, j, k = round((x - x0) / dx), round((y - y0) / dy), round((z + above_m - z0) / dz)
        if not (0 <= i <= nx and 0 <= j <= ny and k <= nz):
            return self._fresh
        codes = self.frame.planes[:, i, j, max(k, 0)].tolist()
        return Gas(*(scale[min(codes[n], len(scale) - 1)] for n, scale in self._fields))

    def layer(self, room: str, field: str, above_m: float) -> Values:
        """A room's nodes at this height, between the two layers of nodes round it."""
        if (key := (room, field, above_m)) not in self._layers:
            height = self._house.floor_of(room) + above_m
            k, share = divmod(float(self._grid.index((0, 0, height))[2]), 1)
            pair = self.frame.field(field, (*self._spans[room], slice(int(k), int(k) + 2)))
            blend = pair[..., 0] + np.float32(share) * (pair[..., 1] - pair[..., 0])
            # A closet full of furniture has no node in the open.
            free = self._open_air[room][..., int(k)]
            self._layers[key] = blend[free] if free.any() else np.append(blend, pair[:0])
        return self._layers[key]

    def mean(self, room: str, field: str, above_m: float = HEAD_M) -> float:
        values = self.layer(room, field, above_m)
        return float(values.sum(dtype=float)) / max(1, len(values))

    def room(self, name: str) -> Air:
        """Means at head height."""
        heat, oxygen, soot = (self.mean(name, f) for f in ("temperature", "oxygen", "soot"))
        return Air(round(heat, 1), round(100 * oxygen, 2), round(visibility_m(soot), 2))

    def felt_in(self, room: str) -> float:
        return felt_c(self.mean(room, "temperature", CRAWLING_M), self.mean(room, "temperature"))

    def flame_in(self, room: str) -> bool:
        low, high = self._house.floor_of(room), self._house.ceiling_over(room)
        return self._most("hrrpuv", room, low, high) > FLAME_KW_M3

    def attic_c(self, room: str) -> float:
        """The hottest gas over a room or behind its knee walls, but for the odd flicker."""
        first = round(self._grid.index((0, 0, self._house.ceiling_over(room)))[2]) + 1
        ridge = int(self._grid.index(self._house.bounds.high)[2])
        overhead_c = self._hottest_c((*self._spans[room], slice(first, ridge + 1)))
        return max([overhead_c, *self.voids_c(room).values()])

    def voids_c(self, room: str) -> dict[str, float]:
        """The same behind each of its knee walls, by side."""
        return {side: self._hottest_c(nodes) for side, nodes in self._voids[room].items()}

    def _void(self, room: str, side: str) -> tuple[slice, ...]:
        bounds, outward = self._house.rooms[room], SIDES[side]
        across, sign = int(outward[1] != 0), sum(outward)
        ends = np.array([bounds.low, bounds.high])
        wall = ends[int(sign > 0), across]
        ends[:, across] = sorted((wall + sign * self._grid.cell_m[0], wall + sign * _VOID_M))
        ends[:, 2] = bounds.high[2] + self._grid.cell_m[2], bounds.high[2] + _VOID_M
        first, last = np.rint(self._grid.index(ends)).clip(0).astype(int)
        return tuple(map(slice, first, last + 1))

    def _hottest_c(self, nodes: tuple[slice, ...]) -> float:
        heat = self.frame.field("temperature", nodes)
        columns = np.sort(heat.max(axis=2, initial=0), axis=None)
        return float(columns[int(0.9 * len(columns))]) if len(columns) else 0.0

    def _most(self, field: str, room: str, low_m: float, high_m: float) -> float:
        low, high = self._grid.index([(0, 0, low_m), (0, 0, high_m)])[:, 2].tolist()
        # On coarse cells a floor lies between two nodes, and the lower is in the room beneath.
        nodes = (*self._spans[room], slice(math.ceil(round(low, 3)), int(high) + 1))
        return float(self.frame.field(field, nodes).max(initial=0))


_GAS_FIELDS = ("temperature", "oxygen", "vapour", "soot")
