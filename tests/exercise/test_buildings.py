import pytest
from support import events, recorded, run

from fireground.review.record import Record
from fireground.review.scoring.sheet import Sheet
from fireground.scenario.spec import OccupantSpec


def victims(exercise):
    return [(victim.place, victim.state) for victim in exercise.status().victims]


def test_bare_joists_weaken_from_the_start_and_a_crew_falls_through(walk_out):
    exercise = walk_out(hot_room="basement")
    run(exercise, [(0, "L1 force_door front_door"), (1, "L1 move living_room")], 60)
    (span,) = (span for span in exercise.structure.spans if span.room == "basement")
    assert span.burnt_s >= 60
    span.warns, span.lasts_s = False, span.burnt_s + 30
    run(exercise, [], 100)
    assert [fall.part for fall in events(exercise, "collapse")] == ["floor"]
    assert exercise.scene.building.collapsed == {"basement", "living_room", "kitchen"}
    fallen = exercise.scene.firefighters_down()
    assert fallen
    assert {(member.space, member.at[2]) for member in fallen} == {("basement", -2.6)}


def test_a_line_plays_on_what_burns_in_the_yard(walk_out):
    exercise = run(walk_out(), [(0, "E1 stretch bin"), (1, "E1 exterior_water bin")], 80)
    assert [water.target for water in events(exercise, "water_on")] == ["bin"]
    assert exercise.scene.crews["E1"].line.stream == "exterior.bin"


def test_someone_awake_calls_from_a_window_and_is_noticed_from_that_side(walk_out):
    rooms = {"front": "bedroom_1", "side": "bedroom_2"}
    awake = {name: OccupantSpec(rooms=(room,), awake=True) for name, room in rooms.items()}
    exercise = run(walk_out(occupants=awake), [], 12)
    assert victims(exercise) == [("bedroom_1", "reported")]
    assert "at bedroom 1 window, calling" in events(exercise, "victim_reported")[0].text
    assert {"bedroom_1_window", "bedroom_2_window"} <= set(exercise.status().open)
    run(exercise, [(12, "L1 move side_b")], 35)
    assert victims(exercise) == [("bedroom_1", "reported"), ("bedroom_2", "reported")]


def test_a_bystander_is_believed_until_the_room_that_they_named_is_searched(walk_out):
    told = {"reported_s": 1, "said_to_be_in": "living_room"}
    people = {
        "upstairs": OccupantSpec(rooms=("bedroom_2",), **told),
        "away": OccupantSpec(rooms=("bedroom_1",), chance=0, **told),
    }
    exercise = run(walk_out(occupants=people), [], 2)
    assert victims(exercise) == [("living_room", "reported")] * 2
    run(exercise, [(2, "L1 force_door front_door"), (3, "L1 rescue")], 130)
    assert [search.target for search in events(exercise, "room_searched")] == ["living_room"]
    assert victims(exercise) == []
    assert [(fate.place, fate.found) for fate in exercise.outcome().people] == [
        ("bedroom_2", False)
    ]


def test_a_search_goes_first_to_where_someone_is_said_to_be(walk_out):
    people = {"sleeper": OccupantSpec(rooms=("bedroom_2",), reported_s=1)}
    orders = [(2, "L1 force_door front_door"), (3, "L1 search")]
    exercise = run(walk_out(occupants=people), orders, 130)
    assert events(exercise, "victim_found", target="bedroom_2")
    assert {search.target for search in events(exercise, "room_searched")} <= {"bedroom_2"}


def test_a_crew_sent_for_two_people_does_not_search_on_between_them(walk_out):
    people = {room: OccupantSpec(rooms=(room,), reported_s=1) for room in ("kitchen", "bedroom_2")}
    orders = [(2, "L1 force_door front_door"), (3, "L1 rescue kitchen"), (3, "L1 rescue bedroom_2")]
    exercise = run(walk_out(occupants=people), orders, 240)
    assert [each.target for each in events(exercise, "victim_found")] == ["kitchen", "bedroom_2"]
    assert not events(exercise, "room_searched", target="kitchen")


def test_a_rescue_upstairs_with_no_way_in_asks_for_a_ladder(walk_out):
    awake = {"caller": OccupantSpec(rooms=("bedroom_1",), awake=True)}
    exercise = run(walk_out(occupants=awake), [(12, "L1 rescue bedroom_1")], 70)
    assert "a ladder at the window" in events(exercise, "task_failed")[0].text


@pytest.mark.parametrize(("shut_again", "share"), [(False, 0), (True, None)])
def test_the_door_that_holds_the_fire_is_a_vent(upstairs, tmp_path, shut_again, share):
    orders = [
        (0, "L1 force_door front_door"),
        (0, "L1 close_door living_room_door"),
        (70, "L1 open_door living_room_door"),
        *[(85, "L1 close_door living_room_door")] * shut_again,
    ]
    recorded(upstairs(), orders, tmp_path / "a.fgrecord", until_s=130)
    lines = Sheet(Record(tmp_path / "a.fgrecord")).lines
    assert next(line.share for line in lines if line.id == "ventilation") == share
