"""From the steps of one turn to the orders that crews are given."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import cast

from fireground.exercise.orders import ALL, COMMAND, LineSize, Order, When
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.conditions import awaited, without_until
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.joining import absorb, take_over
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.lesser_verbs import settle_lesser_verb
from fireground.radio.understanding.meaning.outcome import Asked, Given, Reading
from fireground.radio.understanding.meaning.places import targets
from fireground.radio.understanding.meaning.prohibitions import (
    can_wait,
    forbid,
    forbidden_tasks,
    holds_back,
)
from fireground.radio.understanding.meaning.sequence import (
    Ban,
    share_condition,
    with_the_attack,
    with_the_rest,
    with_the_way_in,
)
from fireground.radio.understanding.meaning.sorts_of_task import (
    AT_NO_ONE_PLACE,
    DOOR_TASKS,
    ROOM_TASKS,
    WINDOW_TASKS,
)
from fireground.radio.understanding.meaning.steps import (
    Step,
    fill_in_place,
    settle_task,
)
from fireground.radio.understanding.meaning.turns import Turn
from fireground.radio.understanding.meaning.where import Where

_SHARES_OBJECT = {
    "ladder": ("vent_window", "veis"),
    "overhaul": ("salvage", "check_extension"),
    "salvage": ("overhaul",),
}
"""A verb that, said alone, takes the place of one of these after it."""


class Assignments:
    """Adds the orders that steps make to a reading, or the questions that they raise."""

    def __init__(self, reading: Reading, context: Context, layout: Layout) -> None:
        self._reading, self._context, self._layout = reading, context, layout

    def make(self, steps: list[Step], turn: Turn) -> None:
        last: Step | None = None
        when: When | None = None
        whole = with_the_rest(with_the_attack(self._joined(steps, turn)))
        for step in with_the_way_in(whole, self._layout):
            same_crew = last is not None and last.units == step.units
            try:
                orders = list(self._orders(step, turn))
            except UnclearError as question:
                self._ask(step, turn, question)
                continue
            if same_crew and orders and not orders[0].when:
                # A held order lets later ones go first, and an order to stop does not queue.
                wait = when if step.link == "then" or _is_leaving(last) else None
                if _would_cut_short(step, last):
                    wait = When("done")
                orders = [replace(order, when=order.when or wait) for order in orders]
            last, when = step, orders[0].when if orders else None
            self._add(step, orders, turn)

    def _ask(self, step: Step, turn: Turn, question: UnclearError) -> None:
        self._reading.ask(step.clause, str(question))
        said = [*filter(None, [step.condition]), step.clause]
        self._reading.asked = Asked(turn.address if step.units else None, said)

    def _add(self, step: Step, orders: list[Order], turn: Turn) -> None:
        reading, new = self._reading, []
        for order in orders:
            if step.clause.has("going_on", "first") and self._context.has_job(order, anywhere=True):
                reading.under_way.append(order)
            elif order.task == "withdraw" and Order(ALL, "evacuate") in reading.orders:
                continue
            elif self._resolved(order) not in map(self._resolved, reading.orders):
                new.append(order)
        reading.orders += new
        reading.from_report += new if step.by_report else []
        reading.given += [Given(turn.address, step.clause, new)] if new else []

    def _resolved(self, order: Order) -> Order:
        """A side or a room that has one door, or one window, is the same as that opening."""
        if order.task == "vent_roof":
            return replace(order, target=None)
        if order.task not in (*DOOR_TASKS, "fan", "vent_window", "veis"):
            return order
        ways = [
            way.id
            for way in self._layout.ways.values()
            if (way.kind == "window") == (order.task in WINDOW_TASKS)
            if order.target and order.target in (way.side, *way.rooms)
        ]
        return replace(order, target=ways[0]) if len(ways) == 1 else order

    def _joined(self, steps: list[Step], turn: Turn) -> list[Step]:
        joined: list[Step] = []
        bans: list[Ban] = []
        for at, step in enumerate(steps):
            before = joined[-1] if joined and joined[-1].units == step.units else None
            ruled_out = len(self._reading.prohibitions)
            try:
                if step.forbids and before and holds_back(step, before, self._layout):
                    if not can_wait(step):
                        self._reading.ask(joined.pop().clause)
                        raise UnclearError("Is that to be done now, or not?")
                    assert step.condition is not None
                    before.condition = without_until(step.condition)
                    continue
                if step.forbids and step.condition and step.condition.has("until"):
                    bans.append(Ban(replace(step), forbidden_tasks(step, self._layout), at))
                if step.forbids and not forbid(step, self._reading, self._context, self._layout):
                    continue
                self._settle(step, before)
                for ban in bans:
                    ban.delay(step, at)
                if before:
                    share_condition(before, step)
                while before and take_over(before, step, self._layout):
                    joined.pop()
                    self._settle(step, None)
                    before = joined[-1] if joined and joined[-1].units == step.units else None
                if not (before and absorb(before, step)):
                    joined.append(step)
                    _share_way_in(before, step)
                    _share_object(before, step)
            except UnclearError as question:
                # "Do not vent until" stands as a prohibition, even if it names nothing to vent.
                if not (step.forbids and len(self._reading.prohibitions) > ruled_out):
                    self._ask(step, turn, question)
        return joined

    def _settle(self, step: Step, before: Step | None) -> None:
        if step.by_report and "vague_lay" in step.notes and not step.is_placed:
            # An officer who arrives "laying a line" has named no hydrant and no supply.
            step.task = "supply" if "in" in step.clause.words else "stretch"
        elif "vague_lay" in step.notes and _leads_to_the_house(step):
            step.task = "stretch"
        if before and before.task in ("force_door", "open_door") and "attack" in step.clause.words:
            _go_in_by_it(step)
        fill_in_place(step, before, self._layout)
        present = [o.task for unit in step.units for o in self._context.orders_of(unit)]
        if before and before.task == "move" and not step.task and not step.is_placed:
            step.take_place(before.places)
        settle_task(step, step.units, present, self._layout)
        if step.task == "evacuate" and self._may_be_of_residents(step):
            if any(where.dwelling or where.storey for where in step.places):
                step.task = "search"
            elif not present and step.clause.words == ("evacuate", "the", "building"):
                raise UnclearError(
                    "Are they to come out, or to search and bring the residents out?"
                )
        if before and before.task == "stretch" and step.task in ("attack", "enter"):
            self._to_the_front_door(before)
        elif step.task == "stretch" and step.clause.words[:3] == ("on", "the", "attack"):
            step.task = "attack"
        elif step.task == "stretch" and step.clause.words[-2:] == ("the", "front"):
            self._to_the_front_door(step)

    def _may_be_of_residents(self, step: Step) -> bool:
        """As "evacuate" may be, to one crew that has yet to go into a building of several homes."""
        one_crew = len(step.units) == 1 and step.units[0] in self._context.signs
        outside = one_crew and step.units[0] not in self._context.inside()
        return "abandon" not in step.clause.words and outside and bool(self._layout.dwellings)

    def _to_the_front_door(self, stretch: Step) -> None:
        """A line that is taken "to the front", or to side A to go in, is wanted at the door."""
        doors = [
            w for w in self._layout.ways.values() if (w.kind, w.side) == ("entrance", "side_a")
        ]
        if stretch.places == [Where(sides=("side_a",))] and len(doors) == 1:
            stretch.places = [Where(sides=("side_a",), opening="door")]

    def _orders(self, step: Step, turn: Turn) -> Iterator[Order]:
        clause, context, layout = step.clause, self._context, self._layout
        settle_lesser_verb(step, context)
        if "fan_off" in step.notes:
            yield from (Order(unit, "shut_down", context.running_fan()) for unit in step.units)
            return
        if step.task == "stay_outside" and not (step.by_report or step.condition):
            ban = replace(step, clause=replace(clause, tags=(("task", "enter"),)), places=[])
            forbid(ban, self._reading, context, layout)
        if step.task in ("wait", "stay_outside"):
            return
        if not step.units and step.task == "par" and self._is_for_all(step):
            step.units = (ALL,)
        if not step.units and (step.task != "evacuate" or "purpose" in step.notes):
            # With dispatch called, "send me a ladder" asks for a company.
            to_dispatch = turn.address is not None and turn.address.has("dispatch")
            if not (to_dispatch and step.task in ("ladder", "rescue") and not step.is_placed):
                raise UnclearError("Which unit?")
            yield Order(COMMAND, "request", step.task)
            return
        if step.task == "search" and step.left_out and not step.is_placed:
            step.places = [Where(room) for room in layout.storeys]
        if "not" in step.notes and (not step.is_placed or clause.value("task") == "wait"):
            raise UnclearError("Where, then?")
        if "vague" in step.notes and not step.is_placed and step.task not in AT_NO_ONE_PLACE:
            raise UnclearError(f"This house has no place called {clause.words[-1]}. Where is that?")
        takes_away = ("out", "of") in pairwise(clause.words) or "off" in clause.words
        takes_away &= "from" in step.notes
        if takes_away and step.task in ("stretch", "fan", "ladder") and "smoke" not in clause.words:
            raise UnclearError("Move it to where?")
        task, places = TASKS[step.task], self._targets(step)
        sized = task.pulls_line or task.flows
        size = cast(LineSize | None, clause.value("size")) if sized else None
        engine = next(map(context.sign, clause.after("engine")), None) if task.pulls_line else None
        if task.pulls_line and clause.value("pump") == "their" and not engine:
            raise UnclearError("Off which engine?")
        for unit in step.units or (ALL,):
            until = step.condition is not None and step.condition.has("until") and not step.forbids
            condition = None if until else step.condition
            when = awaited(condition, step.task, unit, context, layout) if condition else None
            if step.task == "par" and not when and clause.words[-1] == "outside":
                when = When("outside")
            if step.task == "vent_roof" and "climbs" in step.notes and context.lacks_roof_ladder():
                yield Order(unit, "ladder", "roof")
            if step.task == "search" and not when and context.is_locked_up():
                when = self._once_inside(unit, step.by_report)
            for place in places:
                yield Order(unit, step.task, place, when=when, size=size, engine=engine)
            if clause.value("task") == "look":
                # A report at once would be of where they stand now.
                yield Order(unit, "report", when=When("done"))

    def _is_for_all(self, par: Step) -> bool:
        """A roll call is, and so is a PAR that follows an order to everyone."""
        return "roll" in par.clause.words or any(o.unit == ALL for o in self._reading.orders)

    def _once_inside(self, unit: str, by_report: bool) -> When | None:
        """A search of a locked house is refused, so one said with an attack waits for it."""
        earlier = {order.task for order in self._reading.orders if order.unit == unit}
        if any(order.task == "force_door" for order in self._reading.orders):
            return None
        if "attack" in earlier:
            return When("done", task="attack")
        return When("open") if by_report else None

    def _targets(self, step: Step) -> list[str | None]:
        clause, context = step.clause, self._context
        if step.task == "relieve":
            return [next(map(context.sign, clause.after("helped")), None)]
        if step.task == "cancel":
            return self._cancelled(step)
        likely = [where.room for where in step.last_named if where.room]
        likely += context.victims_rooms() if step.task in ("rescue", "search", "veis") else []
        places = step.places or [Where()]
        found = [t for where in places for t in targets(where, step.task, self._layout, likely)]
        if step.left_out and step.task in ROOM_TASKS:
            out = {t for where in step.left_out for t in targets(where, "search", self._layout, ())}
            if not (
                out <= {*self._layout.storeys} and (found := [t for t in found if t not in out])
            ):
                raise UnclearError("Where, then?")
        if step.task == "move" and None in found:
            raise UnclearError("Move to where?")
        return list(dict.fromkeys(filter(None, found))) or [None]

    def _cancelled(self, step: Step) -> list[str | None]:
        """With a task named, a crew that has other orders keeps them."""
        tags, context = step.clause.tags, self._context
        if ("about", "") not in tags:
            return [None]
        about = Step(
            replace(step.clause, tags=(*tags[tags.index(("about", "")) :], ("act", "vent")))
        )
        has = {order.task for unit in step.units for order in context.orders_of(unit)}
        tasks = forbidden_tasks(about, self._layout)
        if tasks[1:] and not context.scene:
            return [None]
        if about.clause.value("spot") == "roof" and "ladder" in has and "vent_roof" not in has:
            tasks = ["ladder"]
        return (
            [task for task in tasks if task in has]
            or [t for t in tasks[:1] if t in TASKS]
            or [None]
        )


def _leads_to_the_house(lay: Step) -> bool:
    """ "Lay your line to the back door" is a handline."""
    if "fed" in lay.notes or "hydrant" in lay.clause.values("spot") or "from" in lay.notes:
        return False
    return any(where.opening or where.room or where.sides for where in lay.places)


def _go_in_by_it(attack: Step) -> None:
    """In "force the door and attack from the Charlie side", the side is the way in."""
    by_a_side = all(where == Where(sides=where.sides) for where in attack.places)
    if attack.task == "attack" and by_a_side and "outdoors" not in attack.notes:
        attack.places = []


def _is_leaving(step: Step | None) -> bool:
    return step is not None and step.task in TASKS and TASKS[step.task].interrupts


def _would_cut_short(step: Step, last: Step | None) -> bool:
    """As "back out" would in "search the kitchen, then back out"."""
    if not last or last.task not in TASKS or TASKS[last.task].by_radio or last.task == "shut_down":
        return False
    urgent = step.task == "evacuate" or "now" in step.clause.words
    return _is_leaving(step) and not (urgent or _is_leaving(last))


def _share_way_in(stretch: Step | None, work: Step) -> None:
    """In "a line through the front door to the kitchen for attack", the line stops at the door."""
    if stretch and stretch.task == "stretch" and work.task in ("attack", "search"):
        stretch.places = [
            Where(spot=w.spot, sides=w.sides, opening=w.opening)
            if w.opening == "door" and (w.spot or w.sides)
            else w
            for w in stretch.places
        ]


def _share_object(first: Step | None, second: Step) -> None:
    """In "ladder and vent the kitchen window", both verbs have the one object."""
    if not first or first.is_placed or second.clause.before or second.link == "then":
        return
    if second.task in _SHARES_OBJECT.get(" ".join(first.clause.words), ()):
        first.places = second.places
