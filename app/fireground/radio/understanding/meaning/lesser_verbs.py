"""Verbs such as "go in" and "stand by", which name no task, when no other step takes them over."""

from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.steps import Step

_ALONE = {
    "enter": "Go in to do what?",
    "clear_neighbor": "Crews cannot enter the house next door. Is it to be protected?",
    "more": "Do what with it?",
    "same": "What are they to do?",
    "get_door": "Is that door to be forced, opened or closed?",
    "follow": "Follow them to do what?",
    "deploy": "Deploy a line, or as RIT?",
    "fetch": "What should they do with it?",
    "find_fire": "Are they to attack it, or to report?",
    "charge": "A line is charged as it is stretched. Stretch one to where?",
}
"""The question for a lesser verb that leads to no task."""


def settle_lesser_verb(step: Step, context: Context) -> None:
    """Gives the step the task that it comes to, or raises the question to ask."""
    engines = all(context.is_a("engine", unit) for unit in step.units)
    has_line = "with_line" in step.notes or (engines and not step.is_placed)
    if step.task == "enter" and step.victim_at and "with_line" not in step.notes:
        step.task, step.places = "rescue", step.victim_at
    elif step.task in ("enter", "find_fire") and has_line and "come" not in step.notes:
        step.task = "attack"
    elif step.task == "wait" and "street" in step.notes:
        step.task = "stage"
    elif step.task == "enter" and any(w.opening or (w.sides and not w.family) for w in step.places):
        _settle_way_in(step, engines)
    elif step.task == "enter" and "via" in step.notes and "at" not in step.notes:
        # The room that they are to go through is not where they are wanted.
        raise UnclearError(_ALONE["enter"])
    elif step.task in ("wait", "enter", "look") and step.is_placed:
        step.task = "move"
    elif _must_be_forced(step, context) and not (engines and step.task == "get_door"):
        step.task = "force_door"
    elif step.task == "flow_path":
        step.task = "close_door"
    elif step.task == "spot" and "aerial" in step.notes:
        if "defensive" not in step.notes:
            raise UnclearError("Is the aerial to flow a master stream, or only to be spotted?")
        step.task = "master_stream"
    if step.task == "move" and any(where.spot == "roof" for where in step.places):
        step.task = "ladder"
    if step.task == "rehab" and step.clause.words[0] in ("set", "establish"):
        raise UnclearError("Rehab needs no setting up. Are they to go there?")
    if step.task == "move" and "why" in step.notes:
        raise UnclearError("Go there to do what?")
    if step.task in _ALONE:
        raise UnclearError(_ALONE[step.task])


def _settle_way_in(step: Step, engines: bool) -> None:
    """A crew that is to go in by a door is not merely to stand at it."""
    if any(where.opening == "window" or where.room for where in step.places):
        return
    if "entry" in step.clause.words and not engines:
        step.task = "force_door"


def _must_be_forced(step: Step, context: Context) -> bool:
    """As a door that is to be "got" while the house is shut, or opened though it is locked."""
    if step.task == "get_door":
        return context.is_shut()
    return step.task == "open_door" and "locked" in step.notes
