"""The ways into an attic other than a room's ceiling: eaves, a porch's ceiling, and knee walls."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from typing import get_args

import numpy as np
from scipy import ndimage

from fireground.fire.case.model import (
    Box,
    Ceiling,
    Crack,
    Faces,
    Grid,
    Mask,
    cells_of,
    knee_wall_of,
)
from fireground.fire.case.site import centres, columns
from fireground.fire.case.voxels import as_box, boxes_of, nearest_box
from fireground.scenario.construction.finishes import Cladding
from fireground.scenario.house import OUTSIDE, SIDES, Bounds, House
from fireground.scenario.scenario import Scenario

SOFFIT_WARMING_S, SOFFIT_FAILS_AT_C = 40.0, 200.0
"""Vinyl sags out of its channels soon after flame reaches it."""
_EAVE_PIECE_M, _THROAT_M = 2.0, 0.15
"""Each so much of the eaves fails by itself, and leaves a gap so high between the rafters."""
_OVERHANG_M, _DEEPEST_EAVE_M, _LOW_ROOF_M = 0.4, 2.4, 0.7
_KNEE_WALL_HOLE_M = (1.2, 0.8)
_RAFTER_GAP_M = 0.025
"""The inch of air that builders leave between a sloping ceiling's insulation and the roof."""
_TOP = 5


def attic_cells(grid: Grid, house: House, shell: Mask) -> Mask:
    """The air that is shut in over the ceilings. `shell` has no vent cut in it yet."""
    z, over, rooms = centres(grid)[2], np.zeros_like(shell), np.zeros_like(shell)
    for name, room in house.rooms.items():
        within, ceiling = columns(grid, room.rect), house.ceiling_over(name)
        over |= within & (z > ceiling)
    for soffit in house.soffits.values():
        over |= columns(grid, soffit.rect) & (z > soffit.low[2])
    for name, room in house.rooms.items():
        rooms |= columns(grid, room.rect) & (room.low[2] < z) & (z < house.ceiling_over(name))
    pockets = ndimage.label(~shell)[0]
    shut_in = ~np.isin(pockets, [0, pockets[0, 0, -1]])
    return shut_in & over & ~rooms


def has_soffits(scenario: Scenario) -> bool:
    """Whether its eaves can fail: if the house says how it is clad, or has fuel outdoors."""
    walls = {part.material.partition("_") for part in scenario.house.parts if part.kind == "wall"}
    is_clad = any(kind in get_args(Cladding) and colour for kind, _, colour in walls)
    return is_clad or bool(scenario.outdoor_fuel())


def rafter_bays(grid: Grid, attic: Mask, shell: Mask) -> Iterator[Crack]:
    """From the top of each void behind a knee wall, to the attic under the ridge."""
    pockets = ndimage.label(attic)[0]
    under_roof = np.roll(shell, -1, axis=2)

    def strips(pocket: int, level: int) -> list[Box]:
        cells = np.zeros_like(attic)
        cells[..., level] = (pockets[..., level] == pocket) & under_roof[..., level]
        return sorted(boxes_of(cells), key=lambda box: -_length(box))

    spans = {n: span[2] for n, span in enumerate(ndimage.find_objects(pockets), start=1)}
    peak = max(spans, key=lambda pocket: spans[pocket].start)
    outlets = strips(peak, spans[peak].start)
    for pocket in (n for n in spans if outlets and spans[n].stop <= spans[peak].start):
        for top in strips(pocket, spans[pocket].stop - 1)[:1]:
            apart = np.abs(np.subtract(outlets, top)).sum(axis=1)
            ends = (Faces(box=top, side=_TOP), Faces(box=outlets[apart.argmin()], side=_TOP))
            yield Crack(ends=ends, area_m2=round(_RAFTER_GAP_M * _length(top) * grid.cell_m[0], 4))


def _length(box: Box) -> int:
    return max(box[1] - box[0], box[3] - box[2])


