"""Looking things up in what the officer has heard."""

import math
from collections import defaultdict
from typing import TypeVar

from fireground.drills.officer.observation import Observation
from fireground.exercise import events
from fireground.exercise.events import Event, OrderAccepted, TaskEvent
from fireground.exercise.orders import Order

E = TypeVar("E", bound=Event)
NEVER = -math.inf
_SAID_JUST_NOW_S, _TRIES_AGAIN_S, _MOST_TRIES = 12, 45, 2


def last_s(among: list[E]) -> float:
    return among[-1].t if among else NEVER


class RadioLog:
    """The events of one observation, by kind."""

    def __init__(self, seen: Observation) -> None:
        self.t = seen.board.t
        self._by_kind: dict[type[Event], list[Event]] = defaultdict(list)
        for event in seen.heard:
            self._by_kind[type(event)].append(event)

    def heard(self, kind: type[E]) -> list[E]:
        return [event for event in self._by_kind.get(kind, ()) if isinstance(event, kind)]

    def given(self, *tasks: str, target: str | None = None) -> list[OrderAccepted]:
        orders = (order for order in self.heard(OrderAccepted) if order.task in tasks)
        return [order for order in orders if target in (None, order.target)]

    def done(self, *tasks: str) -> list[events.TaskDone]:
        return [event for event in self.heard(events.TaskDone) if event.task in tasks]

    def failed(self, *tasks: str) -> list[events.TaskFailed]:
        return [event for event in self.heard(events.TaskFailed) if event.task in tasks]

    def found(self, *findings: str) -> list[events.Volunteered]:
        return [event for event in self.heard(events.Volunteered) if event.finding in findings]

    def is_futile(self, order: Order) -> bool:
        """Whether it has only just been given, or lately came to nothing, or is always refused."""

        def is_same(event: OrderAccepted | events.OrderRefused | TaskEvent) -> bool:
            same_place = order.target in (None, event.target)
            return (event.unit, event.task) == (order.unit, order.task) and same_place

        refused = [
            event
            for event in self.heard(events.OrderRefused)
            if is_same(event) or event.words == (order.words or str(order))
        ]
        # Once the hydrant is known to be dead, the same order means passing on a tank.
        ended = (e for e in self.heard(events.TaskFailed) if e.cause.key != "because.hydrant_dead")
        failed = list(filter(is_same, ended))
        given = list(filter(is_same, self.heard(OrderAccepted)))
        # Each refusal doubles the wait, so an order that cannot be taken does not fill the air.
        wait_s = _TRIES_AGAIN_S * 2 ** max(0, len(refused) - 1)
        return (
            self.t - last_s(given) < _SAID_JUST_NOW_S
            or self.t - last_s(refused) < wait_s
            or self.t - last_s(failed) < _TRIES_AGAIN_S / (1 if failed[_MOST_TRIES:] else 3)
        )
