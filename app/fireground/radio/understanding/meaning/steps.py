"""One thing that a crew is told to do or not to do, on its way from a clause to an order."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from fireground.exercise.orders import ALL
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.sorts_of_task import (
    DOOR_TASKS,
    ROOM_TASKS,
    WINDOW_TASKS,
)
from fireground.radio.understanding.meaning.where import Where, places_in, places_left_out

VENTING = ("vent_window", "vent_roof")
_INTO_A_ROOM = re.compile(r" (in)?to (the )?\w+( room| \d)?$")


@dataclass(eq=False)
class Step:
    """An order or a prohibition, with all that the clauses round it add."""

    clause: Clause
    units: tuple[str, ...] = ()
    by_report: bool = False
    """Whether it is what a report says that the officer's own crew is doing."""
    link: str = ""
    """`then`, if it is to follow the step before."""
    condition: Clause | None = None
    fire_at: list[Where] = field(default_factory=list)
    """Where a remark to the same crew has put the fire, a victim, or anything else."""
    victim_at: list[Where] = field(default_factory=list)
    exposure_at: list[Where] = field(default_factory=list)
    last_named: list[Where] = field(default_factory=list)
    just_named: list[Where] = field(default_factory=list)
    """The last place named to the same crew in the same line."""
    task: str = ""
    """A task's name, or one of the grammar's lesser verbs, such as `enter` or `fetch`."""
    places: list[Where] = field(default_factory=list)
    left_out: list[Where] = field(default_factory=list)
    """Where it is not to be done."""
    way_in: list[Where] = field(default_factory=list)
    """The door or side by which the crew was told to go in for it."""
    notes: set[str] = field(default_factory=set)
    """The keys of its tags, and of those that it takes over from another step."""

    @property
    def forbids(self) -> bool:
        return self.clause.kind == "prohibition"

    @property
    def is_placed(self) -> bool:
        return any(where.is_named for where in self.places)

    def begin(self, layout: Layout) -> None:
        self.task = self.clause.value("task") or ""
        self.notes = self.notes | {key for key, _ in self.clause.tags}
        tags = self.clause.tags
        self.places = places_in(tags, layout, self.task)
        self.left_out = [*self.left_out, *places_left_out(tags, layout)]
        shuts = self.task == "close_door" or self.clause.value("act") == "shut"
        if shuts and "into_house" in self.notes and "garage" in layout.storeys:
            # "The door to the house" is said as from the garage.
            self.places = [Where("garage", opening="door", inner=True)]
        if not self.is_placed and (spot := self.clause.value("spot_if_none")):
            self.places = [Where(spot=spot)]

    def take_place(self, places: list[Where]) -> None:
        """ "The window" stays a window when it takes its room or side from elsewhere."""
        own = self.places[0] if self.places else Where()
        self.places = [own.filled_from(where) for where in places] or self.places


def fill_in_place(step: Step, before: Step | None, layout: Layout) -> None:
    """Gives a place to "force it", "get him out", "shut the door" and "search in there"."""
    if step.task == "rescue":
        _drop_way_out(step)
    if before and step.task in (*ROOM_TASKS, "veis") and not step.forbids:
        _stay_in_the_dwelling(step, before)
    if step.is_placed or step.forbids or step.task == "more" or "whole" in step.notes:
        return
    _place_by_task(step, before, layout)
    words = step.clause.words + (before.clause.words if before and before.task == "enter" else ())
    in_a_room = step.task in (*ROOM_TASKS, "stretch")
    if in_a_room and not step.is_placed and ("in", "there") in pairwise(words):
        step.take_place(_rooms(step.just_named))


def _stay_in_the_dwelling(step: Step, before: Step) -> None:
    """In "force Delta 1 and search upstairs", it is that dwelling's upstairs."""
    entered = before.task in (*DOOR_TASKS, "enter", "move", "stretch")
    homes = [where for where in before.places if where.dwelling]
    if entered and len(homes) == 1 and not any(where.dwelling for where in step.places):
        step.places = [
            replace(where, dwelling=homes[0].dwelling) if where.is_named else _rooms(homes)[0]
            for where in step.places or [Where()]
        ]


def _drop_way_out(rescue: Step) -> None:
    """A side or a door can only be where the victim is to be brought."""
    rescue.places = [
        w for w in rescue.places if w.is_indoors or (w.sides and w.opening == "window")
    ]