def soffits(grid: Grid, house: House) -> dict[str, Ceiling]:
    """Each porch's ceiling but for its rim, in pieces that fail one by one."""
    found = {}
    for name, soffit in sorted(house.soffits.items()):
        low, high = np.ceil(grid.index(soffit.low)), np.floor(grid.index(soffit.high))
        layer, top = int(grid.index(soffit.low)[2]), int(np.ceil(grid.index(soffit.high)[2]))
        if (high - low)[:2].min() < 3:
            continue
        counts = np.rint(soffit.size / _EAVE_PIECE_M).clip(1).astype(int)
        stops = (np.linspace(low[a] + 1, high[a] - 1, counts[a] + 1).astype(int) for a in (0, 1))
        pieces = product(*(pairwise(np.unique(each).tolist()) for each in stops))
        for number, ((i0, i1), (j0, j1)) in enumerate(pieces, start=1):
            node = ((i0 + i1) // 2, (j0 + j1) // 2, layer - 1)
            found[f"{name}_soffit_{number}"] = _soffit((i0, i1, j0, j1, layer, top), node)
    return found


def open_eaves(
    grid: Grid, house: House, shell: Mask, attic: Mask, layers: Mapping[str, int]
) -> dict[str, Ceiling]:
    """Changes `shell`, to make a way from under the eaves into the attic that heat can open.

    A real eave is far thinner than a cell, so each piece of it is a short duct over the top of the
    wall, with its mouth facing down.
    """
    found: dict[str, Ceiling] = {}
    walls_of_rooms = shell & ndimage.binary_dilation(_air_of_rooms(grid, house, shell) & ~attic)
    for name, room in sorted(house.rooms.items()):
        for side, (dx, dy) in SIDES.items():
            for spot in _eave_spots(house, name, room, dx, dy):
                duct = _duct(grid, attic, spot, (dx, dy), layers[name])
                # In an inside corner, the mouth would be cut through the other wall.
                if duct and not walls_of_rooms[cells_of(duct[1])].any():
                    box, mouth = duct
                    i0, i1, j0, j1, k0, k1 = box
                    casing = cells_of((max(0, i0 - 1), i1 + 1, max(0, j0 - 1), j1 + 1, k0, k1 + 1))
                    shell[casing] |= ~attic[casing]
                    shell[cells_of(mouth)] = False
                    i, j = ((mouth[n] + mouth[n + 1] + (d < 0)) // 2 for n, d in ((0, dx), (2, dy)))
                    found[f"eaves_{side[-1]}{len(found) + 1}"] = _soffit(box, (i, j, k0 - 1))
    return found


def knee_walls(grid: Grid, house: House, attic: Mask) -> dict[str, Ceiling]:
    """Where a crew would open each low wall of a half storey, or fire would come through it."""
    found = {}
    for name in sorted(house.under_roof):
        room = house.rooms[name]
        for side, outward in SIDES.items():
            across, sign = int(outward[1] != 0), int(sum(outward))
            at = room.centre
            at[across], at[2] = (room.high if sign > 0 else room.low)[across], room.high[2]
            lower = house.room_under(*(at + np.array([*outward, 0]) * 0.4).tolist())
            if not lower or lower in house.under_roof or house.floor_of(lower) >= at[2]:
                continue
            low = np.floor(grid.index(at)).astype(int)
            low[2] = np.ceil(grid.index(at)[2])
            step = np.eye(3, dtype=int)[across] * sign
            if depth := next((n for n in (1, 2, 3) if attic[tuple(low + n * step)]), None):
                wide, high = (max(1, round(m / grid.cell_m[0])) for m in _KNEE_WALL_HOLE_M)
                edges = np.column_stack([low, low + 1])
                ends = low[across] - sign, low[across] + (depth - 1) * sign
                edges[across], edges[2, 1] = (min(ends), max(ends) + 1), low[2] + high
                edges[1 - across] += (-(wide // 2), (wide - 1) // 2)
                i, j, k = (low + depth * step + (step < 0) + (0, 0, 1)).tolist()
                found[knee_wall_of(name, side)] = Ceiling(box=as_box(edges.ravel()), node=(i, j, k))
    return found


def _air_of_rooms(grid: Grid, house: House, shell: Mask) -> Mask:
    """A sloping roof may cut through the box round a room, so only what is covered counts."""
    within = np.zeros(grid.cells, dtype=bool)
    for name, room in house.rooms.items():
        low, high = (
            (*room.low[:2], house.floor_of(name)),
            (*room.high[:2], house.ceiling_over(name)),
        )
        within[cells_of(nearest_box(grid, low, high))] = True
    return within & ~shell & np.logical_or.accumulate(shell[..., ::-1], axis=2)[..., ::-1]


def _soffit(box: Box, node: tuple[int, int, int]) -> Ceiling:
    return Ceiling(box=box, node=node, endures=(SOFFIT_WARMING_S, SOFFIT_FAILS_AT_C))


def _eave_spots(
    house: House, name: str, room: Bounds, dx: float, dy: float
) -> Iterator[np.ndarray]:
    """On the outer face of one wall of a room, wherever the roof comes down to it."""
    across, ceiling = int(dy != 0), house.ceiling_over(name)
    pieces = max(1, round(room.size[1 - across] / _EAVE_PIECE_M))
    for along in np.linspace(room.low[1 - across], room.high[1 - across], 2 * pieces + 1)[1::2]:
        spot = np.array([along, along, ceiling])
        spot[across] = (room.high if dx + dy > 0 else room.low)[across] + 0.1 * (dx + dy)
        x, y, z = (spot + np.array([0.2 * dx, 0.2 * dy, -0.5])).tolist()
        is_open = house.space_at(x, y, z) == OUTSIDE
        porches = (soffit for soffit in house.soffits.values() if soffit.low[2] > z)
        is_open &= not any(soffit.covers(x, y) for soffit in porches)
        if is_open and house.roof_over(*spot[:2]) < ceiling + _LOW_ROOF_M:
            yield spot


def _duct(
    grid: Grid, attic: Mask, spot: np.ndarray, outward: tuple[float, float], layer: int
) -> tuple[Box, Box] | None:
    """The duct, and the cells under its mouth. None if the attic is not within reach."""
    cell, across, sign = grid.cell_m[0], int(outward[1] != 0), int(sum(outward))
    index, level = grid.index(spot), layer + 1
    wall = int(np.ceil(index[across]) - 1 if sign > 0 else np.floor(index[across]))
    wide = max(1, round(_EAVE_PIECE_M * _THROAT_M / cell**2))
    wide = min(wide, max(1, int(_EAVE_PIECE_M / cell) - 2))
    first = round(index[1 - across] - wide / 2)
    rows = np.moveaxis(attic[:, :, level], across, 0)[:, first : first + wide]
    inward = (wall - sign * n for n in range(1, round(_DEEPEST_EAVE_M / cell)))
    inner = next((n for n in inward if 0 <= n < len(rows) and rows[n].all()), None)
    outer = wall + sign * max(1, round(_OVERHANG_M / cell))
    if inner is None or not 0 <= outer < len(rows):
        return None

    def box(near: int, far: int, low: int, high: int) -> Box:
        through, along = (min(near, far), max(near, far) + 1), (first, first + wide)
        return as_box((*along, *through, low, high) if across else (*through, *along, low, high))

    return box(inner + sign, outer, level, level + 1), box(wall + sign, outer, layer - 1, level)
