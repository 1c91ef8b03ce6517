"""The order in which a crew is to work, where that is not the order in which it was told."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.conditions import without_until
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.prohibitions import can_wait
from fireground.radio.understanding.meaning.sorts_of_task import ROOM_TASKS
from fireground.radio.understanding.meaning.steps import VENTING, Step
from fireground.radio.understanding.meaning.where import Where

_ANOTHER_LINE = frozenset(("second", "third", "another", "additional", "backup", "back", "too"))
_INDOORS = (*ROOM_TASKS, "enter", "find_fire", "veis")
_LETS_IN_AIR = (*VENTING, "fan")
_STARTS_WITH = re.compile(
    r"\b(start|starting|begin|beginning)"
    r" (with|in|at|from|upstairs|downstairs|on (the \w+ floor|floor|division))\b| first$"
)


def in_working_order(steps: Sequence[Step]) -> list[Step]:
    ordered: list[Step] = []
    for step in steps:
        if ordered and _comes_before(step, ordered[-1]):
            step.link, ordered[-1].link = ordered[-1].link, ""
            ordered.insert(-1, step)
        else:
            ordered.append(step)
    return ordered


def _comes_before(step: Step, last: Step) -> bool:
    if step.units != last.units or step.link == "then" or step.forbids or last.forbids:
        return False
    words = step.clause.words
    if step.condition not in (None, last.condition) or "purpose" in step.notes:
        return False
    if "first" in (words[0], words[-1]):
        # In "force the door, search the bedrooms first", they are first among the rooms.
        return step.task not in (*ROOM_TASKS, "more") and "first" not in last.clause.words
    if step.task == "stretch" and last.task in ("attack", "exterior_water"):
        # An attack cannot come ahead of the line that it is to use.
        moves_it = "own_hose" in step.notes or "going_on" in last.notes or "helped" in step.notes
        from_outside = last.task == "exterior_water" or "outdoors" in last.notes
        goes_in = from_outside and (step.is_placed or "indoors" in step.notes)
        return not (moves_it or goes_in) and _ANOTHER_LINE.isdisjoint(words)
    forces = step.task == "force_door" or step.clause.value("act") == "force"
    return forces and last.task in _INDOORS and not {"need", "have"}.isdisjoint(words[:3])


def with_the_attack(steps: list[Step]) -> list[Step]:
    """A transitional attack ends inside, and so does a line that is to be taken in."""
    whole: list[Step] = []
    for at, step in enumerate(steps):
        later = [other.task for other in steps[at + 1 :] if other.units == step.units]
        earlier = [other.task for other in steps[:at] if other.units == step.units]
        words = step.clause.words
        takes_it_in = "going_in" in step.notes or words[-2:] == ("in", "there")
        takes_it_in &= step.task == "stretch" and not step.is_placed and "helped" not in step.notes
        takes_it_in &= _ANOTHER_LINE.isdisjoint(words) and not later and "attack" not in earlier
        goes_on_in = "then_in" in step.notes and {*later}.isdisjoint((*_INDOORS, "wait"))
        takes_it_in &= not (step.by_report or step.forbids)
        if not (takes_it_in and "exterior_water" in earlier):
            whole.append(step)
        if takes_it_in or (goes_on_in and not (step.by_report or step.forbids)):
            clause = replace(step.clause, tags=(("task", "attack"),))
            whole.append(Step(clause, step.units, condition=step.condition, task="attack"))
    return whole


def with_the_way_in(steps: list[Step], layout: Layout) -> list[Step]:
    """An attack goes in where its line lies, so a line is first taken to any door but the front."""
    whole: list[Step] = []
    for step in steps:
        ways = step.way_in or step.places
        doors = [layout.ways.get(w.spot or "") for w in ways]
        sides = {*(door.side for door in doors if door and door.kind == "entrance")}
        sides |= {s for w in ways if w.opening == "door" or step.way_in for s in w.sides}
        has_line = any(other.task == "stretch" and other.units == step.units for other in whole)
        if step.task == "attack" and len(ways) == 1 and sides - {"side_a"} and not has_line:
            door = Where(spot=ways[0].spot, sides=ways[0].sides, opening="door")
            whole.append(replace(step, task="stretch", places=[door]))
            if not step.way_in:
                step.places = [Where(ways[0].room)] if ways[0].room else []
        whole.append(step)
    return whole


def with_the_rest(steps: list[Step]) -> list[Step]:
    """A search that is to "start with" some rooms, or take them "first", goes on to the others."""
    last = steps[-1] if steps else None
    if not (last and last.task == "search" and any(where.is_indoors for where in last.places)):
        return steps
    if not _STARTS_WITH.search(" ".join(last.clause.words)):
        return steps
    clause = Clause("order", (("task", "search"),), ("search",))
    return [*steps, Step(clause, last.units, condition=last.condition, task="search")]


@dataclass
class Ban:
    """Work that a crew is not to do until something happens, as in "no entry until water"."""

    step: Step
    tasks: list[str]
    at: int
    """Its place among the steps of its turn."""
    reaches_on: bool = False
    """Whether a "then" has made the rest of the sentence wait too."""

    def delay(self, later: Step, at: int) -> None:
        """Makes a later order to the same crew wait, if the ban covers it."""
        ban = self.step
        if later.forbids or later.condition or not ban.condition or "now" in later.clause.words:
            return
        if ban.units and set(ban.units).isdisjoint(later.units):
            return
        goes_on = self.reaches_on and later.clause.before != "."
        self.reaches_on = goes_on or (at == self.at + 1 and later.link == "then")
        tasks = _INDOORS if ban.task == "enter" else self.tasks
        same_place = not (ban.is_placed and later.is_placed) or ban.places == later.places
        if not (self.reaches_on or (later.task in tasks and same_place)):
            return
        if not can_wait(ban):
            raise UnclearError("What is that order to wait for?")
        later.condition = without_until(ban.condition)


def share_condition(first: Step, second: Step) -> None:
    """In "vent the kitchen and cut the roof when they have water", both openings wait."""
    awaited = first.condition
    if awaited and awaited.has("until") and second.link == "then" and not second.forbids:
        # "Control the door until the line is charged, then open it."
        if not can_wait(first):
            raise UnclearError("What is that order to wait for?")
        second.condition = second.condition or without_until(awaited)
    elif awaited and "purpose" in second.notes and not awaited.has("until"):
        second.condition = second.condition or awaited
    elif first.task == "fan" and second.task == "vent_window" and "trailed" in first.notes:
        # A fan's exhaust is opened with it.
        with_it = second.clause.before != "." and "now" not in second.clause.words
        second.condition = second.condition or (awaited if with_it else None)
    both_open = first.task in _LETS_IN_AIR and second.task in _LETS_IN_AIR
    apart = second.link == "then" or first.forbids or second.forbids
    if both_open and "trailed" in second.notes and not (apart or "now" in first.clause.words):
        first.condition = first.condition or second.condition
