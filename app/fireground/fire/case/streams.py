"""Where water can flow from: just inside each room, and just outside each door and window."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from fireground.fire.case.model import (
    JOISTS,
    ROOF_TIMBER,
    SIDING,
    WING_TIMBER,
    Stream,
    attic_stream,
    exterior_stream,
    interior_stream,
    knee_wall_stream,
    stair_stream,
)
from fireground.scenario.house import ATTIC, OUTSIDE, SIDES, Bounds, Furniture, House, Opening
from fireground.scenario.scenario import Scenario
from fireground.scenario.shapes import Floats, Point, Point3, grown, overlap

INSIDE_DOOR_M = 0.8
KNEELING_NOZZLE_M = 1.05
# The crew stands well back; the stream only has to enter the fire's grid short of the wall.
OUTSIDE_WALL_M = 0.55
_OFF_FUEL_M, _SWEEPS_APART_M, _OVER_FURNITURE_M = 0.9, 0.9, 0.2
_LARGE_ITEM_M2, _HALF_FLIGHT_M = 6, 2.0
LARGE_LINE_L_PER_MIN = 946
"""A 2½-inch line's 250 gallons a minute."""
MASTER_L_PER_MIN = (1893, 3785)
"""500 gallons a minute, as from a deck gun, and an aerial's 1,000."""


def plan_streams(
    scenario: Scenario, ceilings_m: Mapping[str, float], sills_m: Mapping[str, float]
) -> dict[str, Stream]:
    """The heights of ceilings and sills are those on the grid."""
    house = scenario.house
    fuel = {name: house.furniture[name] for name in sorted(scenario.spec.fuel)}
    aimed: dict[str, tuple[Point3, list[Point3]]] = {}
    seeks: dict[str, tuple[str, ...]] = {}
    for room, way in house.ways_in().items():
        # Inside, the nozzle sweeps the ceiling and then each thing that can burn.
        aims = [house.rooms[room].middle_at(ceilings_m[room])]
        within = {name: item for name, item in fuel.items() if item.place == room}
        aims += [at for item in within.values() for at in _over(item, item.top_m)]
        spot, height = way.toward(room, INSIDE_DOOR_M), house.floor_of(room) + KNEELING_NOZZLE_M
        if within and _is_behind_its_stair(house, room, way):
            spot = _clear_middle(house, room, height) or spot
        # A kneeling crew's sweep cannot fall on all of a car, or of a shelf over their heads.
        seeks[interior_stream(room)] = tuple(n for n, item in within.items() if item.top_m > height)
        if room in house.bare_joists:
            aims += _across_ceiling(house.rooms[room], ceilings_m[room])
            # From the door, drops would fall short of the far joists, so the crew works inward.
            spot = _clear_middle(house, room, height) or spot
            seeks[interior_stream(room)] += (JOISTS,)
        aimed[interior_stream(room)] = ((*spot, height), aims)
    for way in house.openings.values():
        if way.exterior and way.traits.closes_wall:
            # From outside it is bounced off the ceiling, to rain on whatever is in line.
            ceiling_m, sill_m = ceilings_m[way.room], max(way.bounds.low[2], way.floor_m + 1)
            if not house.stands_on_a_slab:
                # A low window's hole may have been rounded up, over the nozzle.
                sill_m = max(sill_m, sills_m[way.id])
            nozzle = (*way.toward(OUTSIDE, OUTSIDE_WALL_M), sill_m + 0.05)
            behind = (item for item in fuel.values() if item.place == way.room)
            above = [at for item in behind for at in _over(item, ceiling_m)]
            aims = [(*way.toward(way.room, 1.5), ceiling_m)]
            aims += [aim for aim in above if _passes_through(way, nozzle, aim)]
            aimed[exterior_stream(way.id)] = (nozzle, aims)
    for stair in (way for way in house.openings.values() if way.traits.joins_floors):
        foot, head = sorted(stair.spaces, key=house.floor_of)
        if house.storey_of(foot) < 1 and stair.bounds.size[2] > _HALF_FLIGHT_M:
            # From a whole flight up, water reaches only the treads and the floor at their foot.
            nozzle = (*stair.toward(head, 0), house.floor_of(head) + KNEELING_NOZZLE_M)
            aims = [(*stair.toward(foot, out_m), house.floor_of(foot)) for out_m in (0, 0.8)]
            aimed[stair_stream(foot)] = (nozzle, aims)
    for place, items in scenario.outdoor_fuel().items():
        aimed[exterior_stream(place)] = _onto(house, items)
        seeks[exterior_stream(place)] = (SIDING, ROOF_TIMBER, WING_TIMBER)
    flow = scenario.spec.fire.stream_l_per_min
    return {
        name: Stream(
            nozzle_m=_tidy(nozzle),
            aims_m=tuple(map(_tidy, aims)),
            l_per_min=flow,
            seeks=seeks.get(name, ()),
        )
        for name, (nozzle, aims) in sorted(aimed.items())
    }


