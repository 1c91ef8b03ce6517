import shutil

import pytest
from support import GOOD, edit, events, run, unit

from fireground.exercise.crews.mayday import put_down
from fireground.exercise.world import doses
from fireground.exercise.world.conditions import Gas
from fireground.files import shipped


def fates(exercise):
    return {fate.who: fate for fate in exercise.outcome().people}


def test_a_steady_1000_ppm_of_co_incapacitates_in_28_minutes():
    assert 1 / doses.poisoning(1000, 0, 0, 20.9) == pytest.approx(1692.8, abs=0.1)


def test_the_same_smoke_is_more_poisonous_from_a_starved_fire(exercise):
    figures = exercise.scene.case.reaction, exercise.scene.operations.doses
    fed, starved = (doses.co_ppm(Gas(100, oxygen, 0.01, 1e-3), *figures) for oxygen in (0.18, 0.04))
    assert (fed, starved) == pytest.approx((437, 4 * 437), rel=0.01)


def test_gear_lasts_minutes_in_heat_and_seconds_in_flashover(exercise):
    gear = exercise.scene.operations.gear
    assert doses.gear_rate(60, gear) == 0
    assert 150 < 1 / doses.gear_rate(200, gear) < 600
    assert 1 / doses.gear_rate(800, gear) < 15


def test_the_seed_places_occupants_and_no_one_is_told_where(begin):
    exercises = [begin(seed) for seed in (0, 0, 1, 2, 3, 4)]
    places = [tuple(o.at for o in exercise.scene.occupants) for exercise in exercises]
    assert places[0] == places[1]
    assert len(set(places)) == 5
    assert {len(spots) for spots in places} == {1, 2}
    assert run(exercises[0], [], 30).status().victims == []


def test_a_search_finds_the_child_behind_the_shut_door_alive_and_medics_take_over(exercise):
    run(exercise, [*GOOD, (140, "request an ambulance"), (170, "L1 search bedroom_3")], 480)
    order = [
        events(exercise, k)[0].t for k in ("victim_found", "victim_rescued", "patient_treated")
    ]
    assert order == sorted(order)
    assert fates(exercise)["a child"].state != "dead"
    assert exercise.status().victims[0].state == "rescued"


def test_an_open_door_is_death_where_a_shut_one_is_not(unbaked, begin):
    edit(unbaked / "scenario.toml", "chance = 0.5", "chance = 1")
    left = fates(run(begin(folder=unbaked), [], 420))
    assert left["an adult"].state == "dead"
    assert left["a child"].smoke_dose < 1


def test_a_reported_victim_is_reached_by_the_window_while_the_hall_is_deadly(unbaked, begin):
    edit(unbaked / "scenario.toml", '["bedroom_3"] }', '["bedroom_3"], reported_s = 20 }')
    exercise = run(begin(folder=unbaked), [(30, "L1 vent_window bedroom_3"), (30, "L1 rescue")], 25)
    (victim,) = exercise.status().victims
    assert (victim.state, victim.place, victim.at) == ("reported", "bedroom_3", None)
    run(exercise, [(30, "L1 vent_window bedroom_3"), (30, "L1 rescue")], 200)
    assert events(exercise, "victim_rescued")
    assert "bedroom_3_door" not in exercise.status().open


def test_only_a_secondary_search_finds_one_who_hid(unbaked, begin):
    edit(unbaked / "scenario.toml", '["bedroom_3"] }', '["bedroom_3"], hidden = true }')
    orders = [(0, "L1 vent_window bedroom_3"), *[(0, "L1 search bedroom_3")] * 2]
    exercise = run(begin(folder=unbaked), orders, 220)
    primary, secondary = events(exercise, "room_searched")
    assert primary.t < events(exercise, "victim_found")[0].t == secondary.t


def test_a_whole_floor_takes_about_four_minutes_to_search_blind(unbaked, begin):
    edit(unbaked / "scenario.toml", '["bedroom_3"] }', '["bedroom_3"], chance = 0 }')
    edit(unbaked / "scenario.toml", "chance = 0.5", "chance = 0")
    exercise = run(begin(folder=unbaked), [*GOOD, (200, "L1 search")], 520)
    assert set(exercise.status().searched) == set(exercise.scene.house.rooms)
    assert events(exercise, "task_done", task="search")[0].t - 200 == pytest.approx(240, rel=0.3)


