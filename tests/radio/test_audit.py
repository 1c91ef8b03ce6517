from pathlib import Path

import pytest

from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.reading import radio_for

_, *BLOCKS = Path(__file__).with_name("audited_lines.txt").read_text("utf-8").split("\n\n# ")
KINDS = {kind: lines for kind, *lines in map(str.splitlines, BLOCKS)}


@pytest.fixture(scope="module")
def radio(ranch):
    return radio_for(ranch)


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_of_misreading_is_put_right_or_asked_about(radio, kind):
    for said, meant in (line.split(" => ") for line in KINDS[kind]):
        reading = radio.on_arrival(said)
        assert [*map(str, reading.orders), *"?" * bool(reading.question)] == meant.split("; "), said


def test_no_doubt_keeps_a_crew_inside(radio):
    reading = radio.on_arrival("engine 1 bravo back out")
    assert [order.task for order in reading.orders] == ["withdraw"]


def test_a_place_answers_the_audits_question(ranch, exercise):
    radio = radio_for(ranch, scene=exercise.scene)
    assert not radio.understand("Ladder 1, take a window, kitchen is best").orders
    assert list(map(str, radio.understand("the kitchen").orders)) == ["L1 vent_window kitchen"]


def test_the_kitchen_window_is_the_one_of_that_name(radio, exercise):
    (order,) = radio.read("Ladder 1, take the kitchen window")
    assert TASKS[order.task].resolve(exercise.scene, order.target).id == "kitchen_window"
