"""What can be changed in a scenario without changing what it tests, and changing it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from fireground.drills.exams.mirroring import handed_name, mirrored
from fireground.exercise.places import spoken
from fireground.scenario.house import Furniture, House
from fireground.scenario.injects import ScheduledInject
from fireground.scenario.scenario import Scenario
from fireground.scenario.shapes import Point, area
from fireground.scenario.spec import OccupantSpec, ScenarioSpec

COMPLICATIONS = {
    "hydrant_dead": "the hydrant is dead",
    "unit_delayed": "a company is held up",
    "window_fails": "a window fails",
}
"""Injects that bring no rule of their own into play, as a mayday or a collapse would.

A burst hose is not among them, since it can keep the first line out for minutes.
"""
_MISFIT_WEIGHT = 2
_OFF_WALL_SHARE = 0.25
_LEAST_FUEL = 1 / 3
"""What a fire room's contents must give off together, as a share of the scenario's own seat."""


@dataclass(frozen=True)
class Variation:
    """How one variant differs from its scenario."""

    seat: str
    mirror: bool
    complication: ScheduledInject | None
    occupants: tuple[tuple[str, str, Point], ...]
    """Each one's name, room and spot, before any mirroring."""

    @property
    def traits(self) -> tuple[object, ...]:
        return (self.seat, self.mirror, self.complication and self.complication.kind)


class Variations:
    """Proposes variations of one scenario, each as unlike those before it as it can be."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._scenario, self._dice = scenario, Random(seed)
        self.seats = _seats(scenario)
        self._mirrors = (False,) if handed_name(scenario.house) else (False, True)
        self._kinds = _complications(scenario) or [None]
        self._uses = Counter[object]()

    def propose(self) -> Variation:
        choices = list(product(self.seats, self._mirrors, self._kinds))
        self._dice.shuffle(choices)
        seat, mirror, kind = min(choices, key=self._wear)
        self._uses.update(_groupings((seat, mirror, kind)))
        room = self._scenario.house.furniture[seat].place
        return Variation(seat, mirror, self._inject(kind), tuple(self._occupants(room)))

    def avoid(self, misfit: Variation) -> None:
        """Its fire room and its complication are proposed less often from now on."""
        seat, _, kind = misfit.traits
        self._uses.update([(seat,), (kind,)] * _MISFIT_WEIGHT)

    def _wear(self, traits: tuple[object, ...]) -> tuple[int, int]:
        return (self._uses[traits], sum(self._uses[each] for each in _groupings(traits)))

    def _inject(self, kind: str | None) -> ScheduledInject | None:
        seconds = self._dice.randrange
        match kind:
            case "unit_delayed":
                late = self._dice.choice(_on_the_way(self._scenario.spec))
                return ScheduledInject(kind=kind, target=late, at_s=0, seconds=seconds(60, 121))
            case "window_fails":
                return ScheduledInject(kind=kind, at_s=seconds(45, 91))
        return ScheduledInject(kind=kind, at_s=0) if kind else None

    def _occupants(self, fire_room: str) -> Iterator[tuple[str, str, Point]]:
        """Whoever may be at home is, so that every candidate has as many lives to save."""
        scenario, taken = self._scenario, {fire_room}
        for name, who in scenario.spec.occupants.items():
            if who.chance:
                rooms = _rooms_like(scenario, who.rooms[0], fire_room) or who.rooms
                free = [room for room in rooms if room not in taken] or list(rooms)
                self._dice.shuffle(free)
                room = min(free, key=lambda room: self._uses[name, room])
                self._uses[name, room] += 1
                taken.add(room)
                bounds = scenario.house.rooms[room]
                shares = [self._dice.uniform(_OFF_WALL_SHARE, 1 - _OFF_WALL_SHARE) for _ in "xy"]
                x, y = (bounds.low[:2] + bounds.size[:2] * shares).round(1).tolist()
                yield name, room, (x, y)


def varied(scenario: Scenario, variation: Variation) -> Scenario:
    """Nothing in it is left to the seed but the crews' own luck. No baked fire is kept."""
    house, spec, old_seat = scenario.house, scenario.spec, scenario.seat
    seat, who = house.furniture[variation.seat], spec.occupants
    placed = who | {name: _moved(who[name], room, at) for name, room, at in variation.occupants}
    moves = [(who[name].rooms[0], room) for name, room, _ in variation.occupants]
    shut = _shut_doors(scenario, [*moves, (old_seat.place, seat.place)])
    left_open = _left_open(scenario, seat.place)
    injects = [_following(house, each, old_seat.place, seat.place) for each in spec.injects]
    changes = {
        "briefing": _briefing(seat, variation, spec),
        "house": spec.house.model_copy(update={"shut_doors": shut, "left_open": left_open}),
        "fire": spec.fire.model_copy(update={"seat": seat.id}),
        # The same fire is lit in every variant, so that it has gone as far on arrival.
        "fuel": spec.fuel | {seat.id: spec.fuel[old_seat.id]},
        "occupants": placed,
        "injects": (*injects, *filter(None, [variation.complication])),
        "branches": {},
        "records": (),
        "trunk": None,
    }
    changed = Scenario(spec.model_copy(update=changes), house)
    return mirrored(changed) if variation.mirror else changed


