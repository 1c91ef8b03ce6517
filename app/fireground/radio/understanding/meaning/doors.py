"""Which door is meant when it is named by its dwelling, its floor or what it lies between."""

from dataclasses import replace

from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.sorts_of_task import (
    DOOR_TASKS,
    ROOM_TASKS,
)
from fireground.radio.understanding.meaning.where import BELOW, Where


def door_meant(where: Where, task: str, layout: Layout) -> str | None:
    """None if the words name no door in that way."""
    if task in ROOM_TASKS:
        return None
    if where.inner:
        if len(inner := inner_doors(where, layout)) != 1:
            raise UnclearError("Which door?")
        return inner[0]
    if where.room in BELOW and where.opening == "door":
        if not where.sides and f"{where.room}_door" in layout.ways:
            return f"{where.room}_door"
        where = replace(where, room=None, storey="0")
    below = where.storey is not None and layout.storey(where.storey) == 0
    if where.room or where.family or not (where.dwelling or below):
        return None
    rooms = layout.dwelling(where.dwelling) if where.dwelling else layout.rooms_on(0)
    doors, sides = layout.doors_into(rooms), where.sides
    if named := layout.ways.get(where.spot or ""):
        if named.kind != "entrance" or named in doors or task in ("stretch", "move"):
            return None
        # "The front door of apartment 21" is not the building's.
        sides = (named.side,) if named.side and named.side != "side_a" else ()
    elif where.spot:
        return None
    at_its_door = where.dwelling and task in ("stretch", "move", "fan") and not where.opening
    if where.storey and len({layout.storeys[room] for room in rooms}) > 1:
        # A floor of a dwelling lies beyond its door.
        at_its_door = False
    if not (at_its_door or task in DOOR_TASKS or where.opening == "door"):
        return None
    doors = [door for door in doors if door.side in sides or not sides]
    # Of a dwelling's two doors, the usual one is on the common stair, or else at the front.
    for usual in (doors, *([d for d in doors if d.side == side] for side in (None, "side_a"))):
        if len(usual) == 1:
            return usual[0].id
    raise UnclearError("Which door?")


def inner_doors(where: Where, layout: Layout) -> list[str]:
    """Those between this place and the rest of the house."""

    def between_rooms(rooms: list[str]) -> list[str]:
        return [door.id for door in layout.doors_into(rooms) if door.kind == "door"]

    if where.room in BELOW or where.storey == "0":
        return between_rooms(layout.rooms_on(0)) or between_rooms(layout.rooms_called("stairs"))
    return between_rooms(layout.rooms_called(where.room or where.family or ""))
