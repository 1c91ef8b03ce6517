"""The incident that a code sets in a house: its fire, weather, people and complications."""

from typing import Any

from fireground.drills.generator import people, street
from fireground.drills.generator.choices import Difficulty, Lesson
from fireground.drills.generator.code import DrillCode
from fireground.drills.generator.dice import Dice
from fireground.drills.generator.origin import (
    Origin,
    choose_origin,
    close_sides,
    is_garage,
    side_of,
    windows_at,
)
from fireground.scenario.house import House
from fireground.scenario.scenario import Scenario

_ONTO_SIDE = {"a": 180, "b": 270, "c": 0, "d": 90}
_CELLS_M = (0.25, 0.4)
_MOST_CELLS, _MOST_CELL_SECONDS = 70_000, 9_000_000
"""A second of fire costs about 4.5 µs of processor time a cell. These keep the solver well ahead
of the clock, and the drive to about 40 s."""
_LIGHT = {
    Difficulty.EASY: ("day",),
    Difficulty.NORMAL: ("day", "day", "dusk", "night"),
    Difficulty.HARD: ("dusk", "night", "night"),
}
_STREETS = (
    "Alder Street", "Birch Lane", "Canal Road", "Depot Street", "Fairview Avenue", "Hill Road",
    "Lake Drive", "Meadow Court", "Quarry Road", "School Street", "Union Avenue", "Willow Way",
)  # fmt: skip
_CALLS = (
    "A neighbour reports smoke at {address}.",
    "A passer-by reports a fire at {address}, and cannot say whether anyone is home.",
    "An alarm company reports smoke detectors sounding at {address}. No one answers there.",
    "A fire is reported at {address}. The caller hung up before saying more.",
)
_TEACHING = {
    Lesson.SIZE_UP: "The street shows only one side. Have all four seen before anyone goes in.",
    Lesson.RESCUE: "Rescue and attack go together. Water on the fire buys time for those inside.",
    Lesson.SEARCH: "That no one is reported does not mean that no one is there. Search twice.",
    Lesson.WATER: "A tank lasts minutes. Secure a supply early, and keep a second line ready.",
    Lesson.FLOW_PATH: "A shut house starves its fire. Open it only with water going straight in.",
    Lesson.WIND: "With the wind behind a fire, keep the far side shut and hit it from upwind.",
    Lesson.EXPOSURES: "The first line goes where it saves most, which may be the home next door.",
    Lesson.SPAN_OF_CONTROL: "More than five crews are too many for one officer. Form divisions.",
    Lesson.MAYDAY: "When a mayday comes, answer it, send the RIT, and keep water on the fire.",
}
_PAR_S, _PAR_A_STOREY_S = 170, 25
_JUDGED_S, _JUDGED_A_ROOM_S = (600, 900), 75
"""A larger house takes longer to search twice, so it is judged for longer, within these limits."""


def incident(code: DrillCode, scenario: Scenario) -> dict[str, Any]:
    """The contents of its scenario.toml. The house, yard and units are those of `scenario`."""
    spec, house = scenario.spec, scenario.house
    origin, dice = choose_origin(code, scenario), Dice(code.seed, "dispatch")
    occupants = people.occupants(code, house, origin)
    lived_in = {who["rooms"][0] for who in occupants.values()}
    address = f"{dice.between(2, 480)} {dice.pick(_STREETS)}"
    call = dice.pick(_CALLS).format(address=address)
    kept = spec.model_dump(mode="json", exclude_defaults=True)
    shell = {k: v for k, v in kept.get("house", {}).items() if k not in ("left_open", "shut_doors")}
    shell["shut_doors"] = people.shut_doors(code, house, origin, lived_in)
    shell |= _ventilation(code, house, origin)
    fire = {key: value for key, value in kept["fire"].items() if key == "stream_l_per_min"}
    fire |= {"seat": origin.seat.id, "burning_before_arrival_s": origin.burning_s}
    fire |= {"cell_m": _cell_m(scenario, origin.burning_s), **_weather(code, scenario, origin)}
    units = street.units(code, scenario)
    climb = abs(house.storey_of(origin.seat.room) - 1)
    return {
        "version": 1,
        "title": f"Drill {code}",
        "briefing": call,
        "dispatch": call,
        "teaching_points": [origin.story, _TEACHING[code.lesson]],
        "par_time_s": _PAR_S + _PAR_A_STOREY_S * climb,
        "judged_to_s": min(max(_JUDGED_A_ROOM_S * len(house.rooms), _JUDGED_S[0]), _JUDGED_S[1]),
        "luck": code.seed,
        "time_of_day": dice.pick(_LIGHT[code.difficulty]),
        "house": shell,
        "fire": fire,
        "fuel": kept["fuel"] | {origin.seat.id: origin.fuel.model_dump(mode="json")},
        "units": units,
        "occupants": occupants,
        "neighbours": kept.get("neighbours", {}),
        "yard": kept["yard"] | {"hydrant_m": list(street.hydrant_m(code, scenario))},
        "injects": _injects(code, scenario, origin, units),
    }


