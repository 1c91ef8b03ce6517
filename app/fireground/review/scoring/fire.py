"""What the fire and the house did, as far as the score needs to know."""

from functools import cached_property

from fireground.exercise.events import (
    Collapse,
    CollapseWarning,
    Event,
    FanChanged,
    HouseLost,
    OpeningChanged,
    Volunteered,
    WaterOff,
    WaterOn,
)
from fireground.review.rubric import Cite
from fireground.review.scoring.lookups import RecordLookups, first, when
from fireground.scenario.house import ATTIC, Opening

KNOCKED_DOWN_KW = 250
_ISOLATED_WITHIN_S = 60


class FireQueries(RecordLookups):
    """What a rule may ask about the fire, the water on it and the rooms round it."""

    @cached_property
    def unsafe(self) -> Cite | None:
        since = next((sample.t for sample in self.samples if sample.unsafe), None)
        words = "Fire has the structure: it is past going into."
        return None if since is None else Cite(t=since, text=words)

    @cached_property
    def warnings(self) -> list[Event]:
        """What the officer was told of fire in the structure."""
        told = self.events(Collapse, CollapseWarning, HouseLost)
        found = self.events(Volunteered)
        signs = (each for each in found if each.finding in ("fire_in_attic", "floor_soft"))
        return sorted([*told, *signs], key=when)

    @cached_property
    def plainly_unsafe(self) -> Cite | None:
        """From when it is unsafe, and a warning or flames at an opening could have told so."""
        if not self.unsafe:
            return None
        # Flames that were put out before the timber gave cause say nothing of it.
        since = self.samples[int(self.unsafe.t) :]
        flames = (s.t for s in since if any(v.most == "fire" for v in s.sides.values()))
        signs = [*(warning.t for warning in self.warnings), *flames]
        if self.samples[0].unsafe:
            return self.unsafe
        return Cite(t=max(self.unsafe.t, min(signs)), text=self.unsafe.text) if signs else None

    @cached_property
    def lost_on_arrival(self) -> bool:
        return self.unsafe is not None and self.unsafe.t <= 60

    @property
    def first_water(self) -> WaterOn | None:
        """Where the house is past saving, the water is for the neighbours."""
        return first(self.events(WaterOn) if self.lost_on_arrival else self.water_on_fire)

    @cached_property
    def water_on_fire(self) -> list[WaterOn]:
        """Where the fire began, or into a room too hot to enter. Wetting down is no attack."""

        def is_attack(water: WaterOn) -> bool:
            burning = [self.fire_place, *self.samples[int(water.t)].deadly]
            job = self.job_of(water.unit, water.t)
            is_mopping_up = job and job.task == "overhaul" and water.target != ATTIC
            return self.room_of(water.target) in burning and not is_mopping_up

        return list(filter(is_attack, self.events(WaterOn)))

    def water_off_s(self, water: WaterOn) -> float:
        later = self.record.events[self.record.events.index(water) :]
        off = (e.t for e in later if isinstance(e, WaterOff) and e.unit == water.unit)
        return next(off, self.end_s)

    @cached_property
    def knocked_down(self) -> Cite | None:
        """From when it stays small, after water."""
        if not self.water_on_fire:
            return None
        large = [sample.t for sample in self.samples if sample.hrr_kw > KNOCKED_DOWN_KW]
        since = max([self.water_on_fire[0].t, *large]) + 1
        return Cite(t=since, text="The fire is knocked down.") if since < self.end_s else None

    def is_knocked_down(self, t: float) -> bool:
        """As far as anyone could tell then. It may yet come back."""
        lately = [sample.hrr_kw for sample in self.samples[max(0, int(t) - 10) : int(t) + 2]]
        is_small = bool(lately) and sum(lately) / len(lately) <= KNOCKED_DOWN_KW
        for_good = self.knocked_down is not None and self.knocked_down.t <= t + 1
        return for_good or (is_small and first(self.water_on_fire, 0, t) is not None)

    def is_shut_off(self, room: str, t: float) -> bool:
        ways = (o for o in self.house.openings.values() if room in o.spaces and not o.exterior)
        shut = all(way.traits.has_leaf and way.id not in self.status(t).open for way in ways)
        return shut and room != self.fire_room

    def is_isolated(self, room: str, t: float) -> bool:
        """Whether it was shut off from the fire at this time or soon after, or was about to be."""
        soon = range(int(t), int(t) + _ISOLATED_WITHIN_S + 1)
        doors = [o.id for o in self.house.openings.values() if room in o.spaces]
        trying = (j for j in self.jobs if j.task in ("veis", "close_door") and j.place in doors)
        cut_short = self.end_s < soon[-1] and any(job.end is None for job in trying)
        return (cut_short and room != self.fire_room) or any(
            self.is_shut_off(room, s) for s in soon
        )

    @cached_property
    def openings_made(self) -> list[tuple[OpeningChanged, Opening]]:
        """Each time that a door, a window or the roof was opened, by crews or by heat."""
        opened = (event for event in self.events(OpeningChanged) if event.open)
        ways = self.house.openings
        return [(event, ways[event.opening]) for event in opened if event.opening in ways]

    @cached_property
    def vents(self) -> list[OpeningChanged | FanChanged]:
        """Windows, roof and fans that could feed the fire. A way out for someone is not one."""
        opened = (
            event
            for event, way in self.openings_made
            if event.unit
            and (way.traits.glazed or way.traits.in_roof)
            and event.how != "broken_out"
            and (way.traits.in_roof or not self.is_isolated(way.room, event.t))
        )
        fans = (fan for fan in self.events(FanChanged) if fan.running)
        return sorted([*opened, *fans], key=when)

    @cached_property
    def searchable(self) -> set[str]:
        """Rooms that could be entered for a minute or more while the structure was sound."""
        return self.enterable_for(60)

    def enterable_for(self, seconds: float) -> set[str]:
        sound = [sample for sample in self.samples if not sample.unsafe]
        needed = min(seconds, len(self.samples))
        return {r for r in self.house.rooms if sum(r not in s.deadly for s in sound) >= needed}

    def unsearched(self, t: float, times: int = 1) -> list[str]:
        searched = self.status(t).searched
        return [room for room in sorted(self.searchable) if searched.get(room, 0) < times]
