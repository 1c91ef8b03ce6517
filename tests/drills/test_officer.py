"""The reference officer: what it may know, how long it takes, and that it commands well."""

import dataclasses
from itertools import pairwise

import pytest
from pydantic import BaseModel
from support import ROOT, Joined, edit, run, run_options

from fireground.cli.model_answers import model_answer_to
from fireground.cli.options import FireMode
from fireground.cli.runs import open_run, reopen_run
from fireground.drills.officer.adviser import Adviser
from fireground.drills.officer.commander import ReferenceOfficer
from fireground.drills.officer.doctrine import advise
from fireground.drills.officer.observer import Observer
from fireground.drills.officer.size_up import SizeUp
from fireground.drills.officer.worksheet import Worksheet
from fireground.drills.par import par_of
from fireground.exercise.events import (
    HeldUp,
    Mayday,
    OpeningChanged,
    OrderAccepted,
    OrderRefused,
    Report,
    RoomSearched,
    TaskDone,
    Volunteered,
)
from fireground.exercise.phrases import needing, reporting
from fireground.exercise.status import MaydayStatus
from fireground.files import shipped
from fireground.net.exercise_host import ExerciseHost
from fireground.review.coach import Coach
from fireground.review.grades import grade
from fireground.review.record import Record
from fireground.review.record.recorder import Recorder
from fireground.review.simulation import record_run
from fireground.review.verification import verify
from fireground.scenario.injects import Inject


def command(exercise, until_s):
    for _ in ReferenceOfficer(exercise).play(until_s):
        pass
    return [event for event in exercise.events if isinstance(event, OrderAccepted)]


def advised(exercise):
    return [str(advice.order) for advice in advise(Observer(exercise).observe())]


def leaves(value):
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | frozenset):
        return [leaf for part in value for leaf in leaves(part)]
    return [value]


def test_what_it_is_handed_holds_plain_values_and_no_secret(exercise):
    exercise.inject(Inject(kind="hydrant_dead"))
    found = leaves(Observer(run(exercise, [(0, "E1 stretch")], 3)).observe())
    assert {type(leaf) for leaf in found} <= {str, int, float, bool, type(None)}
    secrets = {"sofa", "a child", "bedroom_3_door", "bedroom_1_door", "hallway", "hydrant_dead"}
    assert ("front_door" in found, secrets & set(found)) == (True, set())


def test_an_engine_that_finds_the_hydrant_dead_is_told_at_once_to_pass_on_its_tank(exercise):
    exercise.inject(Inject(kind="hydrant_dead"))
    run(exercise, [(0, "E1 stretch"), (0, "E2 supply")], 1)
    while not exercise.scene.water.known_dead:
        exercise.tick()
    assert "E2 supply" in advised(exercise)


def test_it_does_not_know_what_lies_behind_a_door_until_a_crew_has_been_there(exercise):
    observer = Observer(exercise)

    def behind(name):
        return next(way.room for way in observer.observe().ways if way.id == name)

    assert (behind("back_door"), behind("kitchen_window")) == ("behind back_door", "kitchen")
    exercise.scene.tell(RoomSearched(unit="L1", target="kitchen", secondary=False, all_clear=True))
    assert behind("back_door") == "kitchen"


def test_who_is_at_home_and_what_is_to_come_make_no_difference_to_it(begin, unbaked):
    edit(unbaked / "scenario.toml", 'rooms = ["bedroom_3"]', 'rooms = ["kitchen"]')
    with (unbaked / "scenario.toml").open("a") as file:
        file.write('\n[[injects]]\nkind = "hydrant_dead"\nat_s = 1\n')
    one, other = (run(each, [], 2) for each in (begin(), begin(folder=unbaked)))
    assert [o.space for o in one.scene.occupants] != [o.space for o in other.scene.occupants]
    assert Observer(one).observe() == Observer(other).observe()


def test_its_doctrine_names_nothing_in_a_shipped_house(ranch):
    sources = (ROOT / "app/fireground/drills/officer").glob("*.py")
    text = "".join(source.read_text() for source in sources)
    house = ranch.scenario.house
    names = {*house.rooms, *house.openings, *ranch.scenario.spec.units} - {"roof"}
    names |= {folder.name for folder in shipped("fds_cases").iterdir()}
    assert [name for name in names if f'"{name}"' in text] == []


