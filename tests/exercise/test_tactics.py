"""VEIS, apparatus, lines, master streams, fans, the work cycle and the mayday."""

import math

import pytest
from support import GOOD, events, run, unit

from fireground.exercise.crews.mayday import put_down
from fireground.exercise.navigation.paths import length
from fireground.fire.case.attic import all_streams
from fireground.fire.case.build import build_case
from fireground.fire.case.door_fans import fan_at, for_fans, with_fans
from fireground.fire.case.model import Inputs
from fireground.scenario.injects import Inject


def rig(exercise, sign):
    return next(each for each in exercise.status().apparatus if each.id == sign)


def hurry(exercise, **seconds):
    """Shorten the work that only leads up to what a test is about."""
    scene, quick = exercise.scene, {"hydrant_s": 1, "stretch_s": 1, "charge_line_s": 1} | seconds
    work = scene.operations.work.model_copy(update=quick)
    scene.operations = scene.operations.model_copy(update={"work": work})
    return exercise


def test_veis_shuts_the_door_keeps_it_shut_and_leaves_by_the_window(exercise):
    run(exercise, [(0, "L1 veis bedroom_2"), (0, "E1 veis bedroom_3")], 150)
    doors = [
        (e.opening, e.open) for e in events(exercise, "opening_changed") if "door" in e.opening
    ]
    assert doors == [("bedroom_2_door", False)]
    assert events(exercise, "victim_rescued", unit="E1")
    assert exercise.status().searched["bedroom_2"] == 1


def test_veis_upstairs_raises_its_own_ladder(upstairs):
    exercise = run(hurry(upstairs(), raise_ladder_s=1, search_floor_s=20), [(0, "L1 veis")], 150)
    assert list(exercise.status().ladders) == ["bedroom_window"]
    assert events(exercise, "victim_rescued")
    assert not {"front_door", "bedroom_door"} & set(exercise.status().open)


def test_a_staged_engine_waits_a_block_away_and_moves_up_when_it_is_given_work(exercise):
    run(exercise, [(0, "E2 stage")], 20)
    assert (rig(exercise, "E2").staged, unit(exercise, "E2").members) == (True, [])
    assert rig(exercise, "E2").at[0] < -50
    run(exercise, [(20, "E2 move hydrant")], 45)
    assert (rig(exercise, "E2").at, len(unit(exercise, "E2").members)) == ((-14, -13), 4)


def test_apparatus_that_stand_abreast_block_the_street_and_hose_ties_an_engine(exercise):
    run(exercise, [(0, "E2 spot side_a"), (0, "R1 spot side_a"), (0, "E1 stretch")], 60)
    assert "in our way" in events(exercise, "apparatus_placed", unit="R1")[0].text
    rigs = exercise.status().apparatus
    assert min(math.dist(a.at, b.at) for a in rigs for b in rigs if a is not b) >= 4
    assert "cannot be moved" in exercise.order("E1 spot side_b")


def test_each_engine_empties_its_own_tank_and_a_large_line_empties_it_faster(exercise):
    orders = [(0, "E1 protect_exposure side_d 2.5"), (0, "E2 protect_exposure side_b")]
    run(hurry(exercise), orders, 60)
    before = {sign: rig(exercise, sign).tank_l for sign in ("E1", "E2")}
    run(exercise, [], 66)
    used = {sign: 10 * (tank_l - rig(exercise, sign).tank_l) for sign, tank_l in before.items()}
    assert used == pytest.approx({"E1": 946, "E2": 570}, abs=2)