def _place_by_task(step: Step, before: Step | None, layout: Layout) -> None:
    earlier = before.places if before and before.is_placed else []
    opening = step.places[0].opening if step.places else None
    if step.exposure_at and "ref" in step.notes and step.task in ("attack", "stretch"):
        step.task, step.places = "protect_exposure", step.exposure_at
        return
    if step.task == "protect_exposure":
        if step.clause.words[-2:] == ("protect", "it") and not step.exposure_at:
            raise UnclearError("Protect what?")
        step.take_place(step.exposure_at)
        with_a_line = before is not None and before.task == "stretch"
        if not step.is_placed and (with_a_line or "that" in step.clause.words):
            named = earlier if with_a_line else earlier or step.just_named or step.last_named
            step.take_place([Where(sides=where.sides) for where in named if where.sides])
    if step.task == "master_stream":
        return
    if step.task in ("attack", "exterior_water", "overhaul", "check_extension"):
        if step.task == "attack" and ("before", "you") in pairwise(step.clause.words):
            # "Hit it before you go in."
            step.notes.add("outdoors")
        if before and before.task == "withdraw" and step.clause.words[-2:] == ("from", "there"):
            step.notes.add("outdoors")
        at_a_window = any(where.opening == "window" for where in step.fire_at)
        if at_a_window and not before and step.clause.words[-3:] == ("water", "on", "it"):
            step.notes.add("outdoors")
        on_the_fire = before and before.task in ("stretch", "attack", "exterior_water", "overhaul")
        if step.task == "exterior_water" or "outdoors" in step.notes:
            outside = [w for w in earlier if w.sides or w.opening == "window" or w.room]
            step.take_place((outside if on_the_fire else []) or _rooms(step.fire_at))
        elif step.task == "attack" or "ref" in step.notes:
            # "Stretch to the porch and hit it."
            porches = [w for w in earlier if w.spot in layout.outdoors and "ref" in step.notes]
            rooms = [where for where in _rooms(earlier) if not is_on_the_way(where, layout)]
            near = (rooms or porches) if on_the_fire else []
            step.take_place(near or _rooms(step.fire_at))
        elif before and before.task == "stretch":
            # "Take a line into the hall and pull ceiling."
            step.take_place(_rooms([where for where in earlier if not where.opening]))
    elif step.task in ("rescue", "search", "veis"):
        chained = "ref" in step.notes or "purpose" in step.notes or step.task != "search"
        chained |= before is not None and before.task == "stretch"
        step.take_place(_rooms(step.victim_at) or _rooms(earlier if chained else []))
        if not step.is_placed and step.task != "search":
            step.take_place(_rooms(step.just_named))
        if not step.is_placed and "ref" in step.notes and step.task != "rescue":
            step.take_place(_rooms(step.last_named))
            if not step.is_placed:
                raise UnclearError("Search where?")
    elif opening == "door" or step.task in (*DOOR_TASKS, "fan"):
        doors = [w for w in step.last_named if w.opening == "door" or w.sides]
        if step.task == "fan":
            # The window that was just named is its exhaust.
            doors = [where for where in doors if where.opening != "window"]
        step.take_place(doors if step.task == "fan" else doors or _rooms(earlier))
        if step.task == "force_door" or step.clause.value("act") == "force":
            step.places = step.places if doors else [Where(opening="door")]
    elif opening == "window":
        step.take_place([replace(w, spot=None) for w in earlier or step.fire_at or step.victim_at])
    elif "ref" in step.notes or (not step.task and step.clause.value("act") != "leave"):
        on_the_roof = [where for where in earlier if layout.kinds.get(where.spot or "") == "roof"]
        last = before.places if before and before.places else step.last_named
        step.take_place(last if "ref" in step.notes else on_the_roof)
        shuts = step.clause.value("act") == "shut"
        if before and before.task in ("force_door", "close_door", "veis") and shuts:
            step.task = "close_door"


def is_on_the_way(where: Where, layout: Layout) -> bool:
    """In "go down the hall and hit the fire", the hall is not where the fire is."""
    room = where.room or where.family
    passage = bool(room and layout.rooms_called("hallway", [room]))
    return passage and room != layout.fire_room


def _rooms(places: list[Where]) -> list[Where]:
    indoors = (where for where in places if where.is_indoors)
    return [
        replace(where, opening=None, spot=None, sides=where.sides if where.family else ())
        for where in indoors
    ]


