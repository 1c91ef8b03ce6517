"""The officer's tactical worksheet: who is doing what, who is free, and what is left to do."""

from collections.abc import Iterable
from functools import cached_property

from fireground.drills.officer.observation import Observation, Way
from fireground.drills.officer.radio_log import NEVER, last_s
from fireground.drills.officer.size_up import SizeUp
from fireground.exercise import events
from fireground.exercise.orders import Order
from fireground.exercise.status import UnitStatus
from fireground.exercise.tasks.task import TASKS

ENGINE, TRUCK = ("engine", "rescue", "ladder"), ("ladder", "rescue", "engine")
"""Kinds of company, in the order in which they are chosen for hose work and for the rest."""
_IN_SIGHT_S = 20
"""A company this near is given its orders as it pulls up."""
_FIRST_ALARM_S = _SURE_AFTER_S = 120


def work_of(unit: UnitStatus) -> list[str]:
    """Its task, and those that wait their turn."""
    return [*filter(None, [unit.task]), *(order.split()[0] for order in unit.waiting)]


def has_line(unit: UnitStatus) -> bool:
    return bool(unit.line and unit.line.charged)


def is_flowing(unit: UnitStatus) -> bool:
    return bool(unit.line and unit.line.aim)


class Worksheet(SizeUp):
    """Adds the crews to the size-up. It is drawn up afresh for each decision, and keeps nothing."""

    def __init__(self, seen: Observation) -> None:
        super().__init__(seen)
        self.companies = dict(seen.companies)
        self.crews = [unit for unit in seen.board.units if self.kind_of(unit) in ENGINE]

    def kind_of(self, unit: UnitStatus) -> str:
        return self.companies[unit.company].kind

    def strength(self, unit: UnitStatus) -> int:
        if unit.aboard or not unit.on_scene:
            return self.companies[unit.company].crew
        return sum(member.pose != "lie" for member in unit.members)

    @cached_property
    def first_alarm(self) -> int:
        """The companies that are here, or will be within two minutes."""
        return len({u.company for u in self.crews if u.due_s <= self.t + _FIRST_ALARM_S})

    def on_call(self, *kinds: str) -> list[str]:
        """Those of these kinds that dispatch still has."""
        sent = {unit.company for unit in self.board.units}
        left = {company.kind for sign, company in self.companies.items() if sign not in sent}
        return [kind for kind in kinds if kind in left]

    def doing(self, *tasks: str) -> list[UnitStatus]:
        return [unit for unit in self.crews if not set(tasks).isdisjoint(work_of(unit))]

    def places_of(self, *tasks: str) -> set[str | None]:
        """Where these tasks are being done, or are about to be."""
        waiting = (order.split() for unit in self.crews for order in unit.waiting)
        later = {words[1] for words in waiting if words[0] in tasks and words[1:]}
        return later | {unit.target for unit in self.crews if unit.task in tasks}

    def rooms_of(self, *tasks: str) -> set[str | None]:
        """The same, with each door or window taken for the room behind it."""
        return self._rooms_at(self.places_of(*tasks))

    def _rooms_at(self, places: Iterable[str | None]) -> set[str | None]:
        return {self.ways[place].room if place in self.ways else place for place in places}

    @cached_property
    def inside(self) -> list[UnitStatus]:
        return [unit for unit in self.crews if unit.inside_s]

    @cached_property
    def lines(self) -> list[UnitStatus]:
        """The crews that have a line for this house, or are getting one."""
        pulling, next_door = self.doing("stretch"), self.doing("protect_exposure")
        return [u for u in self.crews if (u.line or u in pulling) and u not in next_door]

    @cached_property
    def has_water(self) -> bool:
        return any(map(has_line, self.lines))

    def can_flow(self, unit: UnitStatus) -> bool:
        """Its line is charged, and the engine behind it has not run dry."""
        dry = {rig.id for rig in self.board.apparatus if not (rig.tank_l or rig.supplied)}
        return bool(unit.line and unit.line.charged and unit.line.engine not in dry)

    @property
    def is_anyone_to_save(self) -> bool:
        return bool(self.board.maydays) or any(v.state != "rescued" for v in self.board.victims)

    @property
    def unfought_outdoors(self) -> list[str]:
        wetted = {water.target for water in self.water_on_fire}
        return [place for place in self.burning_outdoors if place not in wetted]

    @cached_property
    def unfought_rooms(self) -> list[str]:
        """Those in which a crew has found fire since the last knockdown, with no line sent yet."""
        down = self.found("knocked_down")
        return [
            str(fire.target)
            for fire in self.found("fire_found")
            if down and last_s(down) < fire.t > last_s(self.given("attack", target=fire.target))
        ]

    def free(self, kinds: tuple[str, ...] = TRUCK) -> list[UnitStatus]:
        """Those with no order, best first. Only hose work waits for the right kind to pull up."""
        ready = (
            unit
            for unit in self.crews
            if unit.due_s <= self.t + _IN_SIGHT_S
            and not work_of(unit)
            and self.strength(unit) > 1
            and unit.id != self.board.command.commander
        )
        by_kind = sorted(ready, key=lambda u: (kinds.index(self.kind_of(u)), u.due_s))
        return by_kind if kinds == ENGINE else sorted(by_kind, key=lambda u: not u.on_scene)

    def hands(self, kinds: tuple[str, ...] = TRUCK) -> list[UnitStatus]:
        """Those that are free, and are not needed on the first line or still busy on it."""
        first = self.lines[:1] if not (self.is_under_control or self.attackers) else []
        # A fire can come back, so a line that is inside stays until the ceiling is being opened.
        if self.doing("search") and not (self.done("overhaul") or self.doing("overhaul")):
            first += [unit for unit in self.lines if unit.inside_s][:1]
        return sorted((u for u in self.free(kinds) if u not in first), key=has_line)

    @cached_property
    def attackers(self) -> list[UnitStatus]:
        return self.doing("attack")

    @cached_property
    def had_a_casualty(self) -> list[UnitStatus]:
        """The crews that have had a member down, and have not been sent to rehab since."""
        called_s = {call.unit: call.t for call in self.heard(events.Mayday)}
        rested_s = {order.unit: order.t for order in self.given("rehab")}
        return [u for u in self.crews if called_s.get(u.id, NEVER) > rested_s.get(u.id, NEVER)]

    def asks_too_much(self, order: Order) -> bool:
        """Such a crew goes in again only for a life, or at a fire that is not knocked down."""
        if all(unit.id != order.unit for unit in self.had_a_casualty) or order.task == "rescue":
            return False
        is_vital = order.task == "attack" and not self.is_knocked_down
        return (TASKS[order.task].interior and not is_vital) or order.task == "rit"

    def may_go_in(self, unit: UnitStatus) -> bool:
        """Two in, two out: another crew is outside, and has no order that will take it in."""
        others = (u for u in self.crews if u is not unit and u.members and not u.inside_s)
        stays_out = (u for u in others if not any(TASKS[task].interior for task in work_of(u)))
        return self.board.strategy == "offensive" and not self.is_lost and any(stays_out)

    def has_done_its_work_outside(self, unit: UnitStatus) -> bool:
        """Siding, eaves and a basement's joists burn on after the flames are down."""
        began_s = last_s([water for water in self.water_on_fire if water.unit == unit.id])
        flowed_s = self.t - began_s if is_flowing(unit) else 0
        if unit.target in self.burning_outdoors or self.fire_storey == 0:
            return flowed_s > 75
        long_enough = flowed_s > (40 if self.was_driven_out else 20)
        return unit.task == "exterior_water" and (self.is_knocked_down or long_enough)

    @cached_property
    def was_driven_out(self) -> bool:
        """Whether heat was the end of the last attack."""
        beaten_s = last_s([attack for attack in self.failed("attack") if attack.by_heat])
        backed_out = [each for each in self.heard(events.BackingOut) if each.hazard == "heat"]
        return max(beaten_s, last_s(backed_out)) > last_s(self.given("attack"))

    def may_stream(self, way: Way) -> bool:
        """Never into a room that a crew is in, or has been sent to, or may come to search."""
        sent = self.rooms_of("veis", "rescue")
        is_empty = way.room not in sent | {unit.place for unit in self.inside}
        is_open = way.id in self.board.open
        is_clear = is_empty and not self.doing("attack", "search")
        return is_clear and (is_open or not (way.is_door or way.needs_ladder))

    def window_of(self, room: str) -> Way | None:
        """One to go in by: the room is not burning, and no crew has tried it and had to stop."""
        windows = [way for way in self.seen.ways if way.room == room and not way.is_door]
        refused = (each for each in self.heard(events.OrderRefused) if each.task == "veis")
        tried = {each.target for each in self.given("veis")} | {each.target for each in refused}
        if room == self.fire_room or any(w in self.burning or w.id in tried for w in windows):
            return None
        calling = {victim.window for victim in self.board.victims}
        windows.sort(key=lambda way: (way.id not in calling, way.side != "side_a", -way.width_m))
        return next(iter(windows), None)

    @cached_property
    def bedrooms_in_smoke(self) -> list[str]:
        """Those not yet searched, the hottest first. The plan's labels say which are bedrooms."""
        smoky = (w for look in ("warm", "smoke") for w, seen in self.looks.items() if seen == look)
        rooms = dict.fromkeys(self.ways[window].room for window in smoky)
        return [room for room in rooms if "bed" in room and not self.board.searched.get(room)]

    @cached_property
    def bedrooms_left(self) -> list[str]:
        """Those that no one has searched or been sent to, the smoky ones first."""
        taken = self._rooms_at(order.target for order in self.given("search"))
        taken |= self.rooms_of("veis", "rescue")
        taken |= {self.fire_room, *(unit.place for unit in self.doing("search"))}
        rooms = dict.fromkeys([*self.bedrooms_in_smoke, *self.seen.rooms])
        return [
            r for r in rooms if "bed" in r and r not in taken and not self.board.searched.get(r)
        ]

    @cached_property
    def _sweeps(self) -> list[events.TaskDone]:
        return [search for search in self.done("search") if search.place is None]

    @property
    def is_search_ending(self) -> bool:
        """One crew has run out of rooms, while another is still at work in the last of them."""
        return any(u.since_s < last_s(self._sweeps) for u in self.doing("search") if u.task)

    def is_searched(self, times: int) -> bool:
        """A crew has been all through, so no room is unknown, and each has been reported."""
        counts = (self.board.searched.get(room, 0) for room in self.seen.rooms)
        has_swept = len(self._sweeps) >= times and not self.is_search_ending
        return min(counts) >= times and (has_swept or self.has_said("primary_complete"))

    def has_said(self, benchmark: str) -> bool:
        return bool(self.given("benchmark", target=benchmark))

    @cached_property
    def is_under_control(self) -> bool:
        """Knocked down, and then followed up from inside for long enough to be sure."""
        if self.knocked_down_s is None:
            return False
        outer = {*self.ways, *self.burning_outdoors}
        inner = [water.t for water in self.water_on_fire if water.target not in outer]
        since_s = max(self.knocked_down_s, min(inner, default=self.t))
        return self.t - since_s >= _SURE_AFTER_S or bool(self.done("attack"))

    @cached_property
    def is_hydrant_dead(self) -> bool:
        causes = (failure.cause.key for failure in self.failed("supply"))
        return "because.hydrant_dead" in causes or bool(self.heard(events.SupplyLost))