def test_it_takes_time_and_puts_life_first_and_its_record_verifies(exercise, tmp_path):
    options = run_options(commander="reference")
    record_run(exercise, ReferenceOfficer(exercise).play(150), tmp_path / "a", options)
    record = Record(tmp_path / "a")
    times = [given.tick / 10 for given in record.inputs]
    assert times[0] >= 5
    assert min(later - earlier for earlier, later in pairwise(times)) >= 4
    tasks = [event.task for event in record.events if isinstance(event, OrderAccepted)]
    turns = ["arrival_report", "stretch", "strategy", "veis", "force_door"]
    assert sorted(turns, key=tasks.index) == turns
    assert not any(isinstance(event, OrderRefused) for event in record.events)
    assert (record.marks["report_true"].share, record.marks["all_sides"].share) == (1, 1)
    water_s = next(event.t for event in record.events if event.kind == "water_on")
    assert water_s + 20 <= par_of(record) <= 175


def test_it_takes_over_from_a_trainee_and_answers_a_mayday_first(exercise):
    run(exercise, [(0, "L1 veis bedroom_3_window"), (0, "E1 stretch"), (0, "E2 rit")], 1)
    assert "E1 stretch" not in advised(exercise)
    while exercise.inject(Inject(kind="mayday")):
        run(exercise, [], exercise.scene.t + 5)
    called_s, before = exercise.scene.t, len(command(exercise, 0))
    answer, rescue, *_ = command(exercise, called_s + 15)[before:]
    assert (answer.task, rescue.unit, rescue.task) == ("answer_mayday", "E2", "rescue")


def test_it_sends_no_one_into_a_house_whose_roof_is_in(exercise):
    exercise.inject(Inject(kind="collapse", target="living_room"))
    given = {(order.task, order.target) for order in command(exercise, 40)}
    assert {("strategy", "defensive"), ("par", None), ("request", "engine")} <= given
    assert not {task for task, _ in given} & {"veis", "search", "attack", "force_door"}


def test_it_goes_by_the_window_for_someone_reported_upstairs(upstairs):
    exercise = upstairs()
    house = exercise.scene.house
    windows = (way for way in house.openings.values() if way.traits.glazed)
    window = next(way for way in windows if house.is_upstairs(way))
    exercise.inject(Inject(kind="victim_reported", target=window.room))
    sent = next(order for order in command(exercise, 30) if order.task == "veis")
    assert house.openings[sent.target].room == window.room


@pytest.mark.parametrize(("said_to_be_down", "is_down"), [(True, True), (False, False)])
def test_a_fire_is_back_only_if_a_crew_says_so(exercise, said_to_be_down, is_down):
    room = reporting("room", heat="little", fire=True, knocked_down=said_to_be_down)
    heard = (
        Volunteered(t=100, unit="E1", target="kitchen", finding="knocked_down"),
        Report(t=150, unit="E1", content=room),
    )
    seen = dataclasses.replace(Observer(exercise).observe(), heard=heard)
    assert SizeUp(seen).is_knocked_down == is_down


@pytest.mark.parametrize(("found_s", "is_sent"), [(60, False), (85, True)])
def test_it_sends_a_line_to_fire_that_is_found_after_a_knockdown(exercise, found_s, is_sent):
    seen = Observer(run(exercise, [(0, "E1 stretch")], 90)).observe()
    heard = (
        Volunteered(t=70, unit="E2", target="living_room", finding="knocked_down"),
        Volunteered(t=found_s, unit="L1", target="kitchen", finding="fire_found"),
    )
    board = seen.board.model_copy(update={"strategy": "offensive"})
    seen = dataclasses.replace(seen, board=board, heard=heard)
    assert ("E1 attack kitchen" in [str(advice.order) for advice in advise(seen)]) == is_sent


def test_it_takes_a_line_off_a_search_for_a_fire_in_the_attic(exercise):
    seen = Observer(run(exercise, [(0, "E1 stretch")], 90)).observe()
    engine = seen.board.units[0].model_copy(update={"task": "search"})
    board = seen.board.model_copy(update={"units": [engine], "strategy": "offensive"})
    heard = tuple(
        Volunteered(t=t, unit="E1", target="living_room", finding=finding)
        for t, finding in ((70, "knocked_down"), (80, "fire_in_attic"))
    )

    def cancels(heard):
        calls = advise(dataclasses.replace(seen, board=board, heard=heard))
        return "E1 cancel search" in [str(call.order) for call in calls]

    assert (cancels(heard[:1]), cancels(heard)) == (False, True)


def test_it_guides_a_scenario_that_has_no_file_of_orders(exercise):
    adviser, said = Adviser(exercise), []
    coach = Coach(exercise, adviser.next_step, guided=True)
    while coach.is_waiting():
        step, _ = adviser.next_step()
        assert step.note in coach.hint()
        assert exercise.order(step.text) is None
        said.append(step.text)
        assert len(said) < 20
    assert (exercise.scene.t, "command strategy offensive" in said) == (0, True)
    assert "clock will stop" in coach.hint()