def _moved(who: OccupantSpec, room: str, at: Point) -> OccupantSpec:
    """A bystander who was right about their room still is."""
    said = room if who.said_to_be_in in who.rooms else who.said_to_be_in
    changes = {"rooms": (room,), "at_m": at, "chance": 1.0, "said_to_be_in": said}
    return who.model_copy(update=changes)


def _left_open(scenario: Scenario, fire_room: str) -> tuple[str, ...]:
    """A fire that had air from outside still has, by a window of its new room."""
    ways, old = scenario.house.openings, scenario.seat.place
    names = scenario.spec.house.left_open
    others = [name for name in names if ways[name].room != old or old == fire_room]
    windows = [
        w.id for w in ways.values() if w.exterior and w.traits.glazed and w.room == fire_room
    ]
    return tuple(dict.fromkeys([*others, *windows[: len(names) - len(others)]]))


def _groupings(traits: tuple[object, ...]) -> list[tuple[object, ...]]:
    return [each for size in range(len(traits)) for each in combinations(traits, size + 1)]


def _seats(scenario: Scenario) -> list[str]:
    """The largest thing that burns in each place. On the fire's own storey, if that has two."""
    house, own = scenario.house, scenario.seat
    items = sorted(map(house.furniture.__getitem__, scenario.spec.fuel), key=_size)
    largest = [*({item.place: item for item in items} | {own.place: own}).values()]
    fuel, held_kw = scenario.spec.fuel, dict.fromkeys((item.place for item in items), 0.0)
    for item in items:
        held_kw[item.place] += fuel[item.id].peak_kw
    # A bathroom's vanity does not burn like a sofa.
    furnished = [i for i in largest if held_kw[i.place] >= _LEAST_FUEL * fuel[own.id].peak_kw]
    largest = furnished if furnished[1:] else largest
    alike = [item for item in largest if item.in_room == own.in_room]
    level = [item for item in alike if house.storey_of(item.room) == house.storey_of(own.room)]
    return sorted(item.id for item in (level if level[1:] else alike if alike[1:] else largest))


def _size(item: Furniture) -> float:
    return area(item.bounds.rect)


def _on_the_way(spec: ScenarioSpec) -> list[str]:
    return [sign for sign, unit in spec.units.items() if unit.arrives_s > 5 and not unit.on_call]


def _complications(scenario: Scenario) -> list[str | None]:
    """Those that can happen here, and that the scenario does not already hold."""
    spec, ways = scenario.spec, scenario.house.openings.values()
    barred = {inject.kind for inject in spec.injects}
    barred |= set() if _on_the_way(spec) else {"unit_delayed"}
    barred |= set() if any(way.traits.glazed for way in ways) else {"window_fails"}
    return [kind for kind in COMPLICATIONS if kind not in barred]


def _doors_of(house: House, room: str) -> set[str]:
    """Its inside doors, if they are the only ways into it from the rest of the house."""
    ways = [way for way in house.openings.values() if room in way.spaces and not way.exterior]
    return {way.id for way in ways} if all(way.traits.has_leaf for way in ways) else set()


def _is_shut_off(scenario: Scenario, room: str) -> bool:
    doors = _doors_of(scenario.house, room)
    return bool(doors) and doors <= set(scenario.spec.house.shut_doors)


def _rooms_like(scenario: Scenario, room: str, fire_room: str) -> list[str]:
    """Where someone could be instead: on that storey, and behind a door if they were."""
    house, spec = scenario.house, scenario.spec
    lived_in = {other for who in spec.occupants.values() for other in who.rooms}
    lived_in |= {house.furniture[name].place for name in spec.fuel}
    level = [r for r in house.rooms if house.storey_of(r) == house.storey_of(room)]
    level = [other for other in level if other != fire_room]
    alike = [r for r in level if bool(_doors_of(house, r)) == bool(_doors_of(house, room))]
    return [other for other in alike if other in lived_in] or alike or level


def _shut_doors(scenario: Scenario, moves: Sequence[tuple[str, str]]) -> tuple[str, ...]:
    """A shut door goes with whoever was behind it, and so does an open one. The fire moves last."""
    house, shut = scenario.house, set(scenario.spec.house.shut_doors)
    for old, _ in moves:
        shut -= _doors_of(house, old) if _is_shut_off(scenario, old) else set()
    for old, new in moves:
        doors = _doors_of(house, new)
        shut = shut | doors if _is_shut_off(scenario, old) else shut - doors
    return tuple(sorted(shut))


def _following(house: House, inject: ScheduledInject, old: str, new: str) -> ScheduledInject:
    """One that was aimed at the fire's room goes to the hottest, wherever the fire now is."""
    way = house.openings.get(inject.target or "")
    was_aimed = old in (inject.target, way and way.room)
    return inject.model_copy(update={"target": None}) if was_aimed and old != new else inject


def _briefing(seat: Furniture, variation: Variation, spec: ScenarioSpec) -> str:
    """For the instructor's desk."""
    said = [f"A variant of “{spec.title}”.", f"The fire began in {spoken(seat.place)}."]
    said += [
        f"There is {spec.occupants[name].description} in {spoken(room)}."
        for name, room, _ in variation.occupants
    ]
    if variation.complication:
        said.append(f"As a complication, {COMPLICATIONS[variation.complication.kind]}.")
    return " ".join(said)