def test_a_line_reaches_further_once_it_is_extended_and_lies_in_curves(exercise):
    scene = hurry(exercise).scene
    short = scene.operations.water.model_copy(update={"line_m": 22})
    scene.operations = scene.operations.model_copy(update={"water": short})
    exercise.order("E1 stretch side_d")
    assert "extend the line" in exercise.order("E1 stretch side_c")
    run(exercise, [(0, "E1 extend"), (0, "E1 stretch side_c")], 120)
    crew = unit(exercise, "E1")
    assert (crew.place, crew.line.length_m) == ("side_c", 52.5)
    assert length(scene.crews["E1"].line.path) < length(crew.line.path) < 52.5
    apart = [math.dist(crew.members[0].at, member.at) for member in crew.members]
    assert apart == sorted(apart)
    assert apart[-1] > 4


def test_a_master_stream_needs_a_supply_and_a_clear_house_and_drives_crews_out(exercise):
    assert "supply an engine first" in hurry(exercise).order("E1 master_stream")
    exercise.order("E2 supply")
    assert "reaches no window" in exercise.order("E1 master_stream side_c")
    inside = [(0, "L1 vent_window bedroom_2_window"), (0, "L1 move bedroom_2")]
    run(exercise, [*inside, (15, "E1 master_stream bedroom_2")], 60)
    assert events(exercise, "order_questioned", unit="E1", danger="crew_in_stream")
    assert not events(exercise, "water_on")
    run(exercise, [(60, "E1 master_stream bedroom_2")], 64)
    assert [(m.kind, m.l_per_min) for m in exercise.status().master_streams] == [("deck_gun", 1893)]
    assert "stream from outside" in events(exercise, "backing_out", unit="L1")[0].text
    assert not run(exercise, [(64, "E1 shut_down")], 65).status().master_streams


def test_heavier_streams_go_the_same_way_with_their_own_flows(tree):
    streams, window = all_streams(tree.case), "living_room_window"
    flows = [streams[f"exterior{at}.{window}"].l_per_min for at in ("", "@946", "@1893", "@3785")]
    assert flows == [570, 946, 1893, 3785]
    nozzle = tree.case.grid.index(streams["exterior@3785.roof"].nozzle_m).astype(int)
    assert not tree.case.solid()[tuple(nozzle)]


def test_a_fan_reaches_the_fire_and_blows_in_at_its_door(exercise, cottage):
    from fireground.fire.solver.solver import Solver

    run(hurry(exercise, force_door_s=1), [(0, "L1 fan")], 70)
    assert events(exercise, "order_questioned", danger="feeds_fire")
    assert {"front_door", fan_at("front_door")} <= set(exercise.inputs().open)
    case = with_fans(build_case(cottage.scenario))

    def inward_m3_s(*opened):
        solver = Solver(
            case, for_fans(Inputs.of(["front_door", "living_room_door", *opened]), case)
        )
        solver.advance(3)
        doorway = case.closures["front_door"].blocks[0].box
        speeds = solver.lattice.view(solver.velocity[1], doorway)[:, 0]
        return float(speeds.sum()) * case.grid.cell_m[0] ** 2

    fan, outlet = fan_at("front_door"), "living_room_window"
    flows = [inward_m3_s(fan, outlet), inward_m3_s(fan), inward_m3_s(outlet)]
    assert flows[0] > 1.5 > 0.7 > max(flows[1:])


def test_a_relieving_crew_takes_the_line_where_it_lies_and_the_other_recycles(exercise):
    run(exercise, [*GOOD, (150, "E2 relieve")], 150)
    line = exercise.scene.crews["E1"].line
    run(exercise, [], 185)
    assert exercise.scene.crews["E2"].line is line
    assert (unit(exercise, "E2").step, unit(exercise, "E1").task) == ("flowing", "recycle")
    assert events(exercise, "volunteered", unit="E1", finding="fire_found")