def _over(item: Furniture, z: float) -> list[Point3]:
    """Its middle and, if it is as large as a car, its two ends."""
    size, middle = item.bounds.size, item.bounds.middle_at(z)
    if size[0] * size[1] < _LARGE_ITEM_M2:
        return [middle]
    third = np.eye(3)[size[:2].argmax()] * size / 3
    return [middle, _tidy(middle - third), _tidy(middle + third)]


def _is_behind_its_stair(house: House, room: str, way: Opening) -> bool:
    """Whether a crew comes down facing away from the room, with the flight in its stream's way."""
    if not way.traits.joins_floors or room != min(way.spaces, key=house.floor_of):
        return False
    foot, head = np.array([way.toward(name, 0) for name in sorted(way.spaces, key=house.floor_of)])
    return bool((house.rooms[room].centre[:2] - foot) @ (head - foot) > 0)


def _clear_middle(house: House, room: str, z: float) -> Point | None:
    """None if a stair or tall furniture stands there."""
    x, y, _ = house.rooms[room].middle_at(z)
    stairs = (way.bounds for way in house.openings.values() if way.traits.joins_floors)
    things = (*stairs, *(item.bounds for item in house.furniture.values()))
    tall = (thing for thing in things if thing.low[2] < z < thing.high[2] + _OVER_FURNITURE_M)
    return None if any(overlap(t.rect, grown((x, x, y, y), 0.3)) for t in tall) else (x, y)


def _across_ceiling(room: Bounds, ceiling_m: float) -> list[Point3]:
    """Bare joists burn over the whole of a room, and all of them must be wetted."""
    counts = np.ceil(room.size[:2] / _SWEEPS_APART_M).astype(int)
    xs, ys = (np.linspace(room.low[a], room.high[a], 2 * counts[a] + 1)[1::2] for a in (0, 1))
    return [(x, y, ceiling_m) for x, y in product(xs.tolist(), ys.tolist())]


def _onto(house: House, items: list[Furniture]) -> tuple[Point3, list[Point3]]:
    """At what burns outdoors, up the wall behind it, and along the eaves or a porch's ceiling."""
    first = items[0]
    away, room = np.array(house.away_from(first.bounds)), house.rooms[first.room]
    reach = np.abs(away) * (first.bounds.size[:2] / 2 + _OFF_FUEL_M)
    x, y = first.bounds.centre[:2] + away * reach
    aims = [at for item in items for at in _over(item, item.top_m)]
    wall = np.clip(first.bounds.centre[:2], room.low[:2], room.high[:2])
    soffit = house.soffits.get(first.place)
    top_m = soffit.low[2] if soffit else house.roof_over(*wall) - 0.3
    for z, along in product(np.linspace(first.top_m, top_m, 4).tolist(), (-2, -0.7, 0, 0.7, 2)):
        aims.append(_tidy(np.append(wall + away[::-1] * along, z)))
    # Steeply, to get through wherever the ceiling has fallen and wet the rafters over it.
    for out, along in product((0.3, 0.8, 1.3), (-1, -0.3, 0.3, 1)) if soffit else ():
        aims.append(_tidy(np.append(wall + away * out + away[::-1] * along, top_m)))
    return (x, y, first.bounds.low[2] + 1.3), aims


def at_flow(stream: str, l_per_min: int) -> str:
    """The name of a heavier stream that goes the same way as this one."""
    way, _, place = stream.partition(".")
    return f"{way}@{l_per_min}.{place}"


def at_usual_flow(stream: str) -> str:
    way, _, place = stream.partition(".")
    return f"{way.partition('@')[0]}.{place}"


def is_from_outside(stream: str) -> bool:
    return at_usual_flow(stream).startswith(exterior_stream(""))


def heavier_flows(stream: str) -> tuple[int, ...]:
    return (LARGE_LINE_L_PER_MIN, *(MASTER_L_PER_MIN if is_from_outside(stream) else ()))


def stream_rooms(house: House) -> dict[str, str]:
    """The room that each stream plays into, or else the attic or the place outdoors."""
    outside = {exterior_stream(o.id): o.room for o in house.openings.values() if o.exterior}
    outside |= {exterior_stream(f.place): f.place for f in house.furniture.values() if f.outdoors}
    above = {attic_stream(room): ATTIC for room in house.rooms}
    above |= {knee_wall_stream(room, side): ATTIC for room in house.under_roof for side in SIDES}
    inside = {way(room): room for room in house.rooms for way in (interior_stream, stair_stream)}
    rooms = inside | outside | above
    return rooms | {at_flow(s, flow): rooms[s] for s in rooms for flow in heavier_flows(s)}


def _passes_through(way: Opening, nozzle: Point3, aim: Point3) -> bool:
    line = np.subtract(aim, nozzle)
    at_wall = nozzle + line * (way.bounds.centre - nozzle)[way.across] / line[way.across]
    along = 1 - way.across
    return bool(abs(at_wall - way.bounds.centre)[along] < way.bounds.size[along] / 2 - 0.15)


def _tidy(point: Point3 | Floats) -> Point3:
    x, y, z = (round(float(value), 3) for value in point)
    return (x, y, z)
