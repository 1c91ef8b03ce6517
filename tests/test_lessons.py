"""Each building's lesson comes out of its fire: no harm here is scheduled."""

import pytest
from support import ROOT

from fireground.cli.options import FireMode
from fireground.cli.runs import open_run
from fireground.exercise import events
from fireground.exercise.world.conditions import Conditions
from fireground.houses.editing.saving import load_plan
from fireground.radio.script import read_orders_file
from fireground.review.record import Record
from fireground.review.scoring.queries import RecordQueries
from fireground.review.scoring.sheet import Sheet
from fireground.review.simulation import simulate
from fireground.scenario.builder import write_house
from fireground.scenario.scenario import ScenarioFolder

BUILDINGS = ("basement", "garage", "porch", "cape", "split_level", "townhouse", "apartments")
SHIPPED = [name for name in BUILDINGS if (ROOT / "fds_cases" / name).is_dir()]


@pytest.fixture
def played(tmp_path):
    def both(name, poor_until_s=420):
        folder, runs = ScenarioFolder(name), []
        for plan, until_s in (("good", 600), ("poor", poor_until_s)):
            with open_run(folder, FireMode.AUTO) as run:
                orders = read_orders_file(folder.path / f"{plan}.orders", run.exercise.radio.read)
                simulate(run.exercise, orders, tmp_path / plan, run.options, until_s)
            runs.append(Record(tmp_path / plan))
        return judged(*runs)

    return both


def judged(good, poor):
    assert Sheet(good).summary()["passed"]
    assert good.outcome.fire_out
    assert {each.kind for each in poor.spec.injects} <= {"mayday"}
    return RecordQueries(good), RecordQueries(poor)


def burnt(run):
    return run.record.outcome.damage_pct["fire"]


def attic_c(run, room, second):
    frame = run.record.timeline.frame(second)
    return Conditions(run.record.setting.case, run.house, frame).attic_c(room)


def dose(run, person):
    return run.samples[-1].doses[person]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_building_is_what_its_plan_builds(name, tmp_path):
    folder = ROOT / "fds_cases" / name
    write_house(load_plan(folder), tmp_path / "house.obj")
    assert (tmp_path / "house.obj").read_text() == (folder / "house.obj").read_text()


@pytest.mark.slow
def test_a_basement_fire_fought_from_the_stair_brings_the_floor_down(played):
    good, poor = played("basement", poor_until_s=540)
    assert good.samples[0].sides["side_a"].rising_from == "side_c"
    assert not good.events(events.Collapse)
    assert "floor" in [fall.part for fall in poor.events(events.Collapse)]
    assert dose(poor, "owner") > 1 > 5 * dose(good, "owner")


@pytest.mark.slow
def test_an_open_door_lets_a_garage_fire_into_the_house(played):
    good, poor = played("garage")
    # At 1:15 neither has water on the fire, so only the door differs.
    assert poor.samples[75].rooms["hallway"].temperature_c > 60
    assert good.samples[75].rooms["hallway"].temperature_c < 25
    assert dose(poor, "sleeper") > 20 * dose(good, "sleeper")


@pytest.mark.slow
def test_a_window_fire_left_alone_gets_into_the_attic_of_the_row(played):
    good, poor = played("townhouse", poor_until_s=570)
    assert good.events(events.Mayday)
    assert burnt(poor) > 2 * burnt(good)
    # The fire room is at the front, so heavy smoke at the back has crossed the attic.
    assert poor.samples[300].sides["side_c"].most == "heavy_smoke"
    assert good.samples[300].sides["side_c"].most != "heavy_smoke"
    # By then the poor orders' line has put out the bedroom, and the fire goes on over the others.
    assert poor.samples[560].rooms["bedroom_1"].temperature_c < 150
    assert poor.samples[560].hrr_kw > 1500
    for room in ("west_bedroom", "east_bedroom"):
        assert attic_c(poor, room, 560) > 400
        assert max(attic_c(good, room, second) for second in range(0, 600, 20)) < 100


@pytest.mark.slow
def test_water_in_the_attic_does_not_stop_a_porch_from_feeding_it(played):
    good, poor = played("porch", poor_until_s=300)
    assert [water.target for water in poor.events(events.WaterOn)] == ["attic"]
    assert poor.samples[300].hrr_kw > 10 * good.samples[300].hrr_kw
    assert burnt(poor) > 2 * burnt(good)


@pytest.mark.slow
def test_a_knee_wall_opened_with_no_line_lets_the_fire_into_the_room(played):
    good, poor = played("cape", poor_until_s=330)
    assert good.samples[0].rooms["bedroom_1"].temperature_c < 25
    assert poor.samples[330].hrr_kw > 3 * good.samples[330].hrr_kw
    assert "heat" in [leaving.hazard for leaving in poor.events(events.BackingOut)]
    assert burnt(poor) > burnt(good)


@pytest.mark.slow
def test_an_open_door_makes_the_common_stair_a_chimney(played):
    good, poor = played("apartments", poor_until_s=570)
    assert len([call for call in good.events(events.VictimReported) if call.window]) == 3
    heat = [run.samples[270].rooms["stair_hall_1"].temperature_c for run in (good, poor)]
    assert heat[0] < 80
    assert heat[1] > 150
    assert dose(poor, "top_floor") > 0.2 > 10 * dose(good, "top_floor")
    assert dose(poor, "husband") > 0.5 > 2 * dose(good, "husband")


@pytest.mark.slow
def test_a_search_on_a_bystanders_word_leaves_someone_above_the_fire(played):
    good, poor = played("split_level", poor_until_s=300)
    assert [search.target for search in poor.events(events.RoomSearched)] == ["bedroom_2"]
    assert not poor.events(events.VictimFound)
    assert dose(poor, "daughter") > 0.1 > 5 * dose(good, "daughter")
