"""Where and how a drill's fire began, and how long it has burned."""

from collections.abc import Callable
from dataclasses import dataclass

from fireground.drills.generator.buildings.attached import FIRE_UNIT
from fireground.drills.generator.choices import Building, Difficulty, Lesson
from fireground.drills.generator.code import DrillCode
from fireground.drills.generator.dice import Dice
from fireground.exercise.places import spoken
from fireground.scenario.house import OUTSIDE, Furniture, House, Opening
from fireground.scenario.scenario import Scenario
from fireground.scenario.spec import SEGMENT_S, FuelSpec

CLOSE_M = 5
_WORTH_FIGHTING_KW = 900
_TRUE_TO_KIND_PCT = 75
_SLOWEST_GROWTH_S, _SOONEST_S, _LATEST_S = 170, 60, 180
_GROWN_PCT = {Difficulty.EASY: (50, 65), Difficulty.NORMAL: (65, 90), Difficulty.HARD: (90, 120)}
"""The time from ignition to arrival, as a share of the time that the seat takes to its peak."""
_CAUSES = {
    "counter": ("a pan of oil left on the heat", "a toaster that stuck"),
    "car": ("a fault in its wiring", "a battery left on charge"),
    "couch": ("a dropped cigarette", "hot ashes in a paper bag"),
}
_USUAL_CAUSES = ("a dropped cigarette", "a heater that stood too close", "a candle", "a worn cord")


@dataclass(frozen=True)
class Origin:
    """The start of the fire."""

    seat: Furniture
    fuel: FuelSpec
    burning_s: int
    story: str
    """For the debrief."""


def choose_origin(code: DrillCode, scenario: Scenario) -> Origin:
    dice, fuels = Dice(code.seed, "origin"), scenario.spec.fuel
    seats = _seats(scenario)
    for suits in _preferences(code, scenario, dice):
        seats = [seat for seat in seats if suits(seat)] or seats
    seat = dice.pick(seats)
    growth_s = min(round(fuels[seat.id].growth_s), _SLOWEST_GROWTH_S) * dice.between(90, 115) // 100
    burning_s = growth_s * dice.between(*_GROWN_PCT[code.difficulty]) // 100
    if code.lesson is Lesson.FLOW_PATH:
        # It needs time to use up the air in the house.
        burning_s += 75
    latest_s = _SOONEST_S if _is_under_bare_trusses(scenario, seat) else _LATEST_S
    burning_s = min(max(burning_s + SEGMENT_S // 2, _SOONEST_S), latest_s) // SEGMENT_S * SEGMENT_S
    thing = seat.id.rstrip("0123456789_")
    cause = dice.pick(_CAUSES.get(thing, _USUAL_CAUSES))
    where = f"at the {thing.replace('_', ' ')}"
    if seat.place != seat.id:
        where += f" {'on' if seat.outdoors else 'in'} {spoken(seat.place)}"
    story = f"The fire began {where}, from {cause}, {burning_s} seconds before you arrived."
    return Origin(
        seat, fuels[seat.id].model_copy(update={"growth_s": max(1, growth_s)}), burning_s, story
    )


def side_of(way: Opening) -> str:
    """Of an outside door or window."""
    return ("db", "ca")[way.across][way.spaces[0] == OUTSIDE]


def windows_at(house: House, seat: Furniture, sides: str = "abcd") -> list[Opening]:
    panes = (way for _, way in sorted(house.openings.items()) if way.traits.glazed and way.exterior)
    return [way for way in panes if way.room == seat.place and side_of(way) in sides]


def is_garage(house: House, room: str) -> bool:
    return any(way.traits.rolls_up and way.room == room for way in house.openings.values())


def _is_under_bare_trusses(scenario: Scenario, seat: Furniture) -> bool:
    """They are unsafe after two minutes of fire, so the fire must not have had a long start."""
    house = scenario.house
    is_bare = house.storey_of(seat.room) in map(house.storey_of, house.bare_joists)
    return is_bare and scenario.spec.house.construction == "lightweight"


def _seats(scenario: Scenario) -> list[Furniture]:
    """The fiercest thing in each place, if it makes a fire worth fighting."""
    house, fuels, reached = scenario.house, scenario.spec.fuel, scenario.house.ways_in()
    by_size = sorted(fuels, key=lambda name: (fuels[name].peak_kw, name))
    items = [house.furniture[name] for name in by_size]
    # The other homes of a row are named as exposures, which would be untrue if one were alight.
    home = house.dwellings.get(FIRE_UNIT, reached)
    fiercest = [*{item.place: item for item in items if item.room in home}.values()] or items
    large = [item for item in fiercest if fuels[item.id].peak_kw >= _WORTH_FIGHTING_KW]
    return large or [max(fiercest, key=lambda item: fuels[item.id].peak_kw)]


def _preferences(
    code: DrillCode, scenario: Scenario, dice: Dice
) -> list[Callable[[Furniture], bool]]:
    """The lesson's comes first. One that no seat meets is passed over."""
    house = scenario.house
    near = close_sides(scenario) or "bd"
    for_lesson: dict[Lesson, Callable[[Furniture], bool]] = {
        Lesson.SIZE_UP: lambda seat: (
            seat.in_room and not windows_at(house, seat, "a") and not is_garage(house, seat.place)
        ),
        Lesson.FLOW_PATH: lambda seat: seat.in_room and not is_garage(house, seat.place),
        Lesson.WIND: lambda seat: bool(windows_at(house, seat)),
        Lesson.EXPOSURES: lambda seat: bool(windows_at(house, seat, near)),
    }
    for_kind: dict[Building | int, Callable[[Furniture], bool]] = {
        Building.BASEMENT: lambda seat: house.storey_of(seat.room) == 0,
        Building.SPLIT_LEVEL: lambda seat: house.storey_of(seat.room) == 0,
        Building.GARAGE: lambda seat: is_garage(house, seat.place),
        Building.PORCH: lambda seat: seat.outdoors,
    }
    wanted = [for_lesson.get(code.lesson)]
    wanted += [for_kind.get(code.building)] * dice.chance(_TRUE_TO_KIND_PCT)
    # A storeroom with no window would smother its own fire before anyone came.
    wanted.insert(0, lambda seat: not seat.in_room or bool(windows_at(house, seat)))
    return [*filter(None, wanted)]


def close_sides(scenario: Scenario) -> str:
    """The sides on which a neighbour stands near enough to be set alight."""
    x0, x1, y0, y1 = scenario.house.footprint.rect
    sides = set()
    for lot in scenario.spec.neighbours.values():
        gaps = {
            "b": x0 - lot.x_m[1],
            "d": lot.x_m[0] - x1,
            "a": y0 - lot.y_m[1],
            "c": lot.y_m[0] - y1,
        }
        side = max(gaps, key=gaps.__getitem__)
        sides |= {side} if round(gaps[side], 2) <= CLOSE_M else set()
    return "".join(sorted(sides))
