"""An order as an officer would say it, for teaching."""

import re
from functools import cache
from typing import Literal

from fireground.exercise.crews.reports import awaited
from fireground.exercise.orders import COMMAND, Order
from fireground.exercise.places import spoken
from fireground.exercise.tasks.task import TASKS
from fireground.radio.phrasing.phrasebook import phrasebook
from fireground.radio.phrasing.wording import Wording
from fireground.scenario.house import SIDES
from fireground.settings import Name, Table, shipped_settings

SIDE_NAMES = dict(zip("abcd", ("Alpha", "Bravo", "Charlie", "Delta"), strict=True))


class Sayings(Table):
    """The contents of sayings.toml."""

    version: Literal[1]
    tasks: dict[Name, str]
    without_a_place: dict[Name, str]
    announcements: dict[Name, str]


@cache
def _sayings() -> Sayings:
    return shipped_settings("speech/sayings.toml", Sayings)


def taught_lines() -> list[str]:
    """Those that name no place, with `{unit}` for the call sign."""
    tasks = map(_without_a_place, _sayings().tasks)
    orders = (f"{{unit}}, {work}" for work in tasks if "{place}" not in work)
    return [*orders, *_sayings().announcements.values()]


def to_say(line: str, order: Order, wording: Wording) -> str | None:
    """A line of an orders file, whose first order is given. None if there is no wording for it."""
    is_plain = line.lower().split()[:2] == [order.unit.lower(), order.task]
    if not is_plain:
        return line
    if order.words:
        return order.words
    if order.unit == COMMAND:
        said = _sayings().announcements.get(order.target or order.task)
        return said and f"{said}."
    if order.task == "cancel" and order.target and order.target in TASKS:
        return f"{wording.name(order.unit)}, cancel {order.target.replace('_', ' ')}."
    if not (template := _sayings().tasks.get(order.task)):
        return None
    if order.target:
        work = re.sub(r"[\[\]]", "", template).format(place=_place(order.target, wording))
    else:
        work = _without_a_place(order.task)
    if "{place}" in work:
        return None
    size = f" with {phrasebook().nozzles[order.size]}" if order.size else ""
    engine = f" off {wording.name(order.engine)}" if order.engine else ""
    when = order.when and wording.words(awaited(order.when))
    return f"{wording.name(order.unit)}, {work}{size}{engine}{f' once {when}' if when else ''}."


def _without_a_place(task: str) -> str:
    return _sayings().without_a_place.get(task) or re.sub(r"\[.*\]", "", _sayings().tasks[task])


def _place(target: str, wording: Wording) -> str:
    if target in SIDES:
        return f"side {SIDE_NAMES[target[-1]]}"
    return wording.name(target) if target.isupper() else spoken(target)
