"""What a crew is told not to do. The exercise takes it as an order to cancel that one task."""

from dataclasses import replace
from itertools import pairwise

from fireground.exercise.orders import ALL, Order
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.conditions import awaited
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.outcome import Reading
from fireground.radio.understanding.meaning.places import targets
from fireground.radio.understanding.meaning.steps import VENTING, Step, settle_task


def forbid(step: Step, reading: Reading, context: Context, layout: Layout) -> bool:
    """Returns True if it is an order too, as "do not vent until they have water" is."""
    if step.task == "more":
        raise UnclearError("What is not to be started?")
    tasks = [task for task in forbidden_tasks(step, layout) if task in TASKS]
    put_off = [unit for unit in step.units if _put_off(step, unit, tasks, reading, context, layout)]
    for unit in (unit for unit in step.units or (ALL,) if unit not in put_off):
        has = {order.task for order in context.orders_of(unit)}
        for task in [task for task in tasks if task in has] or tasks:
            if task in has and step.is_placed:
                # "Do not force the back door" leaves an order for the front door standing.
                places = (t for where in step.places for t in targets(where, task, layout, ()))
                if not any(context.has_job(Order(unit, task, at), anywhere=True) for at in places):
                    continue
            if (order := Order(unit, "cancel", task)) not in reading.prohibitions:
                reading.prohibitions.append(order)
    step.units = tuple(unit for unit in step.units if unit not in put_off)
    return can_wait(step) and bool(step.units) and step.task != "enter" and not _only_bans(step)


def _only_bans(step: Step) -> bool:
    """ "No glass until I say" and "until further notice" give no work for the word to start."""
    words, until = step.clause.words, step.condition
    sweeping = words[0] in ("no", "nobody") or not {"any", "anything"}.isdisjoint(words)
    return bool(until and until.value("when") == "word" and (sweeping or "notice" in until.words))


def _put_off(
    step: Step, unit: str, tasks: list[str], reading: Reading, context: Context, layout: Layout
) -> bool:
    """Makes the orders that a crew already has wait, each at its own place, if it has any."""
    if not (step.condition and can_wait(step)) or step.task == "enter":
        return False
    jobs, found = context.orders_of(unit), False
    for task in dict.fromkeys(job.task for job in jobs if job.task in tasks):
        meant = given = [job for job in jobs if job.task == task]
        if step.is_placed:
            places = [t for where in step.places for t in targets(where, task, layout, ())]
            meant = [o for at in places for o in context.same_orders(Order(unit, task, at))]
        if not (meant and (when := awaited(step.condition, task, unit, context, layout))):
            continue
        found = True
        if all(job.when == when for job in meant):
            reading.under_way += meant
        else:
            # Cancelling a task drops every order for it, so the others are given again.
            reading.prohibitions.append(Order(unit, "cancel", task))
            reading.orders += [
                replace(job, unit=unit, when=when if job in meant else job.when) for job in given
            ]
    return found


def can_wait(prohibition: Step) -> bool:
    until = prohibition.condition
    return until is not None and until.has("until") and until.value("when") != "other"


def holds_back(step: Step, before: Step, layout: Layout) -> bool:
    """As in "set up the deck gun, but do not flow until they are out"."""
    if step.is_placed and step.places != before.places:
        return False
    if step.task == "more":
        # "Set the fan, but do not start it until I say."
        return before.task in ("fan", "master_stream")
    if step.task == "charge":
        return before.task == "stretch"
    if step.clause.value("act") == "open" and before.task == "force_door":
        raise UnclearError("A door is opened as it is forced. Is it to be closed again?")
    flows = not {"flow", "water"}.isdisjoint(step.clause.words)
    flows = flows and before.task in ("master_stream", "exterior_water")
    return flows or (step.task != "enter" and before.task in forbidden_tasks(step, layout))


def forbidden_tasks(step: Step, layout: Layout) -> list[str]:
    """ "Do not vent" covers both the windows and the roof."""
    tags, tasks = step.clause.tags, []
    cuts = [0, *(at for at, (key, _) in enumerate(tags) if key == "or"), len(tags)]
    for start, end in pairwise(cuts):
        part = Step(replace(step.clause, tags=tags[start:end]))
        part.begin(layout)
        try:
            settle_task(part, ("",), [], layout)
            if part.task == "move" and any(where.spot == "roof" for where in part.places):
                part.task = "vent_roof"
            tasks += ["attack", "search"] if part.task == "enter" else [part.task]
        except UnclearError:
            act = part.clause.value("act")
            if act not in ("vent", "cut"):
                raise
            tasks += VENTING if act == "vent" else ["vent_roof"]
    return tasks