def test_a_hint_follows_what_the_trainee_has_done(exercise):
    coach = Coach(exercise, Adviser(exercise).next_step)
    assert (coach.is_waiting(), "arrival report" in coach.hint()) == (False, True)
    exercise.order("On scene, one-story house, smoke showing, investigating, taking command")
    exercise.order("E1 cancel")
    assert coach.hint().startswith("Get a line ready while the house is still shut. “Engine 1, ")


def test_a_hint_says_so_when_no_order_is_due(exercise):
    assert Coach(exercise, lambda: None).hint().startswith("No order is due.")


def test_a_hint_typed_as_it_is_worded_gives_the_order_that_was_advised(exercise):
    adviser, given = Adviser(exercise), set()
    coach = Coach(exercise, adviser.next_step)
    while exercise.scene.t < 70:
        if advised := adviser.next_step():
            step, order = advised
            words = order.words or coach.hint().split("“")[1].removesuffix("”")
            assert order.words or list(map(str, exercise.radio.read(words))) == [step.text]
            assert exercise.order(words) is None
            given.add(order.task)
        run(exercise, [], exercise.scene.t + 2)
    assert {"strategy", "veis", "request"} <= given


@pytest.fixture(scope="module")
def stretched(begin):
    return Observer(run(begin(), [(0, "E1 stretch")], 90)).observe()


def after_the_fire(seen, units, *heard, **board):
    """The orders for these crews, once the front door is forced and the fire is out."""
    idle = {"task": None, "waiting": [], "since_s": 0, "due_s": 0, "on_scene": True}
    crews = [u.model_copy(update=idle | units[u.id]) for u in seen.board.units if u.id in units]
    heard = (
        OpeningChanged.model_construct(t=1, unit="L1", opening="front_door", open=True),
        Volunteered(t=2, unit="E1", target="living_room", finding="fire_found"),
        TaskDone.model_construct(t=3, unit="E1", task="attack", target="living_room"),
        *heard,
    )
    board |= {"units": crews, "strategy": "offensive", "open": ["living_room_window"]}
    seen = dataclasses.replace(seen, board=seen.board.model_copy(update=board), heard=heard)
    return [str(advice.order) for advice in advise(seen)]


def test_no_benchmark_or_chore_is_called_for_while_a_firefighter_is_down(stretched):
    units = {"E1": {"inside_s": 60}, "L1": {"task": "search"}, "E2": {}}
    down = MaydayStatus(unit="E1", trouble="trapped", place="kitchen", since_s=80, answered=True)
    routine = {"command benchmark under_control", "E2 utilities", "E1 overhaul"}
    assert routine <= set(after_the_fire(stretched, units))
    assert not routine & set(after_the_fire(stretched, units, maydays=[down]))


def test_a_crew_that_had_a_member_down_is_stood_down_once_its_line_is_taken(stretched):
    call = Mayday(t=4, unit="E1", target="kitchen", trouble="trapped", air_share=0.5)
    with_line, without = {"E1": {}, "E2": {}}, {"E1": {"line": None}, "E2": {}}
    assert not {"E2 relieve E1", "E1 rehab"} & set(after_the_fire(stretched, with_line))
    calls = after_the_fire(stretched, with_line, call)
    assert ("E2 relieve E1" in calls, "E1 rehab" in calls) == (True, False)
    assert next(c for c in after_the_fire(stretched, without, call) if "E1" in c) == "E1 rehab"
    alone = {"E1": {}, "E2": {"task": "utilities"}}
    assert "E1 search" in after_the_fire(stretched, alone)
    assert "E1 search" not in after_the_fire(stretched, alone, call)
    rested = OrderAccepted.model_construct(t=5, unit="E1", task="rehab", target=None)
    assert "E1 rehab" not in after_the_fire(stretched, without, call, rested)


def test_the_bedrooms_are_searched_first_and_one_crew_is_sent_to_each(stretched):
    def first_search(*heard):
        calls = after_the_fire(stretched, {"E1": {}, "L1": {}, "E2": {}}, *heard)
        return next(call for call in calls if call.startswith("L1 search"))

    sent = []
    while room := first_search(*sent).removeprefix("L1 search").strip():
        assert len(sent) < 3
        sent.append(OrderAccepted.model_construct(t=4, unit="R1", task="search", target=room))
    assert {order.target for order in sent} == {"bedroom_1", "bedroom_2", "bedroom_3"}


