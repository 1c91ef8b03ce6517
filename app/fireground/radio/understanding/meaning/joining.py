"""Steps that are said as two and meant as one, such as "go to side C and vent the window"."""

from dataclasses import replace

from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.conditions import without_until
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.prohibitions import can_wait
from fireground.radio.understanding.meaning.sorts_of_task import (
    DOOR_TASKS,
    ROOM_TASKS,
    WINDOW_TASKS,
)
from fireground.radio.understanding.meaning.steps import Step, is_on_the_way

_PART_OF = {
    "fetch": ("rit", "search", "rescue", "force_door", "overhaul", "check_extension", "vent_roof"),
    "supply": ("rehab",),
    "follow": ("stretch", "search"),
    "enter": ("search", "attack", "rescue"),
    "stay_outside": ("exterior_water", "master_stream", "protect_exposure"),
    "charge": ("stretch", "supply", "protect_exposure"),
    "flow_path": ("close_door", "veis"),
    "swap_air": ("recycle",),
    "rit": ("recycle",),
    "stage": ("rit",),
    "move": ("rit", "withdraw", "evacuate"),
    "wait": ("rit", "move", "stage", "stretch", "withdraw", "spot"),
    "attack": ("master_stream", "protect_exposure", "rehab"),
    "search": ("veis",),
    "close_door": ("veis",),
    "open_door": ("force_door",),
}
"""A step that adds nothing to one of these before it, but perhaps a place."""
_LEADS_TO = {
    "find_fire": ("attack", "exterior_water"),
    "deploy": ("rescue",),
    "flow_path": ("close_door",),
    "open_door": ("force_door",),
    "stretch": ("protect_exposure",),
    "withdraw": ("recycle", "rehab", "evacuate"),
    "spot": ("master_stream", "supply"),
    "stage": ("rit",),
    "wait": ("rit",),
    "follow": ROOM_TASKS,
}
"""A step that one of these after it includes."""
_DONE_FOR = {
    "force_door": ("search", "rescue"),
    "ladder": ("vent_roof", "veis"),
    "supply": ("stretch",),
    "withdraw": ("swap_air", "recycle", "rehab"),
}
"""What a crew goes on to do itself when its order is "for" that. A line may be for anything."""
_FLOWING = (("flow",), ("flow", "water"), ("start", "flowing"), ("start", "flowing", "water"))