def test_in_a_mayday_the_nozzle_keeps_flowing_and_the_rest_stay_with_their_member(exercise):
    run(exercise, [*GOOD, (0, "R1 rit")], 195)
    assert (
        "we need ventilation" in events(run(exercise, [(195, "E1 report")], 195), "report")[0].text
    )
    exercise.inject(Inject(kind="mayday", target="E1"))
    crew = run(exercise, [], 225).scene.crews["E1"]
    (mayday,), (member,) = events(exercise, "mayday"), crew.down
    for part in ("Engine 1", "firefighter ", "living room", "air 9", "we need a rescue crew"):
        assert part in mayday.text
    assert not events(exercise, "water_off")
    assert min(math.dist(member.at, other.at) for other in crew.members[1:]) < 1.5
    exercise.scene.building.fire_out = True
    exercise.tick()
    assert unit(exercise, "R1").task == "rit"


def in_a_bedroom(exercise, trouble):
    run(exercise, [(0, "L1 vent_window bedroom_3"), (0, "L1 move bedroom_3")], 55)
    crew = exercise.scene.crews["L1"]
    put_down(exercise.scene, crew, crew.members[-1], trouble)
    return exercise


def test_a_crew_brings_out_its_own_member_who_is_out_of_air(exercise):
    run(in_a_bedroom(exercise, "out of air"), [(56, "L1 par")], 110)
    assert "NO PAR, 1 down" in events(exercise, "par")[0].text
    assert events(exercise, "firefighter_rescued", unit="L1")


def test_one_who_is_lost_calls_until_answered_and_is_not_found_at_once(exercise):
    run(in_a_bedroom(exercise, "lost"), [(90, "command answer_mayday")], 114)
    assert len(events(exercise, "mayday_repeated")) == 1
    assert not events(exercise, "firefighter_found")
    assert unit(exercise, "L1").step == "looking_for"


def test_a_second_crew_frees_a_trapped_firefighter_sooner(begin):
    def freed_share(*orders):
        exercise = run(in_a_bedroom(begin(), "trapped"), orders, 115)
        return exercise.scene.crews["L1"].down[0].freed_share

    assert freed_share((55, "E1 rescue")) > freed_share() > 0


def test_a_rescue_is_not_called_done_before_the_firefighter_is_out(exercise):
    orders = [*GOOD, (0, "R1 rit"), (195, "L1 cancel"), (195, "L1 move bedroom_3")]
    crew = run(exercise, orders, 225).scene.crews["L1"]
    put_down(exercise.scene, crew, crew.members[-1], "trapped")
    run(hurry(exercise, free_trapped_s=60), [(226, "R1 rescue")], 340)
    (out,) = events(exercise, "firefighter_rescued", unit="L1")
    assert events(exercise, "task_done", unit="R1", task="rescue")[0].t >= out.t


def test_a_tired_crew_is_slower_until_it_has_rested(exercise):
    crew = exercise.scene.crews["L1"]
    crew.cylinders_used = 2
    run(exercise, [(0, "L1 report"), (0, "L1 rehab"), (20, "L1 force_door")], 75)
    assert "we need rehab" in events(exercise, "report")[0].text
    assert "without our rest" in events(exercise, "task_failed")[0].text
    assert events(exercise, "task_done", task="force_door")[0].t > 20 + 1.3 * 30


def test_a_check_for_extension_reports_the_attic_and_leaves_the_ceiling_up(exercise):
    run(exercise, [(0, "L1 vent_window bedroom_3"), (0, "L1 check_extension bedroom_3")], 90)
    assert "the attic is clear" in events(exercise, "report")[0].text
    assert "bedroom_3_ceiling" not in exercise.status().open


def test_a_line_left_inside_is_hauled_out_and_no_one_goes_back_in_for_it(exercise):
    line = run(exercise, [(0, "E1 stretch front_door")], 90).scene.crews["E1"].line
    door = exercise.scene.house.openings["front_door"]
    line.path += [(*door.toward(door.room, metres), 0.0) for metres in (0.5, 2)]
    line.carrier = None
    assert exercise.order("E1 exterior_water living_room_window") is None
    while not line.aim and exercise.scene.t < 150:
        exercise.tick()
        assert exercise.scene.crews["E1"].lead.space == "outside"
    assert line.aim
