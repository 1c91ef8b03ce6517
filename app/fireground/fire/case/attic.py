"""The attic: the ceilings that keep fire out of it, and the timber that burns when they fall."""

import math
from collections.abc import Mapping
from itertools import product

import numpy as np

from fireground.fire.case.materials import BURNING, ROOF_KG_M2, ROOF_KW_M2, heat_release_curve
from fireground.fire.case.model import (
    ROOF_TIMBER,
    WING_TIMBER,
    Box,
    Burner,
    Case,
    Ceiling,
    Closure,
    Grid,
    Mask,
    Stream,
    attic_stream,
    beside,
    ceiling_of,
    cells_of,
    exterior_stream,
    interior_stream,
    knee_wall_of,
    knee_wall_stream,
)
from fireground.fire.case.streams import MASTER_L_PER_MIN, at_flow, heavier_flows
from fireground.fire.case.voxels import as_box, boxes_of
from fireground.scenario.house import SIDES, House
from fireground.scenario.plan import JOISTS_M
from fireground.scenario.shapes import Floats, around, middle
from fireground.scenario.spec import FuelSpec

_RAFTERS = (ROOF_TIMBER, WING_TIMBER)
_ROOF = "roof"
_UNDERSIDE = 4
_GROWTH_S = 120
_SWEEPS = 12


def plan_ceilings(
    grid: Grid, house: House, shell: Mask, attic: Mask, sky: Mask, layers: Mapping[str, int]
) -> dict[str, Ceiling]:
    """What falls is the middle of each, a cell short of the walls all round."""
    ceilings = {}
    for name, room in sorted(house.rooms.items()):
        (i0, j0, _), (i1, j1, _) = np.ceil(grid.index(room.low)) + 1, grid.index(room.high) - 1
        i, j, _ = grid.index(_clear_of_stairs(house, name)).astype(int).tolist()
        layer, under_floor, z = layers[name], name not in house.under_roof, house.ceiling_over(name)
        floor = min((floor for floor in house.floors if z <= floor < z + 1), default=z + JOISTS_M)
        top = math.ceil(grid.index((0, 0, floor))[2]) if under_floor else layer + 1
        if not under_floor and shell[i, j, top] and attic[i, j, top + 1 : top + 2].any():
            # The board lies across two layers of cells.
            top += 1
        box, node = as_box((i0, i1, j0, j1, layer, top)), (i, j, layer - 1)
        if not under_floor:
            box = _under_attic(box, attic, sky)
        # On a coarse grid a low roof leaves air over only a part of the ceiling.
        if min(i1 - i0, j1 - j0) >= 1 and (under_floor or not shell[*cells_of(box)[:2], top].all()):
            ceilings[ceiling_of(name)] = Ceiling(box=box, node=node, under_floor=under_floor)
    return ceilings


def _clear_of_stairs(house: House, name: str) -> Floats:
    """The middle of a room or, if a stair goes up there, of the widest floor beside that."""
    room = house.rooms[name]
    stairs = (way for way in house.openings.values() if way.traits.joins_floors)
    rising = [way.bounds for way in stairs if way.bounds.high[2] > room.high[2] + 0.05]
    taken = [stair for stair in rising if stair.low[2] < house.ceiling_over(name)]
    beside_them = around(room.rect, (stair.rect for stair in taken))
    if not (beside_them and any(stair.covers(*room.centre[:2]) for stair in taken)):
        return room.centre
    widest = max(beside_them, key=lambda rect: min(rect[1] - rect[0], rect[3] - rect[2]))
    return np.array([*middle(widest), room.centre[2]])


def _under_attic(box: Box, attic: Mask, sky: Mask) -> Box:
    """In a half storey, only the level part of a ceiling has attic over it, and not the sky."""
    over = (*cells_of(box)[:2], box[5])
    if not (attic[over].any() and sky[over].any()):
        return box
    i0, i1, j0, j1, _, _ = max(
        boxes_of(attic[over][..., None]), key=lambda b: (b[1] - b[0]) * (b[3] - b[2])
    )
    return as_box((box[0] + i0, box[0] + i1, box[2] + j0, box[2] + j1, *box[4:]))


