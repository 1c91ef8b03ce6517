"""Which rooms are meant by a floor, a dwelling, a kind of room or "the room over the garage"."""

from collections.abc import Sequence
from dataclasses import replace

from fireground.exercise.places import label, spoken
from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.sorts_of_task import (
    ROOM_TASKS,
    WINDOW_TASKS,
)
from fireground.radio.understanding.meaning.where import BELOW, Where

_IN_EVERY_ROOM = ("search", "salvage")
_AT_THE_FIRE = ("attack", "overhaul", "vent_window", "exterior_water")
"""With no place, these go to the fire."""
_FROM_BENEATH = ("overhaul", "check_extension")
"""To do these "above the kitchen", a crew stands in the kitchen."""


def rooms_meant(
    where: Where, task: str, layout: Layout, likely: Sequence[str]
) -> Sequence[str | None]:
    """None stands for no room. `likely` are rooms to choose if the words fit several."""
    if where.anchor and where.rise > 0 and _is_at_its_landmark(where, task, layout):
        if where.anchor.family == "fire":
            return [None]
        return rooms_meant(where.anchor, task, layout, likely)
    if where == Where(sides=where.sides, opening="window") and len(where.sides) > 1:
        # A window at a corner is that of the room at that corner.
        where = replace(where, family="any")
    rooms = _in_reach(where, layout)
    if where.room in BELOW and task in _IN_EVERY_ROOM and not where.opening:
        return layout.rooms_on(layout.storeys[where.room])
    of_a_kind = where.family not in (None, "any", "fire")
    if where.room and of_a_kind and not layout.rooms_called(where.family or "", [where.room]):
        # "The bedroom next to the garage" is not the garage.
        raise UnclearError(f"Which {where.family}?")
    if where.room:
        # Upstairs, "the hallway" is the landing.
        alike = [where.room] if where.room in rooms else layout.rooms_called(where.room, rooms)
        if len(alike) != 1:
            there = "in that dwelling" if where.dwelling else "there"
            raise UnclearError(f"{label(where.room)} is not {there}. Where is that?")
        return alike
    if where.every and not (where.family or where.sides or where.storey or where.dwelling):
        raise UnclearError("Which windows: those of which room, or which side?")
    if where.family == "fire":
        return [None if task in _AT_THE_FIRE else layout.fire_room]
    if not where.family:
        by_the_door = where.spot or where.opening == "door"
        anywhere = len(rooms) == len(layout.storeys) and not (where.every and where.sides)
        if anywhere or (by_the_door and task not in ROOM_TASKS):
            return [None]
        on_the_ground = all(layout.storeys[room] <= 1 for room in rooms)
        if task == "ladder" and not where.opening and where.sides and on_the_ground:
            return [None]
    if not (rooms := _fitting(where, task, layout, rooms)):
        kind = "room" if where.family in (None, "any") else where.family
        raise UnclearError(f"This house has no {kind} there. Where is that?")
    return _chosen(where, task, layout, _near_the_fire(where, layout, rooms), likely)


def landmark(anchor: Where, layout: Layout) -> list[str]:
    """The rooms that a place is said to be above or below."""
    if anchor.elsewhere:
        raise UnclearError(f"This house has no place called {anchor.elsewhere}. Where is that?")
    if anchor.dwelling in ("any", "beside"):
        return [layout.fire_room]
    return [room or layout.fire_room for room in rooms_meant(anchor, "search", layout, ())]


def one_of(places: Sequence[str]) -> str:
    *most, last = map(spoken, places)
    return f"{', '.join(most)} or {last}"


def _is_at_its_landmark(where: Where, task: str, layout: Layout) -> bool:
    """As work on a ceiling is, and any work that is "over the fire" where there is only a roof."""
    assert where.anchor
    if where.room or where.family or where.dwelling or where.storey:
        return False
    only_a_roof = where.anchor.family == "fire" and not layout.stacked([layout.fire_room], 1)
    return task in _FROM_BENEATH or only_a_roof


def _in_reach(where: Where, layout: Layout) -> list[str]:
    """The rooms of its floor and its dwelling, or those above or below its landmark."""
    rooms = layout.rooms_at(where.storey) if where.storey else list(layout.storeys)
    if not rooms:
        raise UnclearError("This house has no such floor. Where is that?")
    if where.dwelling:
        rooms = [room for room in rooms if room in layout.dwelling(where.dwelling)]
    if where.anchor:
        stacked = layout.stacked(landmark(where.anchor, layout), where.rise)
        if where.anchor.family == "fire" and not where.family:
            # "Above the fire" is all of the next floor.
            stacked = [room for first in stacked for room in layout.rooms_on(layout.storeys[first])]
        rooms = [room for room in rooms if room in stacked]
    return rooms


def _fitting(where: Where, task: str, layout: Layout, rooms: list[str]) -> list[str]:
    """Those of its kind and on its sides."""
    if where.family and where.family != "any":
        rooms = layout.rooms_called(where.family, rooms)
    if not (where.family or task in WINDOW_TASKS):
        return rooms
    seen = [room for room in rooms if layout.sides_of(room).issuperset(where.sides)]
    # A corner room need not have a window in both of its walls.
    at_corner = [room for room in rooms if layout.walls_of(room).issuperset(where.sides)]
    return seen or (at_corner if len(where.sides) > 1 else [])


def _near_the_fire(where: Where, layout: Layout, rooms: list[str]) -> list[str]:
    """In a row of houses, "upstairs" and "the front bedroom" are in the one that is burning."""
    homes = [room for home in layout.dwellings.values() for room in home]
    if where.dwelling or len(homes) < len(layout.storeys):
        return rooms
    return [room for room in rooms if room in layout.dwelling("fire")] or rooms


def _chosen(
    where: Where, task: str, layout: Layout, rooms: list[str], likely: Sequence[str]
) -> list[str]:
    whole = not where.family or rooms == layout.rooms_called("stairs")
    if len(rooms) == 1 or where.every or (whole and task in _IN_EVERY_ROOM):
        return rooms
    if whole and task in ("stretch", "attack", "overhaul", "check_extension"):
        likely = [layout.fire_room, *BELOW]
        if task == "check_extension" and layout.fire_room not in rooms:
            over = [room for room in layout.stacked([layout.fire_room], 1) if room in rooms]
            return rooms if where.dwelling else over or rooms
        if task == "stretch" and not where.dwelling:
            likely += layout.rooms_called("hallway", rooms)[:1]
    elif where.storey == "0":
        likely = [*likely, *BELOW]
    if room := next((room for room in likely if room in rooms), None):
        return [room]
    if task == "ladder" and not where.family:
        return [room for room in rooms if layout.sides_of(room) - {None}][:1]
    raise UnclearError(f"Which room: {one_of(rooms)}?")
