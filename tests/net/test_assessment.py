"""An assessment gives nothing away."""

import json
from dataclasses import replace

import pytest
import shapely
from support import Joined, events, run_for

from fireground.exercise.command.planning import plan_job
from fireground.exercise.events import Report, RoomSearched
from fireground.exercise.phrases import RefusalError, reporting
from fireground.exercise.places import side_of
from fireground.exercise.tasks.task import TASKS, orderable_tasks
from fireground.fire.case.build import build_case
from fireground.net.withholding import _outline, without_the_answer
from fireground.radio.understanding.unfound_fire import NOT_FOUND
from fireground.review.record.setting import Setting
from fireground.scenario.injects import Inject


def inside(house):
    return {*house.rooms, *(way.id for way in house.openings.values() if not way.exterior)}


def named_in(messages, names):
    return {name for name in names if f'"{name}"' in json.dumps(messages)}


def rooms_on(message):
    return {place["id"] for place in message["plan"] if place["kind"] in ("room", "door")}


@pytest.mark.parametrize("role", ["trainee", "operator"])
def test_a_candidate_is_told_nothing_of_the_inside_and_every_key_is_kept(hosting, ranch, role):
    at, names = hosting("assessment"), inside(ranch.scenario.house)
    candidate, instructor = Joined(at, role), Joined(at, "instructor")
    run_for(at, 1)
    assert named_in(candidate.heard, names) == set()
    assert named_in(instructor.heard, names) >= ranch.scenario.house.rooms.keys()
    assert instructor.greeting["title"] == ranch.scenario.spec.title
    assert "living" not in candidate.greeting["title"] + candidate.greeting["briefing"]
    told, whole = candidate.ask("subscribe"), instructor.ask("subscribe")
    assert (told["case"]["seat"], whole["case"]["seat"]) == ("", ranch.scenario.spec.fire.seat)
    for one, other in (
        (told, whole),
        (told["case"], whole["case"]),
        (candidate.greeting, instructor.greeting),
        (candidate.last("status"), instructor.last("status")),
    ):
        assert one.keys() == other.keys()


def test_practice_shows_the_whole_plan(hosting, ranch):
    assert rooms_on(Joined(hosting(), "operator").greeting) >= ranch.scenario.house.rooms.keys()


def test_a_view_is_sent_the_same_whatever_is_lit_and_whichever_doors_are_shut(cottage):
    def sent(seat, material, shut_doors):
        spec = cottage.scenario.spec
        # As in an exam, whichever item is lit burns as the scenario's own seat does.
        lit = spec.fuel[seat].model_copy(update={"material": material})
        changed = {
            "title": seat,
            "fuel": {seat: lit} | spec.fuel | {seat: lit},
            "fire": spec.fire.model_copy(update={"seat": seat}),
            "house": spec.house.model_copy(update={"shut_doors": shut_doors}),
        }
        scenario = replace(cottage.scenario, spec=spec.model_copy(update=changed))
        return without_the_answer(Setting.of(scenario, build_case(scenario))).model_dump_json()

    first, *_, last = cottage.scenario.spec.fuel
    assert sent(first, "wood", ()) == sent(
        last, "upholstery", tuple(cottage.scenario.open_at_start())
    )


def test_a_room_appears_when_it_is_reported_and_its_door_once_a_crew_has_been_there(hosting):
    at = hosting("assessment")
    operator = Joined(at, "operator")
    at.exercise.inject(Inject(kind="victim_reported", target="bedroom_2"))
    run_for(at, 1)
    assert rooms_on(operator.last("plan")) == {"bedroom_2"}
    assert "bedroom_2_door" not in operator.last("status")["open"]
    searched = RoomSearched(unit="L1", target="bedroom_2", secondary=False, all_clear=True)
    at.exercise.scene.tell(searched)
    run_for(at, 1)
    assert "bedroom_2_door" in operator.last("status")["open"]
    for known in (operator.last("plan"), Joined(at, "trainee").greeting):
        assert rooms_on(known) == {"bedroom_2", "bedroom_2_door"}
        places = {task["id"]: task["places"] for task in known["tasks"]}
        assert places["attack"] == places["search"] == ["anywhere", "bedroom_2"]


@pytest.mark.slow
def test_neither_a_guess_nor_a_refusal_nor_an_order_to_attack_draws_a_room(unfound):
    at = unfound
    operator = Joined(at, "operator")
    refusal = operator.ask("order", text="L1 close_door hydrant")
    assert refusal["reason"].endswith("_door, a place inside.")
    assert "bedroom" not in refusal["reason"]
    operator.ask("order", text="L1 move kitchen when word")
    for order in ("E1 stretch", "E1 attack"):
        assert operator.ask("order", text=order)["type"] == "accepted"
    while at.exercise.scene.crews["E1"].task != "attack":
        run_for(at, 1)
    run_for(at, 1)
    assert operator.last("status")["units"][0]["target"] == "fire_room"
    assert [rooms_on(message) for message in operator.heard if message["type"] == "plan"] == []
    everything = json.dumps([*operator.heard, *Joined(at, "trainee").heard])
    assert '"living_room"' not in everything
    assert "living room." not in everything


