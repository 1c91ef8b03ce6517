"""Changes to what is not drawn: the keys of the house and the scenario, units and injects."""

import re
from itertools import count
from string import ascii_uppercase
from typing import Any

from fireground.errors import InputError
from fireground.exercise.navigation.ground import APPARATUS_M
from fireground.houses.editing.drawing import Drawing, Thing, Values
from fireground.houses.editing.geometry import shown
from fireground.houses.editing.placing import put_in_yard, shape_roof
from fireground.houses.editing.upkeep import add_needed_decks, rename_or_remove, take_in
from fireground.scenario.shapes import grown, overlap

_SIGNS = {"engine": "E", "ladder": "L", "rescue": "R", "ambulance": "M", "chief": "BC"}
_CALLED = {"ambulance": "Medic", "chief": "Battalion"}
_CREWS = {"ambulance": 2, "chief": 1}


def assign(values: Values, key: str, value: Any) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value


def set_in_scenario(drawing: Drawing, table: str | None, key: str, value: Any) -> None:
    with drawing.step():
        assign(drawing.table(table) if table else drawing.state.spec, key, value)


def set_in_plan(drawing: Drawing, table: str | None, key: str, value: Any) -> None:
    with drawing.step():
        plan = drawing.state.plan
        if value and key in ("half_storey", "ridge"):
            shape_roof(drawing)
        if value and key == "half_storey":
            plan |= {"roof_shape": "gable", "roof_pitch": 1.0}
        assign(plan.setdefault(table, {}) if table else plan, key, value)
        add_needed_decks(drawing)


def require_an_engine(drawing: Drawing) -> None:
    units = drawing.table("units").values()
    if all(unit["kind"] != "engine" or unit.get("on_call") for unit in units):
        raise InputError("At least one unit must be an engine that is not on call.")


def add_unit(drawing: Drawing, kind: str) -> Thing:
    """It comes a minute after the first alarm, and parks in the nearest free place."""
    units, yard = drawing.table("units"), drawing.table("yard")
    number = next(n for n in count(1) if f"{_SIGNS[kind]}{n}" not in units)
    last = max(unit.get("arrives_s", 0) for unit in units.values() if not unit.get("on_call"))
    unit = {"name": f"{_CALLED.get(kind, kind.title())} {number}", "kind": kind}
    unit_values: Values = unit | {"crew": _CREWS.get(kind, 4), "arrives_s": min(last + 60, 3600)}
    parked = [grown(rect, 0.5) for thing, rect in shown(drawing, 1) if thing.table == "units"]
    (low, high), middle, half = (
        yard["street_y_m"],
        round(sum(yard["x_m"]) / 2),
        APPARATUS_M[kind][0] / 2,
    )
    spots = ((middle + way * n, y) for n in count() for way in (1, -1) for y in (high - 2, low + 2))
    spot = next(
        (x, y)
        for x, y in spots
        if not any(overlap((x - half, x + half, y - 1, y + 1), r) for r in parked)
    )
    with drawing.step():
        units[sign := f"{_SIGNS[kind]}{number}"] = unit_values
        put_in_yard(drawing, unit_values, "parks_m", spot)
        for end in (-half, half):
            take_in(drawing, (spot[0] + end, spot[1]), 1)
    return Thing("units", sign)


def change_unit(drawing: Drawing, sign: str, key: str, value: Any) -> None:
    with drawing.step():
        unit = drawing.table("units")[sign]
        if key == "kind" and "chief" in (value, unit["kind"]):
            unit["crew"] = _CREWS.get(value, 4)
        assign(unit, key, value)
        require_an_engine(drawing)


def rename_unit(drawing: Drawing, sign: str, typed: str) -> Thing:
    new = typed.replace(" ", "").upper()
    if not re.fullmatch("[A-Z]{1,3}[0-9]{1,3}", new):
        raise InputError("A call sign is up to three letters and then up to three digits, as E12.")
    if new != sign:
        if new in drawing.table("units"):
            raise InputError(f"The call sign {new} is taken.")
        with drawing.step():
            rename_or_remove(drawing, Thing("units", sign), new)
            # "Engine 1" must not answer to E41. A name with no such number is the user's own.
            old_number, number = (each.lstrip(ascii_uppercase) for each in (sign, new))
            unit = drawing.table("units")[new]
            unit["name"] = re.sub(rf"\b{old_number}$", number, unit["name"])
    return Thing("units", new)


def add_inject(drawing: Drawing, kind: str) -> None:
    with drawing.step():
        drawing.state.spec.setdefault("injects", []).append({"kind": kind, "at_s": 120})


def change_inject(drawing: Drawing, number: int, key: str, value: Any) -> None:
    with drawing.step():
        assign(inject := drawing.state.spec["injects"][number], key, value)
        if "after" not in inject:
            inject.setdefault("at_s", 0)


def remove_inject(drawing: Drawing, number: int) -> None:
    with drawing.step():
        del (injects := drawing.state.spec["injects"])[number]
        assign(drawing.state.spec, "injects", injects or None)
