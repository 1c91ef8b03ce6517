"""Looking things up in a record, with no judgement of them."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from fireground.exercise.events import Event, OrderAccepted, OrderRefused, TaskDone
from fireground.exercise.orders import NO_ORDER
from fireground.exercise.status import Status, UnitStatus
from fireground.review.record import Record
from fireground.review.rubric import Cite
from fireground.review.scoring.jobs import Job, jobs_in
from fireground.review.scoring.mishearings import Mishearings
from fireground.scenario.house import OUTSIDE

E = TypeVar("E", bound=Event)


def when(event: Event) -> float:
    """An order counts from when the operator began to enter it."""
    began_s = event.began_s if isinstance(event, OrderAccepted) else None
    return event.t if began_s is None else began_s


def first(among: Iterable[E], from_s: float = 0, to_s: float = float("inf")) -> E | None:
    return next((event for event in among if event.t >= from_s and when(event) <= to_s), None)


class RecordLookups:
    """A record's events, orders and statuses, by kind and by time."""

    def __init__(self, record: Record) -> None:
        self.record, self.house, self.end_s = record, record.scenario.house, record.end_s
        self.statuses, self.samples = record.statuses, record.samples
        self.fire_room = self.house.furniture[record.spec.fire.seat].room
        self.fire_place = self.house.furniture[record.spec.fire.seat].place
        """That room; or the attic, or a place outdoors, if the fire began there."""
        self.judged_to_s = record.spec.judged_to_s
        self.mishearings = Mishearings(record.events)
        self._marked = [
            event
            for event in record.events
            if not (self.mishearings.excuses(event) or _is_only_talk(event))
        ]

    def events(self, *kinds: type[E]) -> list[E]:
        return [event for event in self._marked if isinstance(event, kinds)]

    def orders(self, *tasks: str, target: str | None = None) -> list[OrderAccepted]:
        given = (order for order in self.events(OrderAccepted) if order.task in tasks)
        return [order for order in given if target in (None, order.target)]

    def done(self, *tasks: str) -> list[TaskDone]:
        return [event for event in self.events(TaskDone) if event.task in tasks]

    @cached_property
    def jobs(self) -> list[Job]:
        jobs = jobs_in(self.record.events)
        return [job for job in jobs if not self.mishearings.excuses(job.order)]

    def job_of(self, unit: str, t: float) -> Job | None:
        return next((j for j in reversed(self.jobs) if j.unit == unit and j.is_running(t)), None)

    def status(self, t: float) -> Status:
        return self.statuses[min(int(t), len(self.statuses) - 1)]

    def first_second(self, holds: Callable[[Status], object], from_s: float = 0) -> float | None:
        return next((status.t for status in self.statuses[int(from_s) :] if holds(status)), None)

    def stopped_before(self, due_s: float | None = None) -> bool:
        """Whether the exercise ended before something fell due. All is due by the judged end."""
        return self.end_s < min(self.judged_to_s, self.judged_to_s if due_s is None else due_s)

    @property
    def companies(self) -> int:
        """Those that are sent without being asked for, and can fight fire."""
        units = self.record.spec.units.values()
        return sum(not u.on_call and u.kind not in ("ambulance", "chief") for u in units)

    def kind_of(self, unit: UnitStatus) -> str:
        return self.record.spec.units[unit.company].kind

    def room_of(self, place: str) -> str:
        return self.house.openings[place].room if place in self.house.openings else place

    def rooms_of(self, unit: UnitStatus) -> set[str]:
        return {self.house.space_at(*member.at) for member in unit.members} - {OUTSIDE}

    def the_end(self, words: str) -> Cite:
        return Cite(t=self.end_s, text=f"The exercise ends: {words}.")


def _is_only_talk(event: Event) -> bool:
    """An acknowledgement or a warning is no order, so it is not an unclear one."""
    # A format 1 record gives no cause.
    cause = event.cause if isinstance(event, OrderRefused) else None
    return cause is not None and cause.facts.get("question") == NO_ORDER