def _ventilation(code: DrillCode, house: House, origin: Origin) -> dict[str, object]:
    dice, seat = Dice(code.seed, "ventilation"), origin.seat
    if code.lesson is Lesson.FLOW_PATH:
        return {"glass_fails_at_c": 700}
    glass: dict[str, object] = {"glass_fails_at_c": dice.between(350, 550, 50)}
    ways = [way.id for way in windows_at(house, seat)]
    if is_garage(house, seat.place):
        ways = sorted(
            n for n, o in house.openings.items() if o.traits.rolls_up and o.room == seat.place
        )
    elif code.lesson in (Lesson.WIND, Lesson.EXPOSURES) or not dice.chance(45):
        return glass
    return glass | ({"left_open": [dice.pick(ways)]} if ways else {})


def _side_at_stake(code: DrillCode, scenario: Scenario, origin: Origin) -> tuple[str, str | None]:
    """The side that a lesson in wind or exposures turns on, and the fire's window there."""
    sides = (close_sides(scenario) or "bd") if code.lesson is Lesson.EXPOSURES else "abcd"
    if windows := windows_at(scenario.house, origin.seat, sides):
        window = Dice(code.seed, "window").pick(windows)
        return side_of(window), window.id
    return sides[0], None


def _weather(code: DrillCode, scenario: Scenario, origin: Origin) -> dict[str, int]:
    dice, onto = Dice(code.seed, "weather"), _ONTO_SIDE[_side_at_stake(code, scenario, origin)[0]]
    speed, bearing = dice.between(0, 3), dice.between(0, 315, 45)
    if code.lesson is Lesson.WIND:
        speed, bearing = 7 + list(Difficulty).index(code.difficulty), onto
    elif code.lesson is Lesson.EXPOSURES:
        speed, bearing = dice.between(4, 6), (onto + 180) % 360
    return {
        "ambient_c": dice.between(0, 30, 5),
        "wind_m_per_s": speed,
        "wind_from_degrees": bearing,
    }


def _injects(
    code: DrillCode, scenario: Scenario, origin: Origin, units: dict[str, dict[str, Any]]
) -> list[dict[str, object]]:
    """The lesson's own complication, or any if it has none. A hard drill has one more."""
    dice = Dice(code.seed, "complications")
    coming = sorted(
        sign for sign, u in units.items() if not u.get("on_call") and u["arrives_s"] > 5
    )
    window = _side_at_stake(code, scenario, origin)[1]
    possible: dict[str, dict[str, object]] = {
        "hydrant_dead": {"at_s": 0},
        "hose_bursts": {"after": "water_on", "at_s": dice.between(20, 40)},
    }
    if coming:
        held_s = dice.between(60, 120, 10)
        possible["unit_delayed"] = {"target": dice.pick(coming), "at_s": 0, "seconds": held_s}
    if window and code.lesson is not Lesson.FLOW_PATH:
        possible["window_fails"] = {"target": window, "at_s": dice.between(25, 60, 5)}
    kinds = dice.shuffled(possible)
    if code.lesson is Lesson.MAYDAY:
        possible["mayday"] = {"after": "water_on", "at_s": dice.between(45, 90, 5)}
        kinds.insert(0, "mayday")
    own = {
        Lesson.WATER: ("hydrant_dead", "hose_bursts"),
        Lesson.WIND: ("window_fails",),
        Lesson.EXPOSURES: ("window_fails",),
        Lesson.MAYDAY: ("mayday",),
    }.get(code.lesson, ())
    kinds.sort(key=lambda kind: kind not in own)
    count = 2 if code.difficulty is Difficulty.HARD else 1
    return [{"kind": kind, **possible[kind]} for kind in kinds[:count]]


def _cell_m(scenario: Scenario, burning_s: int) -> float:
    """The finest that keeps the drive short, and never finer than the house was given."""
    x, y, z = (round(10 * float(size)) for size in scenario.house.bounds.size)
    litres, own = (x + 12) * (y + 20) * (z + 5), scenario.spec.fire.cell_m
    sizes = sorted({own, *(size for size in _CELLS_M if size > own)})
    most = min(_MOST_CELLS, _MOST_CELL_SECONDS // burning_s)
    fitting = (s for s in sizes if 1000 * litres <= most * round(100 * s) ** 3)
    return next(fitting, sizes[-1])
