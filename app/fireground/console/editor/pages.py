"""What each of the editor's forms offers."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from fireground.console.editor.painting import length_text
from fireground.console.editor.rows import Keys, Row
from fireground.console.instructor import WINDS
from fireground.errors import InputError, suggest
from fireground.exercise.events import EVENT_KINDS
from fireground.exercise.injects.kind import INJECTS
from fireground.exercise.places import label
from fireground.houses.editing import changing, settings
from fireground.houses.editing.drawing import Drawing, Thing
from fireground.houses.editing.geometry import rect_of
from fireground.houses.editing.names import as_name
from fireground.houses.editing.partitions import partition_of
from fireground.scenario import plan as plans
from fireground.scenario import spec as specs
from fireground.scenario.injects import ScheduledInject
from fireground.scenario.levels import storey_name

_SIDES = {f"Side {side.upper()}": side for side in "abcd"}


def scenario_rows(drawing: Drawing) -> list[Row]:
    put = partial(settings.set_in_scenario, drawing)
    spec = Keys(specs.ScenarioSpec, drawing.state.spec, partial(put, None))
    fire = Keys(specs.FireSpec, drawing.table("fire"), partial(put, "fire"))
    return [
        spec.row("title", "Title"),
        spec.row("briefing", "Briefing", lines=4),
        spec.row("dispatch", "What the caller said", blank="Shown in an assessment", lines=2),
        spec.row("teaching_points", "Teaching points", blank="One to a line", lines=3),
        *spec.rows(
            time_of_day="Time of day", par_time_s="Water by (s)", judged_to_s="Marked to (s)"
        ),
        Row("The fire"),
        *fire.rows(burning_before_arrival_s="Head start (s)", wind_m_per_s="Wind (m/s)"),
        fire.row("wind_from_degrees", "Wind blows", WINDS),
        *fire.rows(
            ambient_c="Outside (°C)", stream_l_per_min="A line (L/min)", cell_m="Cell size (m)"
        ),
    ]


def house_rows(drawing: Drawing) -> list[Row]:
    if not drawing.table("rooms"):
        return [Row("Draw a room first.")]
    put, values, plan = partial(settings.set_in_plan, drawing), drawing.state.plan, drawing.plan
    whole = Keys(plans.Plan, values, partial(put, None))
    levels = Keys(plans.PlanLevels, values.get("levels", {}), partial(put, "levels"))
    ground = Keys(plans.PlanGround, values.get("ground", {}), partial(put, "ground"))
    house = Keys(
        specs.HouseSpec, drawing.table("house"), partial(settings.set_in_scenario, drawing, "house")
    )
    return [
        house.row("construction", "Construction"),
        *whole.rows(cladding="Cladding", colour="Colour", foundation="Foundation"),
        Row("Roof"),
        whole.row("roof_shape", "Shape", blank="Gable, flat wings"),
        whole.row(
            "ridge", "Ridge", {"Along the street": "along", "Across it": "across"}, "The longer way"
        ),
        *whole.rows(
            roof_colour="Shingles",
            roof_pitch="Pitch (rise/run)",
            eaves_m="Eaves (m)",
            half_storey="Half storey",
        ),
        Row("Floors, in metres above the street"),
        *(
            levels.row(plans.LEVEL_KEYS[n], storey_name(n), blank=f"{plan.floor_m(n):.3g}")
            for n in plan.storey_numbers
        ),
        whole.row("ceiling_m", "Ceiling height"),
        Row("Ground, in metres above the street"),
        *ground.rows(ab_m="Corner A/B", bc_m="Corner B/C", cd_m="Corner C/D", ad_m="Corner A/D"),
        Row("Air"),
        *house.rows(leak_area_m2="Leaks (m²)", glass_fails_at_c="Glass fails (°C)"),
    ]


def unit_rows(drawing: Drawing, sign: str) -> list[Row]:
    unit = Keys(
        specs.UnitSpec, drawing.table("units")[sign], partial(settings.change_unit, drawing, sign)
    )
    return [
        Row("Call sign", sign, partial(settings.rename_unit, drawing, sign)),
        *unit.rows(
            name="Called",
            kind="Kind",
            crew="Crew",
            arrives_s="Arrives (s)",
            on_call="Only if called",
        ),
        unit.row("members", "Members' names", blank="One to a line", lines=2),
    ]


def inject_rows(drawing: Drawing, number: int) -> list[Row]:
    values = drawing.state.spec["injects"][number]
    inject = Keys(ScheduledInject, values, partial(settings.change_inject, drawing, number))
    windows = (name for name, way in drawing.table("openings").items() if way["kind"] == "window")
    known = {
        "room": _named(drawing.table("rooms")),
        "window": _named(windows),
        "unit": {sign: sign.lower() for sign in drawing.table("units")},
    }
    sorts = INJECTS[values["kind"]].targets if values["kind"] in INJECTS else ()
    targets = {words: name for sort in sorts for words, name in known[sort].items()}
    rows = [
        inject.row("at_s", "Seconds"),
        inject.row("after", "After", _named(sorted(EVENT_KINDS)), "The start"),
        *([inject.row("target", "Which", targets, "Whichever suits")] if sorts else ()),
    ]
    if values["kind"] == "wind_shifts":
        rows += [
            inject.row("wind_m_per_s", "To (m/s)"),
            inject.row("wind_from_degrees", "Blowing", WINDS),
        ]
    return rows + (inject.rows(seconds="Delay (s)") if values["kind"] == "unit_delayed" else [])


def thing_rows(drawing: Drawing, thing: Thing | None) -> list[Row]:
    if not thing or thing.table == "units":
        return [Row("Select something to change it.")]
    values, put = drawing.values(thing), partial(changing.change, drawing, thing)
    rows = [Row(label(values.get("kind") or thing.table.removesuffix("s")))]
    if thing.table == "pictures":
        return [*rows, Keys(plans.PlanPicture, values, put).row("width_m", "Width (m)")]
    rows.append(Row("Name", label(thing.name), partial(changing.rename, drawing, thing)))
    if "x_m" in values:
        x0, x1, y0, y1 = rect_of(values)
        rows.append(Row("Size", f"{length_text(x1 - x0)} × {length_text(y1 - y0)}"))
    if thing.table == "rooms":
        rows += Keys(plans.PlanRoom, values, put).rows(floor="Floor", ceiling="Ceiling")
        home = label(values["dwelling"]) if "dwelling" in values else ""
        rows.append(
            Row(
                "Dwelling",
                home,
                lambda t: put("dwelling", as_name(t) or None),
                blank="Such as Unit 1",
            )
        )
    elif thing.table == "stairs":
        rows.append(Keys(plans.PlanStair, values, put).row("turns", "Turns", blank="Straight"))
    elif thing.table == "decks":
        deck = Keys(plans.PlanDeck, values, put)
        rows += [deck.row("roofed", "Roofed"), deck.row("steps", "Steps", _SIDES, "None")]
    elif thing.table == "neighbours":
        rows += Keys(specs.NeighbourSpec, values, put).rows(storeys="Floors")
    elif more := {"openings": _opening, "furniture": _furniture, "occupants": _occupant}.get(
        thing.table
    ):
        rows += more(drawing, thing)
    return rows


def _opening(drawing: Drawing, thing: Thing) -> list[Row]:
    plan = drawing.plan
    way, part = plan.openings[thing.name], partition_of(plan, plan.openings[thing.name])
    keys = Keys(plans.PlanOpening, drawing.values(thing), partial(changing.change, drawing, thing))
    rows = keys.rows(width_m="Width (m)", head_m="Head (m)")
    rows += keys.rows(sill_m="Sill (m)") if way.kind == "window" else ()
    if part and way.kind != "doorway":
        key, words = (
            ("left_open", "Starts open") if part.wall.outward else ("shut_doors", "Starts shut")
        )
        listed = thing.name in drawing.table("house").get(key, ())
        rows.append(Row(words, listed, partial(changing.set_listed, drawing, key, thing.name)))
    return rows


def _furniture(drawing: Drawing, thing: Thing) -> list[Row]:
    put, fuel = partial(changing.change, drawing), drawing.table("fuel").get(thing.name)
    item = Keys(plans.PlanFurniture, drawing.values(thing), partial(put, thing))
    rows = item.rows(height_m="Height (m)", in_attic="In the attic")
    rows.append(Row("Burns", bool(fuel), partial(changing.set_burns, drawing, thing.name)))
    if fuel:
        burns = Keys(specs.FuelSpec, fuel, partial(put, Thing("fuel", thing.name)))
        rows += burns.rows(
            material="Burns as", peak_kw="Peak (kW)", growth_s="Grows in (s)", mass_kg="Mass (kg)"
        )
    return rows


def _occupant(drawing: Drawing, thing: Thing) -> list[Row]:
    values, rooms = drawing.values(thing), drawing.table("rooms")
    who = Keys(specs.OccupantSpec, values, partial(changing.change, drawing, thing))

    def put_rooms(typed: str) -> None:
        names = [as_name(each) for each in typed.split(",") if each.strip()]
        for name in names:
            if name not in rooms:
                raise InputError(f"There is no room {name}; {suggest(name, rooms)}")
        who.put("rooms", names)

    return [
        who.row("description", "Who"),
        Row("In one of", ", ".join(map(label, values["rooms"])), put_rooms),
        *who.rows(chance="Chance at home", hidden="Hidden", awake="Awake"),
        who.row("reported_s", "Reported at (s)", blank="Never"),
        who.row("said_to_be_in", "Said to be in", _named(rooms), "Where they are"),
    ]


def _named(names: Iterable[str]) -> dict[str, Any]:
    return {label(name): name for name in names}