def take_over(first: Step, second: Step, layout: Layout) -> bool:
    """Whether the second includes the first, in which case it gains the first's place."""
    if first.forbids and first.condition and first.task == second.task and not first.is_placed:
        # "Hold the glass until they have water, then take the kitchen window."
        second.condition = second.condition or without_until(first.condition)
        return True
    if first.task == "wait" and first.condition and can_wait(first):
        second.condition = second.condition or without_until(first.condition)
        if "ref" in first.notes:
            # "Stand by there until I tell you to go in." They are there already.
            return True
        if first.is_placed:
            # "Stand by at the door until I tell you to go in." They go to the door at once.
            first.condition = None
            return False
        first.condition = without_until(first.condition)
    if first.task == "wait" and first.condition and first.condition != second.condition:
        raise UnclearError("What is that order to wait for?")
    if first.clause.words[:2] == ("stop", "what") and second.task in ("withdraw", "evacuate"):
        return True
    if first.task == "enter" and second.task in ROOM_TASKS and not first.forbids:
        # "Go in when you have water. Fire attack."
        second.condition = second.condition or first.condition
    if second.task == "cancel" or first.condition != second.condition:
        return False
    if "means" in second.notes and second.clause.words[0] == "by":
        return True
    readies = "purpose" in second.notes and "means" not in second.notes
    if first.task == "wait" and (readies or "awaiting" in first.notes):
        raise UnclearError("Is that to be done now? Say it as an order, or say what it waits for.")
    at_once, task = second.link != "then", TASKS.get(second.task)
    takes_a_place = not task or bool(task.done_at or task.said_at) or second.task == "utilities"
    if (first.task == "more" or first.clause.words == ("go", "to", "work")) and not first.is_placed:
        return True
    if first.task == "stay_outside":
        second.notes.add("outdoors")
    elif first.task == "fetch":
        second.notes |= first.notes & {"rit_pack"}
        if first.clause.has("rit_pack") and second.task in ("wait", "stage", "move"):
            second.task = "rit"
    elif first.task == "enter" or _takes_its_line_in(first, second):
        by_a_window = any(where.opening == "window" for where in first.places)
        if by_a_window and second.task == "close_door":
            second.task, second.places = "search", []
        if first.task == "stretch" and any(where.opening == "door" for where in first.places):
            # The door is where the line is to go in, and that may not be the nearest one.
            return False
        goes_with = second.task in (*ROOM_TASKS, "find_fire", "relieve")
        if first.task == "enter" and not first.is_placed and "with_line" not in first.notes:
            goes_with |= task is not None and not task.by_radio
        if not (goes_with and (at_once or first.task == "enter")):
            return False
        second.notes |= {"entered"} if first.task == "enter" else set()
        if by_a_window and second.task == "search":
            second.task = "veis"
        second.notes.add("indoors")
        second.way_in = [w for w in first.places if not w.is_indoors and w.opening != "window"]
        first.places = [w for w in first.places if w.room or w.storey or w.family or w.dwelling]
    elif first.task == "vent_window" and "entered" in second.notes:
        if second.task not in ("search", "close_door") or not first.is_placed:
            return False
        second.task, second.places = "veis", []
    elif first.task in ("move", "same"):
        to_the_roof = any(where.spot == "roof" for where in first.places)
        if first.is_placed and not (takes_a_place and (at_once or to_the_roof)):
            return False
        if second.task in ("withdraw", "wait") or (second.task == "move" and second.is_placed):
            return not first.is_placed
        if len(first.places) == 1 and all(where.family for where in second.places):
            # "Go to the Charlie side and VES the bedroom."
            sides = first.places[0].sides if second.task in WINDOW_TASKS else ()
            second.places = [replace(w, sides=w.sides or sides) for w in second.places]
        second.notes |= {"climbs"} if to_the_roof else set()
    elif not (at_once and _leads_to(first, second)):
        return False
    if second.task == "attack" and "fire" in second.clause.words:
        first.places = [where for where in first.places if not is_on_the_way(where, layout)]
    if not second.is_placed:
        second.take_place(first.places)
    _take_hose(second, first)
    second.link = first.link
    second.notes.add("took_over")
    return True


def _takes_its_line_in(first: Step, second: Step) -> bool:
    has_a_line = "own_hose" in first.notes or {"going_on", "going_in"} <= first.notes
    return first.task == "stretch" and has_a_line and second.task != "protect_exposure"


def _take_hose(step: Step, other: Step) -> None:
    """The size of a line, and the engine that it comes off, may be said in either step."""
    tags = [("size", size) for size in other.clause.values("size")]
    tags += [
        tag for sign in other.clause.after("engine") for tag in (("engine", ""), ("unit", sign))
    ]
    step.clause = replace(step.clause, tags=(*step.clause.tags, *tags))


def _leads_to(first: Step, second: Step) -> bool:
    another_door = first.task == "open_door" and second.is_placed and first.places != second.places
    if (first.task, second.task) == ("overhaul", "check_extension"):
        # Pulling ceiling is how they check.
        return {"overhaul", "spots", "hotspots", "mop"}.isdisjoint(first.clause.words)
    if (first.task, second.task) == ("vent_roof", "check_extension"):
        # "Poke a hole and check the attic."
        return not first.is_placed and {"roof", "vent", "cut"}.isdisjoint(first.clause.words)
    if (first.task, second.task) == ("attack", "close_door"):
        # "Confine it, shut the bedroom door."
        return first.clause.words[0] == "confine" and not first.is_placed
    if (first.task, second.task) == ("search", "veis"):
        # "A quick search of bedroom 3, VES it."
        return first.is_placed and (not second.is_placed or first.places == second.places)
    if (first.task, second.task) == ("attack", "search"):
        # "Hit the back bedroom for a search."
        return first.clause.words[0] == "hit" and second.clause.words[0] == "for"
    return second.task in _LEADS_TO.get(first.task, ()) and not another_door


