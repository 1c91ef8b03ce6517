"""What an order waits for, and which orders of a turn a condition governs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from fireground.exercise.orders import ALL, Awaited, When
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.places import targets
from fireground.radio.understanding.meaning.where import places_in

_COMMANDS = ("order", "prohibition")


def governs_what_follows(clauses: Sequence[Clause], at: int) -> bool | None:
    """True for the order after it, False for the one before, and None if it could be either."""
    condition = clauses[at]
    before = [clause for clause in clauses[:at] if clause.kind != "courtesy"][-1:]
    after = [clause for clause in clauses[at + 1 :] if clause.kind != "courtesy"]
    has_before = bool(before) and before[0].kind in _COMMANDS
    if condition.has("wait") or not has_before:
        if any(clause.kind in _COMMANDS for clause in after):
            return True
        # After "and then", it is for an order that has not been heard.
        leads_on = not condition.has("wait") and any(clause.has("then") for clause in before)
        return False if not leads_on and any(c.kind in _COMMANDS for c in clauses[:at]) else None
    if not after or after[0].kind not in _COMMANDS or condition.has("until"):
        return False
    if after[0].has("purpose") or after[0].before == ".":
        return False
    if condition.before:
        return True
    return False if after[0].before else None


def without_until(condition: Clause) -> Clause:
    """The end of a prohibition, as the start of an order."""
    return replace(condition, tags=tuple(tag for tag in condition.tags if tag[0] != "until"))


def awaited(
    condition: Clause, task: str, unit: str, context: Context, layout: Layout
) -> When | None:
    kind = condition.value("when")
    named = [context.sign(sign) for sign in condition.after("whose")]
    whose = named[0] if named else unit if condition.has("own") and unit in context.signs else None
    match kind:
        case "now":
            finished = condition.words[-1] in ("done", "finished", "completion")
            return When("done") if finished and _is_not_queued(task) else None
        case "done":
            finished_task = condition.value("task")
            if not finished_task and condition.has("act"):
                if not named:
                    raise UnclearError("When which unit has finished?")
            elif finished_task and not named and not condition.has("own"):
                whose = next(iter(context.doing(finished_task)), None)
            whose = None if whose == unit else whose
            if not (whose or finished_task or _is_not_queued(task)):
                # A crew does its orders in turn.
                return None
            return When("done", whose, task=finished_task)
        case "open" if condition.has("ref"):
            raise UnclearError("When what is open?")
        case "open":
            where = places_in(condition.tags, layout)[0]
            as_for = "vent_window" if where.opening == "window" else "open_door"
            if where.opening == "window" and not where.is_named:
                return When("open", place=layout.fire_room)
            return When("open", place=targets(where, as_for, layout, ())[0])
        case "outside" if condition.has("everyone") and unit != ALL and context.inside():
            if len(inside := context.inside()) > 1:
                raise UnclearError("An order can wait for one unit to be out. Which?")
            return When("outside", inside[0])
        case "outside":
            return When("outside", None if whose == unit else whose)
        case "charged" if task == "stretch" and whose in (None, unit) and condition.has("wait"):
            # "Stretch a line and stand by for water" would wait for ever.
            return None
        case "charged" if task == "stretch" and whose == unit:
            # A crew has no line to charge before it stretches one.
            return When("supplied", unit)
        case "supplied" if condition.has("own") and unit in context.signs:
            # "Once Engine 2 has your supply."
            return When("supplied", unit if "your" in condition.words else whose)
        case "knocked_down" | "word":
            return When(kind)
    return When(cast(Awaited, kind), whose)


def _is_not_queued(task: str) -> bool:
    return TASKS[task].interrupts or TASKS[task].cuts_in or TASKS[task].by_radio
