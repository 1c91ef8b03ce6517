"""A model's porch, balcony, hip roof and turning stair come in with it."""

import numpy as np
import pytest
from houses.models import HEIGHT, imported, moved, obj, solids

from fireground.houses.checks.faults import plan_faults
from fireground.scenario.builder import build_house
from fireground.scenario.shapes import around, box

RISE = HEIGHT + 0.15
BOARDS = [("part", box(3, 7, -2.2, -0.06, -0.15, 0))]
POSTS = [("part", box(x, x + 0.1, -2.2, -2.1, 0, HEIGHT)) for x in (3, 6.9)]
RAIL = [("part", box(3, 7, -2.2, -2.15, 0, 0.95))]
CANOPY = [("part", box(2.9, 7.1, -2.3, -0.06, HEIGHT, RISE))]
LAWN = [("part", box(-15, 25, -15, 25, -0.2, -0.1))]


def read(tmp_path, parts):
    house = imported(tmp_path, obj(parts), up="z", unit_m=1)
    assert not list(plan_faults(house.plan))
    build_house(house.plan)
    return house


def two_storeys(front=(), well=()):
    below = solids(roof=False)
    pieces = around((-0.06, 9.36, -0.06, 7.21), well)
    between = [("floor", box(*piece, HEIGHT, RISE)) for piece in pieces]
    return below + between + moved(solids(floor=False, holes_in={0: front}), (0, 0, RISE))


def u_stair(first_x, second_x):
    """Both flights are a metre wide, and the landing is toward side C."""
    step = RISE / 14
    up = [(first_x, 3.4 + 0.28 * n, step * (n + 1)) for n in range(6)]
    back = [(second_x, 4.8 - 0.28 * n, step * (n + 8)) for n in range(6)]
    treads = [box(x, x + 1, y, y + 0.28, z - 0.05, z) for x, y, z in up + back]
    return [("part", each) for each in (*treads, box(1, 3.1, 5.08, 6.1, 6.7 * step, 7 * step))]


@pytest.mark.parametrize(
    ("outside", "found"),
    [(BOARDS + POSTS + CANOPY, {"porch": True}), (BOARDS + RAIL, {"deck": False}), (LAWN, {})],
    ids=["porch", "deck", "lawn"],
)
def test_floor_outside_a_door_is_a_porch_or_a_deck(tmp_path, outside, found):
    house = read(tmp_path, solids() + outside)
    assert {name: deck.roofed for name, deck in house.plan.decks.items()} == found
    for deck in house.plan.decks.values():
        assert np.diff(deck.rect)[::2] == pytest.approx((4, 2.2), abs=0.25)
    assert house.omissions.left_out == []


@pytest.mark.parametrize("has_balcony", [True, False])
def test_a_door_upstairs_stays_a_door_only_if_it_has_a_balcony(tmp_path, has_balcony):
    balcony = moved(BOARDS, (0, 0, RISE)) if has_balcony else []
    house = read(tmp_path, two_storeys([("door", 4.1, 5.0, 0, 2.05)]) + balcony)
    (way,) = (o for o in house.plan.on(2).openings.values() if o.at_m[1] < 0.5)
    assert way.kind == ("door" if has_balcony else "window")
    assert list(house.plan.decks) == ["balcony"] * has_balcony
    assert any("no balcony" in line for line in house.warnings) != has_balcony


@pytest.mark.parametrize(("flights", "turns"), [((2.1, 1), "left"), ((1, 2.1), "right")])
def test_a_stair_turns_the_way_that_the_models_does(tmp_path, flights, turns):
    house = read(tmp_path, two_storeys(well=[(1, 3.1, 3.4, 6.1)]) + u_stair(*flights))
    (stair,) = house.plan.stairs.values()
    assert (stair.rises_toward, stair.turns) == ("c", turns)
    assert not [line for line in house.warnings if "stair" in line]


def test_a_roof_that_slopes_four_ways_is_a_hip(tmp_path):
    corners = ((-0.4, -0.4), (9.7, -0.4), (9.7, 7.55), (-0.4, 7.55))
    a, b, c, d = ((x, y, RISE) for x, y in corners)
    west, east = ((x, 3.575, RISE + 2) for x in (3.575, 5.725))
    faces = [(a, b, east), (a, east, west), (b, c, east), (c, d, west), (c, west, east)]
    plan = read(tmp_path, [*solids(), ("roof", np.array([*faces, (d, a, west)]))]).plan
    assert (plan.roof_shape, plan.roof_pitch) == ("hip", 0.5)