def absorb(first: Step, second: Step) -> bool:
    """Whether the first includes the second, in which case it gains the second's place."""
    if "starts" in second.notes and first.task in ("fan", "master_stream"):
        # "Set the fan, and start it when I say."
        first.condition = first.condition or second.condition
    if first.task == "master_stream" and second.clause.words in _FLOWING:
        # "Set up the ladder pipe, and wait for my order to flow."
        first.condition = first.condition or second.condition
    if first.condition != second.condition:
        return False
    if second.task == "more":
        if first.is_placed and second.is_placed and first.places != second.places:
            # "Hit the kitchen from outside, use the kitchen window" names the one place twice.
            if [where.room or "" for where in first.places] != [w.room for w in second.places]:
                return False
            first.take_place(second.places)
        first.take_place([] if first.is_placed else second.places)
        _take_hose(first, second)
        return True
    if first.task in ("withdraw", "evacuate") and second.task in ("attack", "stretch"):
        # A crew that keeps its line flowing as it backs out is not to go in again.
        return not second.is_placed and not second.notes.isdisjoint(("going_on", "own_hose"))
    if first.task in ("overhaul", "check_extension") and _is_mopping_up(second):
        first.task = "overhaul"
        return True
    if first.task == "relieve" and second.task in ("stretch", "attack") and second.link != "then":
        # A relief takes over the other crew's line and its work.
        return "their" in second.clause.words or (
            "going_on" in second.notes and not second.is_placed
        )
    if first.task == "recycle" and second.task == "move" and "back" in second.clause.words:
        return not second.is_placed
    if (first.task, second.clause.words[0]) == ("supply", "charge"):
        return not second.is_placed
    if second.clause.words[0] == "for" and "took_over" not in second.notes:
        goes_on_to = first.task in ("stretch", "move", "enter") or second.task == "par"
        if not (goes_on_to or second.task in _DONE_FOR.get(first.task, ())):
            return True
    if (first.task, second.task) == ("stretch", "enter") and second.is_placed:
        by_a_door = any(where.opening == "door" for where in second.places)
        goes_on_in = first.is_placed and by_a_door
        first.places = first.places if first.is_placed and not by_a_door else second.places
        if goes_on_in:
            # "Take your line around back and go in through the walk-out."
            second.places, second.notes = [], second.notes | {"with_line"}
        return not goes_on_in
    if (first.task, second.task) == ("attack", "enter") and "later" in second.notes:
        # "Cool it before you move in."
        first.task = "exterior_water"
        return True
    by_a_side = all(where.sides or where.opening == "door" for where in second.places)
    if (first.task, second.task) == ("attack", "enter") and second.link != "then" and by_a_side:
        return True
    if first.task in ("exterior_water", "stretch") and second.task in ("enter", "find_fire"):
        # A crew that takes its line in from the yard is attacking, unless it is told otherwise.
        second.notes.add("with_line")
    if second.link == "then" and second.task != "charge":
        return False
    if second.task == "report" and first.task == "look":
        return True
    if second.task == "report" and first.task not in ("par", "report", "ladder", "move"):
        return "follows" in second.notes or first.task == "size_up"
    twice = first.task == second.task or first.task in _PART_OF.get(second.task, ())
    brings_it = first.task in ("stretch", "fan", "master_stream")
    brings_it |= "bare" in second.notes and "going_on" not in second.notes
    twice |= second.task == "move" and brings_it and not first.is_placed
    if (first.task, second.task) == ("exterior_water", "attack"):
        twice = "indoors" not in second.notes
        if twice and "purpose" in second.notes:
            # "Hit it through the window to cool it down."
            return True
    if (first.task, second.task) == ("stretch", "wait") and "ref" in second.notes:
        return True
    if (first.task, second.task) == ("stretch", "wait") and _is_at_its_door(first, second):
        first.places = second.places
        return True
    if first.task in DOOR_TASKS and second.task in DOOR_TASKS and not first.is_placed:
        first.take_place(second.places)
    if twice and first.task == "veis":
        return {w.room for w in second.places} <= {None, *(w.room for w in first.places)}
    if not twice or (first.is_placed and second.is_placed and first.places != second.places):
        return False
    keeps_its_place = first.task in ("recycle", "master_stream") and first.task != second.task
    if not (first.is_placed or keeps_its_place):
        first.places = first.places if second.task == "enter" else second.places or first.places
    _take_hose(first, second)
    return True


def _is_at_its_door(first: Step, second: Step) -> bool:
    """As the second is in "stretch to side A and hold at the door"."""
    sides = [replace(where, opening=None) for where in second.places if where.opening == "door"]
    return first.is_placed and sides == first.places


def _is_mopping_up(step: Step) -> bool:
    """As "put out any fire that is left" is, after the ceiling has been opened."""
    what_is_left = not {"any", "remaining", "left", "whatever", "anything"}.isdisjoint(
        step.clause.words
    )
    return step.task == "attack" and what_is_left and not step.is_placed
