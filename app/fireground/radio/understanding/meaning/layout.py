"""The house as an officer speaks of it: rooms, doors and windows, by side and by storey."""

from dataclasses import dataclass
from statistics import fmean

from fireground.exercise.places import find_places, place_at, side_of
from fireground.scenario.house import SIDES
from fireground.scenario.scenario import Scenario

_WALL_M = 0.3
_LEAST_OVERLAP_M = 1.0
_STAIRS = ("stairs", "stairwell", "stairway", "stair", "landing")
_HALLS = ("hallway", "hall", "corridor", *_STAIRS)
"""Where a floor has no room of the name that was said, it may have another of these."""


@dataclass(frozen=True)
class Way:
    """A door or a window."""

    id: str
    kind: str
    """As a place: entrance, door or window."""
    rooms: tuple[str, ...]
    side: str | None


class Layout:
    """What there is to name in one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        house = scenario.house
        places = find_places(scenario).values()
        self.kinds: dict[str, str] = {place.id: place.kind for place in places}
        self.outdoors = {p.id: place_at(house, p.spot) for p in places if p.kind == "outdoors"}
        """The side on which each porch, deck or the like lies."""
        ground = house.floors.index(house.ground_floor_m)
        self.storeys = {
            room: house.floors.index(house.floor_of(room)) - ground + 1 for room in house.rooms
        }
        """Of each room. 1 is the ground floor, and 0 the basement."""
        self.fire_room = house.furniture[scenario.spec.fire.seat].room
        self.ways = {
            name: Way(
                name,
                self.kinds[name],
                tuple(space for space in opening.spaces if space in house.rooms),
                side_of(opening) if opening.exterior else None,
            )
            for name, opening in house.openings.items()
            if self.kinds.get(name) in ("entrance", "door", "window")
        }
        self.overhead_doors = [name for name, o in house.openings.items() if o.kind == "overhead"]
        self.dwellings = {name: list(rooms) for name, rooms in house.dwellings.items()}
        self._boxes = house.rooms
        self._along_street_m = {room: float(box.centre[0]) for room, box in house.rooms.items()}

    def dwelling(self, said: str) -> list[str]:
        """The rooms of the dwelling of that name, or of the one that is on `fire`."""
        burning = (rooms for rooms in self.dwellings.values() if self.fire_room in rooms)
        return next(burning, list(self.storeys)) if said == "fire" else self.dwellings[said]

    def dwellings_toward(self, side: str) -> list[str]:
        """Those beside the burning one on its floor, toward side B or D, the nearest first."""

        def along(rooms: list[str]) -> float:
            return fmean(self._along_street_m[room] for room in rooms) * SIDES[side][0]

        level = self.rooms_on(self.storeys[self.fire_room])
        beside = {n: along(rooms) for n, rooms in self.dwellings.items() if {*rooms} & {*level}}
        beyond = along(self.dwelling("fire"))
        return sorted((name for name in beside if beside[name] > beyond), key=beside.__getitem__)

    def doors_into(self, rooms: list[str]) -> list[Way]:
        """Those that lead to these rooms from anywhere else."""
        doors = (way for way in self.ways.values() if way.kind != "window")
        return [door for door in doors if sum(room in rooms for room in door.rooms) == 1]

    def rooms_called(self, name: str, among: list[str] | None = None) -> list[str]:
        """Those with these words in their names, as kitchen_2b has kitchen."""
        rooms = list(self.storeys) if among is None else among
        akin = _STAIRS if name in _STAIRS else _HALLS if name in _HALLS else ()
        called = (
            [room for room in rooms if f"_{word.replace(' ', '_')}_" in f"_{room}_"]
            for word in (name, *akin)
        )
        return next(filter(None, called), [])

    def stacked(self, rooms: list[str], rise: int) -> list[str]:
        """Those straight above these rooms, or with a rise of -1, straight below."""

        def overlap_m(one: str, other: str) -> float:
            a, b = self._boxes[one], self._boxes[other]
            return min(float(min(a.high[n], b.high[n]) - max(a.low[n], b.low[n])) for n in (0, 1))

        apart = {
            other: rise * (self.storeys[other] - self.storeys[room])
            for room in rooms
            for other in self.storeys
            if rise * (self.storeys[other] - self.storeys[room]) > 0 and other not in rooms
            if overlap_m(room, other) > _LEAST_OVERLAP_M
        }
        return [room for room, floors in apart.items() if floors == min(apart.values())]

    def sides_of(self, room: str) -> set[str | None]:
        """Those from which it can be seen into."""
        return {way.side for way in self.ways.values() if room in way.rooms}

    def walls_of(self, room: str) -> set[str | None]:
        """Those, and the sides toward which no room of its floor lies farther out."""

        def reach(name: str, side: str) -> float:
            box, (east, north) = self._boxes[name], SIDES[side][:2]
            return max(
                float(east * corner[0] + north * corner[1]) for corner in (box.low, box.high)
            )

        level = self.rooms_on(self.storeys[room])
        return self.sides_of(room) | {
            side
            for side in SIDES
            if all(reach(other, side) < reach(room, side) + _WALL_M for other in level)
        }

    def storey(self, said: str) -> int:
        """The one that is said, or the lowest of those that are."""
        fire, levels = self.storeys[self.fire_room], sorted({*self.storeys.values()})
        named = {
            "top": levels[-1],
            "lowest": levels[0],
            "middle": levels[1] if len(levels) == 3 else levels[-1] + 1,
            # From a fire in the basement, the ground floor is upstairs.
            "upper": 1 if (fire, levels[-1]) == (0, 1) else 2,
            "fire": fire,
            "above": fire + 1,
            "all_above": fire + 1,
            "below": fire - 1,
        }
        return named[said] if said in named else int(said)

    def rooms_at(self, said: str) -> list[str]:
        """Those of the storey that is said. "Upstairs" may be several."""
        first = self.storey(said)
        if said not in ("upper", "all_above"):
            return self.rooms_on(first)
        return [room for room, level in self.storeys.items() if level >= first]

    def rooms_on(self, storey: int) -> list[str]:
        return [room for room, level in self.storeys.items() if level == storey]
