"""A record, with the questions that several rules ask of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from fireground.exercise.events import (
    Collapse,
    CollapseWarning,
    Event,
    FireOut,
    Injected,
    Mayday,
    OrderAccepted,
    OrderQuestioned,
    OrderRefused,
    Relieved,
    TaskCancelled,
    TaskFailed,
    TaskStarted,
    VictimFound,
    VictimReported,
)
from fireground.exercise.orders import ALL, COMMAND
from fireground.exercise.status import UnitStatus
from fireground.exercise.tasks.task import TASKS
from fireground.review.rubric import Cite
from fireground.review.scoring.fire import FireQueries
from fireground.review.scoring.jobs import Job
from fireground.review.scoring.lookups import first

LEAVING = ("withdraw", "evacuate", "recycle", "rehab")
"""The tasks that bring a crew out."""
_STRAYS_AFTER_S = 15
"""A crew may lean out of a room for this long, to reach its door."""
_REACTS_WITHIN_S, _RECALLS_WITHIN_S = 60, 20


@dataclass(frozen=True)
class Entry:
    """A crew going in on an order, or being stopped only by the heat."""

    order: OrderAccepted | TaskStarted
    unit: str
    t: float
    went_in: bool
    isolated: bool = False
    """It went by a window into one room, which was or soon was shut off from the fire."""

    @property
    def cites(self) -> list[Event | Cite]:
        did = "goes in" if self.went_in else "is stopped by the heat"
        return [self.order, Cite(t=self.t, text=f"{self.unit} {did}.")]


class RecordQueries(FireQueries):
    """What a rule may ask about a recorded exercise. It adds the crews to the fire."""

    def is_interior(self, order: OrderAccepted | TaskStarted) -> bool:
        if order.unit == COMMAND or (task := TASKS.get(order.task)) is None:
            return False
        opening = self.house.openings.get(order.target or "")
        indoors = order.target in self.house.rooms or bool(opening and not opening.exterior)
        return task.interior or (indoors and not {"room", "door"}.isdisjoint(task.done_at))

    @cached_property
    def entries(self) -> list[Entry]:
        found = []
        for before, now in pairwise(self.statuses):
            was_in = {unit.id for unit in before.units if unit.inside_s}
            for unit in (u for u in now.units if u.inside_s and u.id not in was_in):
                job = self.job_of(unit.id, now.t) or self._meant_instead(unit.id, now.t)
                # A team that is formed indoors has not gone in a second time.
                if job and any(u.id == unit.id for u in before.units):
                    found.append(Entry(job.order, unit.id, now.t, True, self._is_veis(unit, now.t)))
        for job in self.jobs:
            if isinstance(job.end, TaskFailed) and job.end.by_heat:
                during = self.statuses[int(job.start.t) : int(job.end.t) + 1]
                if not any(u.inside_s for s in during for u in s.units if u.id == job.unit):
                    found.append(Entry(job.order, job.unit, job.end.t, False))
        return sorted(found, key=lambda entry: entry.t)

    def _meant_instead(self, unit: str, t: float) -> Job | None:
        """A crew that went in on a misheard order has made an entry if the right one took it in."""
        wrong = next((j for j in self.mishearings.jobs if j.unit == unit and j.is_running(t)), None)
        if not (wrong and wrong.end):
            return None
        right = self.job_of(unit, wrong.end.t + 1)
        return right if right and self.is_interior(right.order) else None

    def stay(self, unit: str, t: float) -> Iterator[tuple[float, UnitStatus]]:
        """Each second from `t` until the crew is next outside."""
        later = ((s.t, u) for s in self.statuses[int(t) :] for u in s.units if u.id == unit)
        return takewhile(lambda each: each[1].inside_s, later)

    def _is_veis(self, unit: UnitStatus, t: float) -> bool:
        """By what was done, whether it took one order or three."""
        for room in self.rooms_of(unit):
            outer = (w for w in self.house.openings.values() if w.exterior and w.room == room)
            by_window = any(way.traits.glazed and way.id in self.status(t).open for way in outer)
            if by_window and self.is_isolated(room, t):
                return True
        return False

    @cached_property
    def dry_entries(self) -> list[Entry]:
        def is_dry(t: float) -> bool:
            return not (self.has_water_ready(t) or self.known_rescue(t))

        def strays(entry: Entry) -> bool:
            stay = list(self.stay(entry.unit, entry.t))
            room = self.rooms_of(stay[0][1])
            beyond = (t for t, unit in stay if self.rooms_of(unit) - room)
            return sum(map(is_dry, beyond)) > _STRAYS_AFTER_S

        def was_sent_dry(entry: Entry) -> bool:
            """A line that bursts as the crew reaches the door leaves no time to call it back."""
            return is_dry(entry.t) and is_dry(max(entry.order.t, entry.t - _RECALLS_WITHIN_S))

        return [e for e in self.entries if was_sent_dry(e) and (not e.isolated or strays(e))]

    @cached_property
    def entries_without_two_out(self) -> list[Entry]:
        def alone(entry: Entry) -> bool:
            excused = self.known_rescue(entry.t) or first(self.events(FireOut), 0, entry.t)
            # Two of a crew that goes in by a window stay outside it.
            going_in = None if entry.order.task == "veis" else entry.unit
            return self.outside(entry.t, going_in) < 1 and not excused

        return list(filter(alone, self.entries))

    def known_rescue(self, t: float) -> bool:
        """Known beforehand: one who is found on going in excuses nothing."""
        status = self.status(max(0, t - 1))
        return bool(status.maydays) or any(v.state in ("reported", "found") for v in status.victims)

    def lines(self, t: float) -> list[UnitStatus]:
        return [unit for unit in self.status(t).units if unit.line and unit.line.charged]

    def has_water_ready(self, t: float) -> bool:
        """Whether a line is charged, in a crew's hands or not, or the fire needs none."""
        laid_down = any(line.charged for line in self.status(t).loose_lines)
        return bool(self.lines(t)) or laid_down or self.is_knocked_down(t)

    def outside(self, t: float, going_in: str | None = None) -> int:
        """Firefighters on the ground outside and fit, besides the commander."""
        count = 0
        for unit in self.status(t).units:
            fit = sum(m.pose != "lie" and m.at[2] < 0.1 for m in unit.members)
            if unit.task == "veis":
                count += max(0, len(unit.members) - 2)
            elif self.kind_of(unit) != "ambulance" and not unit.inside_s and unit.id != going_in:
                count += fit
        return count

    def muddles(self, within_s: float) -> list[Event]:
        """Orders refused, or countermanded almost at once with nothing new to explain it."""
        news = self.events(
            Mayday, VictimReported, VictimFound, Collapse,
            CollapseWarning, OrderQuestioned, Injected, Relieved,
        )  # fmt: skip
        hasty = (
            job.end
            for job in self.jobs
            if isinstance(job.end, TaskCancelled)
            and job.end.t - job.order.t < within_s
            and not self.mishearings.caused(job.end)
            and not first(news, job.end.t - _REACTS_WITHIN_S, job.end.t)
            and not any(o.unit == ALL and o.t == job.end.t for o in self.orders("evacuate"))
        )
        return [*self.events(OrderRefused), *hasty]

    def maydays(self, task: str, within_s: float) -> list[Mayday]:
        """Those that called for this order. It is not owed to someone who is already out."""

        def is_owed(call: Mayday) -> bool:
            due_s = call.t + within_s
            was_given = first(self.orders(task), call.t, due_s)
            return bool(was_given or (self.status(due_s + 1).maydays and self.can_answer(call)))

        return list(filter(is_owed, self.events(Mayday)))

    def can_answer(self, call: Mayday) -> bool:
        """Orders from a file were written beforehand, and cannot answer a stroke of bad luck."""
        falls = (fall for fall in self.events(Collapse) if fall.part == "ceiling")
        by_chance = call.trouble == "lost" or any(fall.t == call.t for fall in falls)
        sprung = any(inject.t == call.t for inject in self.events(Injected))
        return sprung or not (by_chance and self.record.options.scripted)
