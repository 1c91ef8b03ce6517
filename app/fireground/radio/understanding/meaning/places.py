"""From the words for a place to the id that a task needs."""

from collections.abc import Sequence
from dataclasses import replace

from fireground.exercise.places import COMMAND_POST, spoken
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.doors import door_meant
from fireground.radio.understanding.meaning.dwellings import in_dwellings
from fireground.radio.understanding.meaning.layout import Layout, Way
from fireground.radio.understanding.meaning.rooms import rooms_meant
from fireground.radio.understanding.meaning.sorts_of_task import (
    DOOR_TASKS,
    ROOM_TASKS,
    WINDOW_TASKS,
)
from fireground.radio.understanding.meaning.where import Where

_GOES_TO = ("move", "withdraw", "stretch", "stage", "spot", "rit")
_PREFERRED = {
    **dict.fromkeys(ROOM_TASKS, ("room", "door", "side")),
    **dict.fromkeys(DOOR_TASKS, ("door", "room", "side")),
    **dict.fromkeys(WINDOW_TASKS, ("window", "room", "door", "spot", "side")),
    "ladder": ("window", "room", "side", "spot", "door"),
    "move": ("door", "window", "room", "spot", "side"),
    "stretch": ("window", "room", "door", "side"),
    "rit": ("door", "side", "spot"),
    "fan": ("door", "side"),
}
_ONLY = {
    "withdraw": ("door", "side", "spot"),
    "vent_roof": ("spot",),
    "supply": ("spot",),
    "utilities": ("side",),
    "protect_exposure": ("side",),
    "stage": ("door", "side", "spot"),
    "spot": ("side", "spot"),
}
"""For these tasks any other place only says more about the job, as in "the roof over the hall"."""


def targets(where: Where, task: str, layout: Layout, likely: Sequence[str]) -> list[str | None]:
    """The ids that it stands for. `likely` are rooms to choose if the words fit several."""
    if task not in (*_PREFERRED, *_ONLY) and not TASKS[task].done_at:
        return [None]
    if where.spot == COMMAND_POST and task not in _GOES_TO:
        # "Get the smoke out of here" does not put the fan where the officer stands.
        where = replace(where, spot=None)
    if task in _ONLY:
        if where.elsewhere and task in ("withdraw", "protect_exposure") and not where.sides:
            raise _no_such(where.elsewhere)
        named = _named(where, task, layout) if where.opening == "door" else {"spot": where.spot}
        named |= {"side": next(iter(where.sides), None)}
        if named["spot"] in layout.ways or (task, named["spot"]) == ("withdraw", "roof"):
            named["spot"] = None
        return [next(filter(None, map(named.get, _ONLY[task])), None)]
    overhead = where.elsewhere == "attic" and task in ("overhaul", "check_extension")
    if where.elsewhere and not overhead:
        raise _no_such(where.elsewhere)
    chosen: list[str | None] = []
    sorts = (*_PREFERRED.get(task, ()), "room", "door", "window", "side", "spot")
    for part in in_dwellings(where, task, layout):
        if door := door_meant(part, task, layout):
            chosen.append(door)
            continue
        for room in rooms_meant(part, task, layout, likely):
            named = _named(replace(part, room=room), task, layout)
            windows = _several_windows(part, room, layout) if task == "vent_window" else []
            chosen += windows or [next(filter(None, map(named.get, sorts)), None)]
    return chosen


def _no_such(name: str) -> UnclearError:
    if name == "dwelling":
        return UnclearError("This building has no such apartment. Where is that?")
    return UnclearError(f"This house has no place called {name}. Where is that?")


def _named(where: Where, task: str, layout: Layout) -> dict[str, str | None]:
    """What it names of each sort."""
    named = {"room": where.room, "side": next(iter(where.sides), None), "spot": where.spot}
    if way := layout.ways.get(where.spot or ""):
        if way.kind == "window":
            return named | {"window": way.id, "room": where.room or way.rooms[0]}
        return named | {"door": way.id}
    by_ladder = task == "ladder" and where.storey and where.sides
    if (where.opening == "window" or by_ladder) and where.room:
        named["window"] = _window(where, task, layout)
    elif where.opening == "door" and where.sides:
        doors = [w.id for w in _ways(layout, "entrance", None) if w.side in where.sides]
        if not (doors or where.room):
            raise UnclearError(f"There is no door on {spoken(where.sides[0])}. Which door?")
        if len(doors) > 1:
            # In a row of houses, "the Alpha door" is that of the one which is burning.
            doors = [d.id for d in layout.doors_into(layout.dwelling("fire")) if d.id in doors]
        named["door"] = doors[0] if len(doors) == 1 else None
    elif where.opening == "door" and where.room and task not in (*DOOR_TASKS, *ROOM_TASKS):
        inner = f"{where.room}_door" if task == "move" else None
        doors = [way.id for way in _ways(layout, "entrance", where.room)]
        named["door"] = inner if inner in layout.ways else next(iter(doors), None)
    return named


def _window(where: Where, task: str, layout: Layout) -> str | None:
    """None if the room's name is enough, since the task then picks among its windows."""
    all_of_them = _ways(layout, "window", where.room)
    windows = [way.id for way in all_of_them if not where.sides or way.side in where.sides]
    if all_of_them and not windows:
        side = spoken(where.sides[0])
        raise UnclearError(f"There is no window to {spoken(where.room or '')} on {side}. Which?")
    if task in WINDOW_TASKS and len(windows) == len(all_of_them):
        return None
    return min(windows, key=len, default=None)


def _several_windows(where: Where, room: str | None, layout: Layout) -> list[str]:
    """In a room that has two, "the kitchen windows" are both."""
    if not (room and where.every and where.opening == "window") or where.sides:
        return []
    windows = sorted((way.id for way in _ways(layout, "window", room)), key=len)
    return windows if len(windows) > 1 else []


def _ways(layout: Layout, kind: str, room: str | None) -> list[Way]:
    return [w for w in layout.ways.values() if w.kind == kind and (not room or room in w.rooms)]