def test_an_outline_follows_the_outside_walls_and_no_others():
    wing = (0.0, 4.0, 4.2, 9.0)
    one = list(_outline([(0.0, 10.0, 0.0, 4.0), wing]))
    other = list(
        _outline([(0.0, 2.9, 0.0, 4.0), (3.1, 7.0, 0.0, 4.0), (7.2, 10.0, 0.0, 4.0), wing])
    )
    assert one == other
    area = sum(shapely.box(x0, y0, x1, y1).area for x0, x1, y0, y1 in one)
    assert area == pytest.approx(10 * 4 + 4 * 5)


@pytest.fixture
def unfound(hosting, monkeypatch):
    """The ranch, as if its fire were at the back and showed nothing to the street."""
    monkeypatch.setattr("fireground.drills.discovery.plainly_alight", lambda scene, side: set())
    return hosting("assessment")


LINES = (
    "L1 search the fire room",
    "L1 vent the fire room",
    "L1 close the door to the fire room",
    "E1 hit it from outside",
    "E1 attack the fire on the first floor",
    "E1 attack when the window is open",
    "L1 search the fire floor",
    "L1 check_extension side_b",
    "L1 vent_window side_c",
    "L1 spot",
    *(f"L1 {task}" for task in orderable_tasks()),
)


def test_no_order_is_answered_by_where_the_fire_is_until_it_is_found(unfound):
    exercise, building = unfound.exercise, unfound.exercise.scene.building
    scene, discovery = exercise.scene, unfound._withholding.discovery

    def answers(seat):
        building.fire_room = building.fire_place = exercise.radio._layout.fire_room = seat
        for reading in map(exercise.radio.preview, LINES):
            yield reading.question
            for order in reading.orders:
                task, crew = TASKS[order.task], scene.crews[order.unit]
                try:
                    place = (job := plan_job(scene, crew, order)).place
                except RefusalError as refusal:
                    yield order, refusal.cause
                else:
                    told = discovery._stand_in(order.task, order.target, place) or place
                    yield order, told, task.berth(scene, crew, job)

    exercise.order("E1 stretch")
    exercise.order("L1 force_door")
    assert list(answers("kitchen")) == list(answers("bedroom_2"))


def test_the_fire_room_can_be_spoken_of_once_a_walk_round_has_found_it(unfound):
    operator = Joined(unfound, "operator")
    for words in ("L1 search the fire room", "L1 vent_window"):
        assert operator.ask("order", text=words)["reason"] == NOT_FOUND
    assert "living" not in json.dumps([m for m in operator.heard if m["type"] != "welcome"][1:])
    seat = reporting("seat", rooms=("living_room",), side="side_a", upstairs=False)
    seen = reporting("side", place="side_d", seen=(), seat=seat)
    unfound.exercise.scene.tell(Report(unit="E1", target="side_d", content=seen))
    run_for(unfound, 1)
    assert operator.ask("order", text="L1 vent_window")["type"] == "accepted"


def test_a_fire_that_shows_from_the_street_needs_no_finding(hosting):
    operator = Joined(hosting("assessment"), "operator")
    assert operator.ask("order", text="L1 vent the fire room")["type"] == "accepted"


def test_a_far_window_that_fails_is_kept_from_the_console_until_that_side_is_seen(hosting, ranch):
    at, house = hosting("assessment"), ranch.scenario.house
    window = next(
        way.id for way in house.openings.values() if way.traits.glazed and side_of(way) == "side_c"
    )
    console, view = Joined(at, "operator"), Joined(at, "trainee")
    view.ask("subscribe")
    at.exercise.inject(Inject(kind="window_fails", target=window))
    run_for(at, 1)
    assert window in view.last("status")["open"]
    assert window not in json.dumps(console.heard[1:])
    assert "Heat has broken" not in json.dumps(console.heard)
    view.ask("look", side="side_c")
    run_for(at, 1)
    assert window in console.last("status")["open"]


def test_a_crew_says_what_is_behind_a_far_window_only_once_it_is_there(hosting, ranch):
    at = hosting("assessment")
    operator = Joined(at, "operator")
    assert operator.ask("order", text="E1 veis kitchen")["type"] == "accepted"
    while not events(at.exercise, "order_questioned"):
        run_for(at, 1)
    assert "order_questioned" not in json.dumps(operator.heard)
    run_for(at, 40)
    assert "order_questioned" in json.dumps(operator.heard)
