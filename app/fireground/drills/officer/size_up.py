"""What the officer makes of the fire and the house, from what has been seen and heard."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from fireground.drills.officer.observation import Observation, Way
from fireground.drills.officer.radio_log import NEVER, RadioLog, last_s
from fireground.exercise import events
from fireground.exercise.phrases import Phrase
from fireground.scenario.house import ATTIC, SIDES

STRONG_WIND_M_S = 5
OVERHEAD_DOOR_M = 2
_TIMBER_LASTS_S = 120
"""Of fire on joists or trusses, after which no one should be under them."""
_CLOSE_M = 3.0
_FIRE_BEHIND = ("fire", "glow", "hot")


class SizeUp(RadioLog):
    """Where the fire is, how it is going, and whether the house will stand."""

    def __init__(self, seen: Observation) -> None:
        super().__init__(seen)
        self.seen, self.board = seen, seen.board
        self.ways = {way.id: way for way in seen.ways}

    @cached_property
    def _sides_reported(self) -> list[events.Report]:
        return [report for report in self.heard(events.Report) if report.target in SIDES]

    @cached_property
    def walked_round_s(self) -> float | None:
        """When the last side was seen, by a crew or by the officer."""
        looks: list[events.Report | events.SideSeen]
        looks = [*self._sides_reported, *self.heard(events.SideSeen)]
        first_s = {"side_a": 0.0} | {str(look.target): look.t for look in reversed(looks)}
        return max(first_s.values()) if len(first_s) == len(SIDES) else None

    @property
    def has_walked_round(self) -> bool:
        return self.walked_round_s is not None

    @cached_property
    def showing(self) -> str:
        """At the front, now: nothing, light_smoke, heavy_smoke or fire."""
        return str(next(_within(self.seen.sights[-1].front, "showing")).facts["most"])

    @cached_property
    def _all_looks(self) -> dict[str, str]:
        said = (*(report.content for report in self._sides_reported), self.seen.sights[-1].front)
        looks: dict[str, str] = {}
        for each in said:
            for windows in _within(each, "windows"):
                looks |= dict.fromkeys(_names(windows, "places"), str(windows.facts["look"]))
            for shown in _within(each, "showing"):
                looks |= dict.fromkeys(_names(shown, "fire_from"), "fire")
        return looks

    @cached_property
    def looks(self) -> dict[str, str]:
        """The latest on each opening that has been seen: fire, glow, hot, warm, smoke or clear."""
        return {name: look for name, look in self._all_looks.items() if name in self.ways}

    @cached_property
    def burning_outdoors(self) -> list[str]:
        """A porch, a deck or anything else in the yard that has been seen alight."""
        return [name for name in self._all_looks if name not in self.ways]

    @cached_property
    def burning(self) -> list[Way]:
        """Openings with fire at or behind them, the plainest first."""
        alight = [self.ways[name] for name, look in self.looks.items() if look in _FIRE_BEHIND]
        return sorted(
            alight, key=lambda w: (w.room not in self._seats, _FIRE_BEHIND.index(self.looks[w.id]))
        )

    @cached_property
    def _seats(self) -> tuple[str, ...]:
        """Where the walk-round put the fire."""
        said = (report.content for report in self._sides_reported)
        return tuple(r for each in said for s in _within(each, "seat") for r in _names(s, "rooms"))

    @cached_property
    def side_alight(self) -> str | None:
        """Where the walk-round put a fire that is outdoors."""
        said = (seat for r in self._sides_reported for seat in _within(r.content, "seat_outdoors"))
        return next((str(seat.facts["side"]) for seat in said), None)

    @cached_property
    def fire_room(self) -> str | None:
        """Where the fire seems to be, which may be wrong."""
        found = (each.target for each in self.found("fire_found"))
        behind = (way.room for way in self.burning if not self.burning_outdoors)
        return next(iter((*self._seats, *found, *behind)), None)

    @cached_property
    def fire_storey(self) -> int | None:
        return next((way.storey for way in self.seen.ways if way.room == self.fire_room), None)

    @cached_property
    def windward(self) -> str | None:
        """The side that a strong wind strikes."""
        x, y = self.board.wind_m_s
        if math.hypot(x, y) < STRONG_WIND_M_S:
            return None
        return min(SIDES, key=lambda side: SIDES[side][0] * x + SIDES[side][1] * y)

    @cached_property
    def doors(self) -> list[Way]:
        """Best first: not above the fire, with the wind behind, on the street, and nearest."""
        fire_m = next((way.along_m for way in self.seen.ways if way.room == self.fire_room), 0)
        level = min(1, self.fire_storey if self.fire_storey is not None else 1)

        def drawbacks(door: Way) -> tuple[float, ...]:
            upwind = self.windward in (None, door.side)
            # An overhead door is slow to force, and a great vent once it is up.
            awkward = (not upwind, door.width_m > OVERHEAD_DOOR_M, door.side != "side_a")
            return (abs(door.storey - level), *awkward, abs(door.along_m - fire_m))

        return sorted((way for way in self.seen.ways if way.is_door), key=drawbacks)

    @cached_property
    def forced(self) -> set[str]:
        """The doors and windows that crews have opened."""
        opened = (each for each in self.heard(events.OpeningChanged) if each.open and each.unit)
        return {each.opening for each in opened} & self.ways.keys()

    @cached_property
    def has_a_way_in(self) -> bool:
        return any(door.id in self.forced for door in self.doors)

    @cached_property
    def water_on_fire(self) -> list[events.WaterOn]:
        return [water for water in self.heard(events.WaterOn) if not water.on_exposure]

    @cached_property
    def knocked_down_s(self) -> float | None:
        """When a crew last said so, unless there have been flames or great heat well after that."""
        out_s = last_s(self.done("attack", "overhaul"))
        down_s = last_s(self.found("knocked_down")) if self.found("knocked_down") else out_s
        signs = [
            *(sight.t for sight in self.seen.sights if _has_flames(sight.front)),
            *(report.t for report in self.heard(events.Report) if _has_flames(report.content)),
            *(each.t for each in self.heard(events.OrderQuestioned) if each.danger == "feeds_fire"),
            *(each.t for each in self.found("fire_in_attic")),
            *(each.t for each in self.heard(events.BackingOut) if each.hazard == "heat"),
            *(each.t for each in self.heard(events.TaskFailed) if each.by_heat),
        ]
        came_back = any(t > max(down_s + 30, out_s) for t in signs)
        return None if down_s == NEVER or came_back else down_s

    @property
    def is_knocked_down(self) -> bool:
        return self.knocked_down_s is not None

    @property
    def is_attic_unfought(self) -> bool:
        is_found = bool(self.found("fire_in_attic"))
        return is_found and not any(water.target == ATTIC for water in self.water_on_fire)

    @cached_property
    def is_ventilation_wanted(self) -> bool:
        """Whether a crew has asked for it."""
        said: list[events.Report | events.HeldUp]
        said = [*self.heard(events.Report), *self.heard(events.HeldUp)]
        return any(any(_within(each.content, "ventilation", "needing")) for each in said)

    @cached_property
    def is_losing(self) -> bool:
        """Whether a line has lately said that it is making no headway."""
        said = (each for each in self.heard(events.HeldUp) if self.t - each.t < 120)
        stuck = any(each.content.key == "reporting.no_headway" for each in said)
        return stuck and not self.is_knocked_down

    @cached_property
    def is_lost(self) -> bool:
        """Whether the house is past going into."""
        parts = [fall.part for fall in self.heard(events.Collapse)]
        parts += [warning.sagging for warning in self.heard(events.CollapseWarning)]
        if {*parts} - {"ceiling"} or self.found("floor_soft"):
            return True
        first = self.seen.sights[0]
        at_first = [r.content for r in self._sides_reported if r.t - first.t < _TIMBER_LASTS_S]
        # Flames below and fire in the attic, before anyone has begun, mean a long head start.
        if first.roof_alight and any(map(_has_flames, (first.front, *at_first))):
            return True
        settled: list[events.Event] = [*self.done("attack", "overhaul")]
        settled += [each for each in self.found("knocked_down") if each.target == ATTIC]
        for found_s in (each.t for each in self.found("fire_in_attic")):
            due_s = found_s + _TIMBER_LASTS_S
            if self.t >= due_s and not any(found_s <= each.t <= due_s for each in settled):
                return True
        falls = (each.t + _TIMBER_LASTS_S for each in self.heard(events.Collapse))
        due_s = min(self._roof_spent_s, *falls, math.inf)
        return self.t >= due_s and not any(e.t <= due_s for e in self.found("knocked_down"))

    @property
    def _roof_spent_s(self) -> float:
        """When the eaves will have glowed for as long as timber lasts. They may cool again."""
        left_s, sights = float(_TIMBER_LASTS_S), self.seen.sights
        for sight, until_s in zip(sights, [*(s.t for s in sights[1:]), math.inf], strict=True):
            if sight.roof_alight:
                if until_s - sight.t >= left_s:
                    return sight.t + left_s
                left_s -= until_s - sight.t
        return math.inf

    @property
    def may_be_lost(self) -> bool:
        """With fire in the attic on arrival, no one is committed until every side has been seen."""
        return self.is_lost or (self.seen.sights[0].roof_alight and not self.has_walked_round)

    @cached_property
    def threatened(self) -> list[str]:
        """The sides on which a neighbour is scorching, or stands close to the fire's windows."""
        harmed = [n.side for n in self.board.neighbours if n.next_door and n.state != "sound"]
        rooms = {way.room for way in self.burning}
        facing = {way.side for way in self.seen.ways if way.room in rooms and not way.is_door}
        close = [side for side, gap_m in self.seen.gaps_m if gap_m < _CLOSE_M and side in facing]
        alight = [n.side for n in self.board.neighbours if n.next_door and n.state == "burning"]
        return list(dict.fromkeys(alight if self.is_knocked_down else [*harmed, *close]))

    @cached_property
    def threatened_downwind(self) -> str | None:
        """A strong wind lays the flames on that neighbour, which cannot wait for a second line."""
        x, y = self.board.wind_m_s
        sides = (
            s for s in self.threatened if SIDES[s][0] * x + SIDES[s][1] * y > STRONG_WIND_M_S / 2
        )
        return next(sides, None) if self.windward and not self.board.victims else None

    @cached_property
    def roll_call_due_s(self) -> float:
        """The last time that something happened which calls for one."""
        changes = (b for a, b in pairwise(self.given("strategy")) if a.target != b.target)
        falls = (fall for fall in self.heard(events.Collapse) if fall.part != "ceiling")
        causes = (
            *changes,
            *falls,
            *self.given("evacuate"),
            *self.given("strategy", target="defensive"),
            *self.heard(events.FirefighterRescued),
            *self.heard(events.Timer),
        )
        return max((cause.t for cause in causes), default=NEVER)


def _within(said: object, key: str, group: str = "reporting") -> Iterator[Phrase]:
    """Every part of a report that is of this kind."""
    if isinstance(said, Phrase):
        if said.key == f"{group}.{key}":
            yield said
        said = tuple(said.facts.values())
    for part in said if isinstance(said, tuple) else ():
        yield from _within(part, key, group)


def _names(phrase: Phrase, fact: str) -> tuple[str, ...]:
    names = phrase.facts[fact]
    return tuple(map(str, names)) if isinstance(names, tuple) else ()


def _has_flames(said: object) -> bool:
    outside = any(shown.facts["most"] == "fire" for shown in _within(said, "showing"))
    # A crew that says "knocked down" does not also speak of what still flickers.
    rooms = (room.facts for room in _within(said, "room"))
    return outside or any(room["fire"] and not room["knocked_down"] for room in rooms)