def settle_task(step: Step, units: tuple[str, ...], present: list[str], layout: Layout) -> None:
    """Decides the task from the verb and its object. `present` is what the crew is doing."""
    first = step.places[0] if step.places else Where()
    kind = layout.kinds.get(first.spot or "")
    thing = "roof" if kind == "roof" else first.opening
    if not step.task:
        step.task = _task_for(step, thing, units, present)
    sent_in = step.task == "deploy" or (step.task == "more" and "work" in step.clause.words)
    just_go = step.task == "move" and not step.places
    just_go &= bool(step.victim_at) or (step.clause.words[:1] == ("go",) and "mayday" in step.notes)
    goes_after = step.task == "search" and step.clause.words[-2:] == ("find", "them")
    if (
        just_go
        or (step.task == "search" and "firefighter" in step.notes)
        or (goes_after and step.notes & {"mayday", "rit_pack"})
        or (sent_in and ("rit" in present or step.victim_at))
    ):
        step.task = "rescue"
        step.take_place([] if step.is_placed else _rooms(step.victim_at))
    elif "hose" in step.notes and (step.task in ("enter", "move") or _holds_a_room(step)):
        step.notes |= {"going_in"} if step.task == "enter" else set()
        step.task = "stretch"
    elif step.task == "move" and "rit_pack" in step.notes and first.is_indoors:
        step.task = "rescue"
    elif step.task == "move" and _goes_in_by(step, thing):
        step.task = "enter"
    if step.task == "attack" and "indoors" not in step.notes:
        from_a_side = bool(first.sides) and not (_rooms([first]) or first.opening)
        assigned = not step.notes.isdisjoint(("purpose", "bare", "aspect", "ing"))
        # "Hit it from the door" is from outside, but "attack from the door" goes in by it.
        stands_off = "from" in step.notes and "attack" not in step.clause.words
        stands_off = stands_off and (thing == "door" or bool(first.sides))
        stands_off |= first.spot in layout.overhead_doors and "hit" in step.clause.words
        if (
            "outdoors" in step.notes
            or stands_off
            or thing == "window"
            or kind == "outdoors"
            or (from_a_side and not assigned)
        ):
            step.task = "exterior_water"
        elif "going_on" in step.notes and "attack" not in present:
            flowing = ("exterior_water", "master_stream")
            step.task = next((task for task in present if task in flowing), "attack")
    elif step.task == "stretch" and "exposure" in step.notes:
        step.task = "protect_exposure"
    elif kind == "hydrant" and (step.task == "stretch" or _is_put_on_it(step)):
        step.task = "supply"
    elif step.task == "search" and thing == "window" and "via" in step.notes:
        step.task = "veis"
    elif step.task == "stage" and first.room and not first.opening:
        step.task = "move"
    elif step.task == "move" and first.elsewhere == "staging":
        step.task, step.places = "stage", []
    elif step.task == "evacuate" and _is_of_residents(step, units, present, layout):
        step.task = "search"
    elif step.task == "withdraw" and _only_changes_room(step, layout):
        step.task, step.places = "move", step.places[-1:]
    elif step.task == "rescue":
        _drop_way_out(step)
    if step.task in (*ROOM_TASKS, *WINDOW_TASKS) and "exposure" in step.notes:
        step.task = "protect_exposure"


def _is_of_residents(
    step: Step, units: tuple[str, ...], present: list[str], layout: Layout
) -> bool:
    """ "Evacuate the third floor", to a crew with no work inside, is about those who live there."""
    inside = any(task in (*ROOM_TASKS, "veis", "stretch") for task in present)
    of_a_part = any(where.dwelling or where.storey for where in step.places)
    one_crew = len(units) == 1 and ALL not in units and step.clause.words[0] != "abandon"
    return bool(layout.dwellings) and of_a_part and one_crew and not inside


def _only_changes_room(step: Step, layout: Layout) -> bool:
    """As a crew does that is told "out of the kitchen and into the hallway"."""
    last = step.places[-1] if step.places else Where()
    leaves = "from" in step.notes and step.clause.value("task") == "withdraw"
    to_a_room = _INTO_A_ROOM.search(" ".join(step.clause.words)) and not last.opening
    return bool(to_a_room and last.room in layout.storeys and len(step.places) + leaves > 1)


def _holds_a_room(step: Step) -> bool:
    return step.task == "wait" and any(where.is_indoors for where in step.places)


def _goes_in_by(step: Step, thing: str | None) -> bool:
    if thing == "window":
        return "via" in step.notes
    return thing == "door" and step.clause.words[:2] == ("go", "in")


def _is_put_on_it(step: Step) -> bool:
    """As a crew is by "Engine 2 on the plug"."""
    return step.task == "move" and "bare" in step.notes and step.clause.words[0] == "on"


def _task_for(step: Step, thing: str | None, units: tuple[str, ...], present: list[str]) -> str:
    act = step.clause.value("act")
    if act == "leave":
        return "evacuate" if ALL in units or "all" in step.notes or not units else "withdraw"
    if thing == "roof" and act != "shut":
        return "vent_roof"
    if thing == "window" and act not in ("shut", "cut"):
        return "vent_window"
    if act == "cut" and not (step.places or "ref" in step.notes):
        return "vent_roof"
    if act == "force":
        return "force_door"
    if thing == "door" and act in ("break", "take", "open"):
        return "open_door" if act == "open" else "force_door"
    if act == "shut" and (
        thing == "door" or (step.places and not thing and "ref" not in step.notes)
    ):
        return "close_door"
    if act == "vent" and thing is None:
        if step.is_placed:
            return "vent_window"
        if task := next((task for task in present if task in (*VENTING, "fan")), None):
            return task
        raise UnclearError("Vent what: a window, or the roof?")
    raise UnclearError("Do what with it: force, open, close or vent? And which one?")