def all_streams(case: Case) -> dict[str, Stream]:
    """The case's own, and those that only the built-in solver can flow.

    Those go into the attic and the voids, down through the roof, and from heavier nozzles.
    """
    streams = dict(case.streams)
    for name, stream in case.streams.items():
        room = name.partition(".")[2]
        ceiling = case.ceilings.get(ceiling_of(room))
        if name == interior_stream(room) and ceiling and not ceiling.under_floor:
            nozzle = case.grid.position(np.add(ceiling.node, (0.5, 0.5, 1.9)))
            turns = np.linspace(0, 2 * np.pi, _SWEEPS, endpoint=False)
            aims = nozzle + [(3 * np.cos(turn), 3 * np.sin(turn), 0.5) for turn in turns]
            streams[attic_stream(room)] = _among_rafters(nozzle, aims, stream)
        for side in SIDES if name == interior_stream(room) else ():
            if wall := case.ceilings.get(knee_wall_of(room, side)):
                streams[knee_wall_stream(room, side)] = _along_void(case.grid, wall, side, stream)
    if roof := case.closures.get(_ROOF):
        streams[exterior_stream(_ROOF)] = _through_roof(case.grid, roof)
    heavier = {
        at_flow(name, flow): stream.model_copy(update={"l_per_min": max(flow, stream.l_per_min)})
        for name, stream in streams.items()
        for flow in heavier_flows(name)
    }
    return streams | heavier


def _along_void(grid: Grid, wall: Ceiling, side: str, line: Stream) -> Stream:
    """From the hole in a knee wall, both ways along the void, at its rafters and its floor."""
    (dx, dy), at = SIDES[side], np.reshape(wall.box, (3, 2)).mean(axis=1)
    across = int(dy != 0)
    at[across] = wall.box[2 * across + (dx + dy > 0)] + (dx + dy) / 2
    at[2] = wall.box[5] - 0.5
    nozzle, sweep = grid.position(at), product((-4, -1.5, 0, 1.5, 4), (0.5, -0.4))
    aims = nozzle + [(dx / 3 + m * dy, dy / 3 + m * dx, up) for m, up in sweep]
    return _among_rafters(nozzle, aims, line)


def _among_rafters(nozzle: Floats, aims: Floats, line: Stream) -> Stream:
    return Stream(
        nozzle_m=nozzle.tolist(), aims_m=aims.tolist(), l_per_min=line.l_per_min, seeks=_RAFTERS
    )


def _through_roof(grid: Grid, roof: Closure) -> Stream:
    """From over the hole, down into the attic and the room under it."""
    boxes = np.array([block.box for block in roof.blocks])
    low, high = boxes[:, 0::2].min(axis=0), boxes[:, 1::2].max(axis=0)
    over = (*((low + high) / 2)[:2], min(high[2] + 0.5, grid.cells[2] - 0.5))
    nozzle, turns = grid.position(over), np.linspace(0, 2 * np.pi, 4, endpoint=False)
    aims = nozzle + [(np.cos(turn), np.sin(turn), -2) for turn in turns]
    return Stream(nozzle_m=nozzle.tolist(), aims_m=aims.tolist(), l_per_min=MASTER_L_PER_MIN[0])


def plan_timber(grid: Grid, shell: Mask, layer: int) -> dict[str, Burner]:
    """The roof's deck and trusses burn as its underside."""
    deck = np.zeros_like(shell)
    deck[:, :, layer + 2 :] = shell[:, :, layer + 2 :] & ~shell[:, :, layer + 1 : -1]
    deck &= shell[:, :, layer, None]
    if not (area := int(deck.sum()) * grid.cell_m[0] * grid.cell_m[1]):
        return {}
    timber = FuelSpec(material="wood", peak_kw=ROOF_KW_M2, growth_s=_GROWTH_S, mass_kg=ROOF_KG_M2)
    burner = Burner(
        faces=tuple(beside(box, _UNDERSIDE) for box in boxes_of(deck)),
        curve_s_kw=tuple((t, round(kw * area, 1)) for t, kw in heat_release_curve(timber)),
        ignites_at_c=BURNING["wood"].ignites_at_c,
    )
    return {ROOF_TIMBER: burner}