def test_a_crew_with_no_water_will_not_cross_a_room_that_has_flashed_over(exercise):
    run(exercise, [(70, "L1 force_door"), (70, "L1 move bedroom_1")], 150)
    assert "need water on the fire in the living room" in events(exercise, "task_failed")[0].reason
    assert unit(exercise, "L1").inside_s == 0


@pytest.mark.parametrize(("felt_c", "backs_out"), [(300, False), (600, True)])
def test_a_line_that_meets_heat_opens_up_before_it_backs_out(
    exercise, monkeypatch, felt_c, backs_out
):
    def felt_by(_, member):
        is_cooled = not backs_out and events(exercise, "water_off", target="hallway")
        return felt_c if member.space == "hallway" and not is_cooled else 20

    run(exercise, GOOD, 200)
    monkeypatch.setattr("fireground.exercise.world.vitals.felt_by", felt_by)
    run(exercise, [(200, "E1 cancel"), (200, "E1 attack bedroom_1")], 280)
    assert events(exercise, "water_on", unit="E1", target="hallway")
    assert bool(events(exercise, "backing_out", unit="E1")) == backs_out


def test_a_crew_that_is_overtaken_by_heat_backs_out_and_says_so(exercise):
    run(exercise, [(0, "L1 vent_window kitchen"), (0, "L1 move kitchen")], 200)
    (call,) = events(exercise, "backing_out")
    assert "hot" in call.text or "heat" in call.text
    assert unit(exercise, "L1").place.startswith("side")


def test_air_runs_down_indoors_alarms_at_a_third_and_is_swapped(exercise):
    orders = [(0, "L1 vent_window bedroom_3"), (0, "L1 move bedroom_3")]
    run(exercise, orders, 100)
    entered = 100 - unit(exercise, "L1").inside_s
    run(exercise, [], 1200)
    (alarm,) = events(exercise, "low_air")
    # They go on air a little before they go in, in the smoke from the window.
    assert 1206 / 84 - 0.3 <= (alarm.t - entered) / 60 <= 1206 / 68
    assert (unit(exercise, "L1").inside_s, unit(exercise, "L1").low_air) == (0, True)
    run(exercise, [(1200, "L1 swap_air")], 1290)
    assert (unit(exercise, "L1").air_pct, exercise.scene.crews["L1"].spare_cylinders) == (100, 4)


def test_one_left_of_a_pair_is_not_sent_back_in(exercise):
    run(exercise, [(0, "L1 split"), (0, "L1 vent_window bedroom_3"), (0, "L1 move bedroom_3")], 90)
    crew = exercise.scene.crews["L1"]
    put_down(exercise.scene, crew, crew.members[1], "trapped")
    assert "no one goes in alone" in run(exercise, [], 150).order("L1 rescue")


def test_a_crew_moving_blind_with_no_line_can_lose_a_member(unbaked, begin):
    own = shutil.copy(shipped("assets") / "operations.toml", unbaked / "operations.toml")
    edit(own, "lost_chance_a_minute = 0.03", "lost_chance_a_minute = 1")
    exercise = run(begin(folder=unbaked), [*GOOD, (200, "L1 search")], 450)
    assert {(mayday.unit, mayday.reason) for mayday in events(exercise, "mayday")} == {
        ("L1", "lost")
    }


def test_crews_take_the_stairs_or_a_ladder_to_a_room_upstairs(upstairs):
    by_stairs = run(upstairs(), [(0, "L1 force_door"), (0, "L1 search bedroom")], 260)
    by_ladder = run(upstairs(), [(0, "L1 vent_window bedroom"), (0, "L1 search bedroom")], 260)
    assert events(by_stairs, "victim_rescued")
    assert events(by_ladder, "victim_rescued")
    assert list(by_ladder.status().ladders) == ["bedroom_window"]
    assert "front_door" not in by_ladder.status().open
