"""Who is at home in a drill, and which doors they left shut."""

from collections.abc import Callable
from typing import Any

from fireground.drills.generator.choices import Difficulty, Lesson
from fireground.drills.generator.code import DrillCode
from fireground.drills.generator.dice import Dice
from fireground.drills.generator.origin import Origin, is_garage
from fireground.scenario.house import House

_ADULTS = {
    "woman": "an elderly woman",
    "man": "an elderly man",
    "night_worker": "a man who works nights",
    "lodger": "a young woman",
    "teenager": "a teenage boy",
}
_AT_HOME_PCT = {Difficulty.EASY: 25, Difficulty.NORMAL: 55, Difficulty.HARD: 85}
_DOOR_SHUT_PCT = 40


def occupants(code: DrillCode, house: House, origin: Origin) -> dict[str, dict[str, Any]]:
    """Each has one room, so that the exercise's own seed does not make it another drill."""
    dice, found = Dice(code.seed, "occupants"), {}
    is_needed = code.lesson in (Lesson.RESCUE, Lesson.SEARCH)
    rooms = dice.shuffled(_refuges(house, origin))
    if rooms and (dice.chance(_AT_HOME_PCT[code.difficulty]) or is_needed):
        name = dice.pick(list(_ADULTS))
        found[name] = who = dict[str, Any](description=_ADULTS[name], rooms=rooms[:1])
        if code.lesson is Lesson.RESCUE:
            who["reported_s"] = dice.between(3, 20)
        elif code.lesson is not Lesson.SEARCH and dice.chance(60):
            who["reported_s"] = dice.between(40, 120, 5)
        if is_needed and code.difficulty is Difficulty.HARD:
            hidden = {"hidden": True} if code.lesson is Lesson.SEARCH else {}
            found["child"] = {"description": "a small child", "rooms": rooms[-1:], **hidden}
    return found


def shut_doors(code: DrillCode, house: House, origin: Origin, lived_in: set[str]) -> list[str]:
    """Whoever is at home is behind one, since no one lasts until a search in a room that is open.

    Otherwise the fire's own room is open to the house, since a shut room would smother it.
    """
    dice, seat, shut = Dice(code.seed, "doors"), origin.seat, []
    homes = {room: home for home, rooms in house.dwellings.items() for room in rooms}
    for name, door in sorted(house.openings.items()):
        if door.exterior or not door.traits.has_leaf:
            continue
        by_chance, owners = dice.chance(_DOOR_SHUT_PCT), {homes.get(r) for r in door.spaces}
        if len(owners) > 1:
            is_shut = homes.get(seat.room) not in owners or code.difficulty is Difficulty.EASY
        elif not lived_in.isdisjoint(door.spaces):
            is_shut = True
        elif seat.place in door.spaces:
            is_shut = is_garage(house, seat.place)
        else:
            is_shut = by_chance or any(is_garage(house, r) for r in door.spaces)
        shut += [name] * is_shut
    return shut


def _refuges(house: House, origin: Origin) -> list[str]:
    """Rooms other than the fire's. Each preference that no room meets is passed over."""
    seat = origin.seat
    beds = {item.place for name, item in house.furniture.items() if name.startswith("bed")}
    home = next((rooms for rooms in house.dwellings.values() if seat.room in rooms), ())
    inner = [way for way in house.openings.values() if not way.exterior]
    preferences: tuple[Callable[[str], bool], ...] = (
        lambda room: all(way.traits.has_leaf for way in inner if room in way.spaces),
        lambda room: room in beds or "bed" in room,
        lambda room: room in home,
        lambda room: not any({room, seat.place} == set(way.spaces) for way in inner),
    )
    rooms = sorted(set(house.ways_in()) - {seat.place})
    for suits in preferences:
        rooms = list(filter(suits, rooms)) or rooms
    return rooms
