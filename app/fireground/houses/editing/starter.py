"""A first scenario for a plan: fuel, a first alarm, someone to find, and a yard."""

import math
from string import Template
from typing import Any

import tomlkit

from fireground.houses.editing.cell_size import live_cell_m
from fireground.houses.editing.documents import merge
from fireground.houses.editing.furnishing import fuel_of
from fireground.houses.editing.partitions import reachable
from fireground.scenario.plan import Plan
from fireground.scenario.shapes import Point, Rect, area, encloses, hull, middle

# Call sign, name, kind, seconds, and where it parks from the middle of the house's front.
_UNITS = (
    ("E1", "Engine 1", "engine", 0, (9, -13)),
    ("L1", "Ladder 1", "ladder", 0, (-6, -13)),
    ("E2", "Engine 2", "engine", 15, (-21, -13)),
    ("R1", "Rescue 1", "rescue", 55, (-13, -17)),
    ("E3", "Engine 3", "engine", 240, (-1, -17)),
    ("L2", "Ladder 2", "ladder", 300, (12, -17)),
    ("M1", "Medic 1", "ambulance", 180, (-23, -17)),
    ("BC1", "Battalion 1", "chief", 150, (17, -13)),
)
_FIRST_ALARM = 4
TEMPLATE = """\
# Lengths are in metres. X runs along the street and Y away from it; plan.png shows the house.
# After a change here, `fireground check` on this folder says whether it still plays.
version = 1
title = ""
briefing = "A neighbour reports smoke from a house. The doors are locked and the windows shut."
par_time_s = 180  # By when there should be water on the fire.

[house]
file = "house.obj"  # Built from plan.toml by the editor.
construction = "lightweight"  # Or "legacy", which stands longer.
shut_doors = []  # Inside doors stand open unless listed. Outside doors start locked.

[fire]
seat = ""  # Any item under [fuel].
burning_before_arrival_s = 120  # A multiple of 15.
cell_m = 0.2  # Halving it makes the fire about 16 times as slow to compute.

[fuel]
# Each item grows to its peak, holds it, and dies away. These are usual figures for its kind.

[units]
# A unit that is on call comes only when asked for.

[occupants]
# Given several rooms, the seed chooses one.

[neighbours]

[yard]
"""
_TRUNK = Template("""
# To play your own FDS run of this deck, pack it into this folder, take the # off the next three
# lines, and bake with --engine builtin.
# [trunk]
# file = "run.frames"
# shift_m = $shift
""")


def surroundings(house: Rect) -> dict[str, Any]:
    """Units and yard, for a house that covers this much."""
    x, front, half = round(middle(house)[0]), round(house[2]), math.ceil(house[1] - house[0]) // 2
    units = {}
    for number, (sign, name, kind, seconds, (dx, dy)) in enumerate(_UNITS):
        unit: dict[str, Any] = {"name": name, "kind": kind}
        unit |= {"crew": 2} if kind == "ambulance" else {}
        unit |= {"on_call": True} if number >= _FIRST_ALARM else {}
        units[sign] = unit | {"arrives_s": seconds, "parks_m": [x + dx, front + dy]}
    yard = {
        "x_m": [x - max(29, half + 10), x + max(20, half + 10)],
        "y_m": [front - 20, math.ceil(house[3]) + 10],
        "street_y_m": [front - 19, front - 11],
        "hydrant_m": [x - 16, round(front - 10.2, 1)],
        "command_post_m": [x + 3, front - 9],
    }
    return {"units": units, "yard": yard}


def starter_text(
    plan: Plan, title: str, fire_at: tuple[Point, int] | None, shift: list[float] | None
) -> str:
    rooms = reachable(plan)
    fuel = {name: burns for name, item in plan.furniture.items() if (burns := fuel_of(item))}
    homes = {
        name: room
        for name, item in plan.furniture.items()
        for room in rooms
        if plan.rooms[room].storey == item.storey and encloses(plan.rooms[room].rect, item.rect)
    }

    def unlikelihood(name: str) -> tuple[float, ...]:
        item = plan.furniture[name]
        if fire_at:
            (x, y), (x0, x1, y0, y1) = fire_at[0], item.rect
            away = math.hypot(max(x0 - x, 0, x - x1), max(y0 - y, 0, y - y1))
            return (
                name not in homes,
                item.storey != fire_at[1],
                away - fuel[name]["peak_kw"] / 800,
            )
        return (name not in homes, item.storey != 1, item.kind != "sofa", -fuel[name]["peak_kw"])

    seat = min(fuel, key=unlikelihood)
    beds = [homes[n] for n, item in plan.furniture.items() if item.kind == "bed" and n in homes]
    away = [room for room in rooms if room != homes.get(seat) and area(plan.rooms[room].rect) > 4]
    sleeps_in = [room for room in away if room in beds] or away[-1:] or rooms[:1]
    document = tomlkit.parse(TEMPLATE)
    values = {
        "title": title,
        "fire": {"seat": seat, "cell_m": live_cell_m(plan)},
        "fuel": fuel,
        "occupants": {"adult": {"description": "an adult", "rooms": sleeps_in}},
        **surroundings(hull(room.rect for room in plan.rooms.values())),
    }
    merge(document, {}, values)
    return document.as_string() + (_TRUNK.substitute(shift=shift) if shift else "")