def test_no_stream_is_played_from_the_yard_while_a_crew_is_searching(stretched):
    def may_stream(task):
        units = [u.model_copy(update={"task": task}) for u in stretched.board.units if u.id == "L1"]
        board = stretched.board.model_copy(update={"units": units})
        sheet = Worksheet(dataclasses.replace(stretched, board=board))
        return sheet.may_stream(sheet.ways["living_room_window"])

    assert (may_stream("utilities"), may_stream("search")) == (True, False)


def test_a_rapid_intervention_team_that_has_been_used_is_replaced(stretched):
    units = {"L1": {"task": "search", "inside_s": 60}, "E2": {}}
    named = OrderAccepted.model_construct(t=4, unit="L1", task="rit", target=None)
    assert "E2 rit" not in after_the_fire(stretched, units)
    assert "E2 rit" in after_the_fire(stretched, units, named)


def test_a_line_crew_is_not_left_idle_inside_once_it_has_opened_the_ceiling(stretched):
    units = {"E1": {"inside_s": 60}, "L1": {"task": "search", "inside_s": 60}, "E2": {}}
    opened = TaskDone.model_construct(t=4, unit="E1", task="overhaul", target="living_room")
    work = {"E1 search", "E1 withdraw"}
    assert not work & set(after_the_fire(stretched, units))
    assert work <= set(after_the_fire(stretched, units, opened))


def test_a_fan_does_not_wait_for_overhaul_once_a_crew_has_asked_for_it(stretched):
    units = {"E1": {"task": "overhaul"}, "L1": {"task": "search", "inside_s": 60}, "E2": {}}
    asked = HeldUp(t=4, unit="L1", content=reporting("idle", needs=(needing("ventilation"),)))
    assert "E2 fan front_door" not in after_the_fire(stretched, units)
    assert "E2 fan front_door" in after_the_fire(stretched, units, asked)


def test_a_crew_on_scene_is_given_work_before_one_that_is_still_on_the_way(stretched):
    calls = after_the_fire(stretched, {"L1": {"on_scene": False, "due_s": 100}, "E2": {}})
    assert calls.index("E2 utilities") < calls.index("L1 utilities")


@pytest.mark.slow
def test_a_host_lets_it_show_how(exercise, tmp_path):
    with Recorder(tmp_path / "a", exercise, run_options(commander="reference")) as recorder:
        host = ExerciseHost(exercise, recorder)
        for _ in range(130):
            host.tick()
    assert exercise.scene.command.strategy == "offensive"
    assert verify(tmp_path / "a").verified


def test_its_record_is_in_no_mean_whatever_name_is_on_it(exercise, tmp_path):
    options = run_options(commander="reference", candidate="A. Candidate")
    record_run(exercise, ReferenceOfficer(exercise).play(1), tmp_path / "a", options)
    own, whole_class = grade(tmp_path).rows
    assert (own["flag"], whole_class["record"]) == ("the reference officer's", "mean of 0")


@pytest.mark.slow
def test_a_house_with_no_orders_has_a_model_answer_and_can_be_shown_from_any_moment(
    cottage, tmp_path
):
    with (
        open_run(cottage, FireMode.AUTO) as opened,
        Recorder(tmp_path / "a", opened.exercise, opened.options) as recorder,
    ):
        host = ExerciseHost(opened.exercise, recorder)
        for tick in range(300):
            if tick == 170:
                Joined(host, "instructor").ask("inject", kind="victim_reported")
            host.tick()
    record = Record(tmp_path / "a")
    model = model_answer_to(record, cottage.path)
    assert [event.t for event in model.events if event.kind == "victim_reported"] == [17]
    assert "veis" in {event.task for event in model.events if isinstance(event, OrderAccepted)}
    assert verify(model.path).verified
    with (
        reopen_run(record, 21.5, shown=True) as shown,
        Recorder(tmp_path / "b", shown.exercise, shown.options) as recorder,
    ):
        shown.catch_up(recorder)
        assert (shown.exercise.scene.t, len(shown.exercise.status().victims)) == (21.5, 1)
        host = ExerciseHost(shown.exercise, recorder)
        assert "has command" in Joined(host, "operator").ask("order", text="E1 par")["reason"]


@pytest.mark.slow
def test_it_passes_the_ranch_and_brings_everyone_out_alive(exercise, tmp_path):
    played = ReferenceOfficer(exercise).play(600)
    result = record_run(exercise, played, tmp_path / "a", run_options(commander="reference"))
    assert (result["score"]["passed"], result["score"]["percent"] > 90) == (True, True)
    people = result["outcome"]["people"]
    assert people
    assert all(fate["rescued_s"] and fate["state"] != "dead" for fate in people)
