from functools import cache
from pathlib import Path

import pytest

from fireground.exercise.orders import Order
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.reading import radio_for
from fireground.scenario.scenario import ScenarioFolder

radio_of = cache(radio_for)
_, *BLOCKS = Path(__file__).with_name("building_lines.txt").read_text("utf-8").split("\n\n# ")
SHIPPED = {name: lines for name, *lines in map(str.splitlines, BLOCKS)}


def heard(folder, said):
    reading = radio_of(folder).on_arrival(said)
    return "; ".join([*map(str, reading.orders), *(["?"] if reading.question else [])])


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Ladder 1, search the basement", "L1 search basement; L1 search laundry"),
        ("Ladder 1, primary in the cellar", "L1 search basement; L1 search laundry"),
        ("Engine 1, attack the fire in the basement", "E1 attack basement"),
        ("Engine 1, fire attack in subdivision 1", "E1 attack basement"),
        (
            "Ladder 1, primary search on division 2",
            "L1 search bedroom_1; L1 search bedroom_2; L1 search landing",
        ),
        ("Ladder 1, search floor three", "?"),
        ("Ladder 1, force the overhead door", "L1 force_door overhead_door"),
        ("Ladder 1, open the roll-up door", "L1 open_door overhead_door"),
        ("Ladder 1, force the bulkhead", "L1 force_door basement_door"),
        ("Ladder 1, force the basement door", "L1 force_door basement_door"),
        ("Ladder 1, force the Charlie side basement door", "L1 force_door basement_door"),
        ("Engine 1, stretch a line to the walk-out door", "E1 stretch basement_door"),
        ("Engine 1, stretch a line to the basement door", "E1 stretch basement_door"),
        ("Engine 1, hit it through the basement window", "E1 exterior_water basement"),
        ("Ladder 1, take the Bravo side basement window", "L1 vent_window basement_side_window"),
        ("Engine 1, knock down the fire on the front porch", "E1 exterior_water porch"),
        ("Engine 1, hit the porch fire", "E1 exterior_water porch"),
        ("Engine 1, put water on the bin", "E1 exterior_water bin"),
        ("Engine 1, attack the garage", "E1 attack garage"),
        ("Engine 1, hit it with the deck gun", "E1 master_stream"),
        ("Ladder 1, go on deck", "L1 rit"),
        ("Ladder 1, you're on deck on the Alpha side", "L1 rit side_a"),
        ("Ladder 1, search apartment 2B", "?"),
    ],
)
def test_a_house_with_a_basement_a_garage_and_a_porch(hillside, said, meant):
    assert heard(hillside, said) == meant


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Ladder 1, search apartment 2B", "L1 search kitchen_2b; L1 search bedroom_2b"),
        ("ladder one primary in unit two alpha", "L1 search kitchen_2a; L1 search bedroom_2a"),
        ("Ladder 1, search the bedroom in 2B", "L1 search bedroom_2b"),
        ("Ladder 1, search the kitchen of apartment 1A", "L1 search kitchen_1a"),
        ("Ladder 1, search the kitchen", "?"),
        ("Ladder 1, search apartment 3C", "?"),
        ("Ladder 1, force the door to apartment 2B", "L1 force_door door_2b"),
        ("Ladder 1, control the fire apartment door", "L1 close_door door_1b"),
        ("Engine 1, stretch a line to apartment 1B", "E1 stretch door_1b"),
        ("Engine 1, attack the fire in apartment 1B", "E1 attack kitchen_1b"),
        ("Ladder 1, VES the bedroom of apartment 2B", "L1 veis bedroom_2b"),
        ("Ladder 1, search exposure Bravo 1", "L1 search kitchen_1a; L1 search bedroom_1a"),
        (
            "Ladder 1, check Bravo 1 for extension",
            "L1 check_extension kitchen_1a; L1 check_extension bedroom_1a",
        ),
        ("Ladder 1, search exposure Delta 1", "?"),
        ("Engine 1, protect exposure Bravo 1", "E1 protect_exposure side_b"),
        ("Ladder 1, ladder side Bravo", "L1 ladder side_b"),
    ],
)
def test_a_building_of_several_dwellings(flats, said, meant):
    assert heard(flats, said) == meant


@pytest.mark.parametrize("door", ["the bulkhead", "the overhead door", "the door to apartment 2"])
def test_a_door_that_the_house_lacks_is_not_taken_for_another(ranch, door):
    assert heard(ranch, f"Ladder 1, force {door}") == "?"


@pytest.mark.parametrize("name", SHIPPED)
def test_the_floors_dwellings_and_doors_of_a_shipped_building(name):
    folder = ScenarioFolder(name)
    for said, meant in (line.split(" => ") for line in SHIPPED[name]):
        assert heard(folder, said) == meant, said


def test_a_crew_that_is_to_evacuate_a_floor_comes_out_only_if_it_is_inside(monkeypatch):
    apartments, said = ScenarioFolder("apartments"), "Ladder 1, evacuate the third floor"
    monkeypatch.setattr(Context, "orders_of", lambda _, unit: [Order(unit, "search")])
    assert heard(apartments, said).startswith("L1 search stair_hall_3")
    monkeypatch.setattr(Context, "inside", lambda _: ["L1"])
    assert heard(apartments, said) == "L1 evacuate; ?"
