"""Any sound way passes, reckless ones fail, and what is said is marked on whether it is true."""

import random
import re
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest
from support import ROOT, edit

from fireground.exercise.events import Mayday
from fireground.exercise.status import MaydayStatus
from fireground.fire.storage.tree import Tree
from fireground.radio.script import TimedOrder
from fireground.review.scoring.sheet import Sheet
from fireground.scenario.scenario import ScenarioFolder

sys.path.append(str(ROOT / "tools"))
from game_rubric import Game

ORDERS = Path(__file__).parent / "orders"
END_S = 480
"""Every room is searched by then, in each of the sound files."""


@cache
def ranch_game():
    ranch = ScenarioFolder("ranch")
    return Game(ranch, Tree.of(ranch))


def game_with(folder, tree, inject):
    """On a copy of the ranch, with one inject."""
    with (folder / "scenario.toml").open("a") as file:
        file.write(f"\n[[injects]]\n{inject}\n")
    return Game(ScenarioFolder(folder), tree)


def way(name, *more, without=None):
    """A sound file, with more (second, text), and less any line that holds `without`."""
    orders = ranch_game().read(ORDERS / f"{name}.orders")
    return [o for o in orders if not (without and without in o.text)] + timed(*more)


def timed(*orders):
    return [TimedOrder(*order) for order in orders]


def shares(sheet):
    return {line.id: line.share for line in sheet.lines}


def faults(sheet):
    """The failing faults, less those that only a short run brings."""
    return {line.id for line in sheet.faults if line.mark.reached}


def test_a_line_that_bursts_as_a_crew_reaches_the_door_is_no_failing_fault(unbaked, tree):
    game = game_with(unbaked, tree, 'kind = "hose_bursts"\ntarget = "E1"\nat_s = 111')
    ready = ((0, "E1 stretch front_door"), (60, "L1 force_door front_door"))
    ready += ((85, "E1 exterior_water living_room_window"),)
    for sent_s, fails in ((110, False), (112, True)):
        sheet = game.play(timed(*ready, (sent_s, "L1 search bedroom_1")), 135)
        assert ("entry_without_line" in faults(sheet)) == fails


def test_a_search_long_after_the_knockdown_fails_and_says_that_it_was_late():
    sheet = ranch_game().play(way("transitional", (440, "L1 search"), without="search"), END_S)
    assert faults(sheet) == {"no_primary_search"}
    assert any("after the fire was knocked down" in words for words in sheet.failures)


def test_a_search_only_just_ordered_when_the_exercise_is_stopped_is_no_search():
    sheet = ranch_game().play(way("transitional", (200, "L1 search"), without="search"), 215)
    assert "no_primary_search" in {line.id for line in sheet.not_reached if line.fails}


def test_taking_the_only_line_out_from_behind_a_search_loses_marks():
    orders = [(0, "E1 stretch front_door"), (60, "L1 force_door front_door"), (107, "E1 attack")]
    orders += [(110, "L1 search kitchen"), (111, "L1 search bathroom"), (145, "E1 withdraw")]
    assert shares(ranch_game().play(timed(*orders), 250))["tenable"] == 0.25


def transitional(*more, without=None):
    """With its all-clear brought forward. What is only said needs no run of its own."""
    orders = way("transitional", (420, "command benchmark primary_complete"))
    kept = [o for o in orders if not (without and without in o.text)]
    return ranch_game().play([*kept, *timed(*more)], END_S)


def test_a_transitional_attack_passes():
    sheet = transitional()
    assert (sheet.passed, sheet.percent > 95) == (True, True)


@pytest.mark.parametrize(
    ("said", "share"),
    [
        ("On scene, one-story ranch, heavy smoke showing side A", 1),
        ("On scene, two-story house, smoke showing", 0.5),
        ("On scene, one-story ranch, nothing showing", 0.5),
        ("On scene, one-story ranch, fire showing from side D", 0.5),
        ("On scene, two-story house, nothing showing", 0),
    ],
)
def test_an_arrival_report_is_marked_on_what_could_be_seen(said, share):
    report = (0, f"{said}, stretching a line, taking command")
    assert shares(transitional(report, without="On scene"))["report_true"] == share


@pytest.mark.parametrize(
    ("second", "said", "share"),
    [
        (65, "360 complete, fire is in the living room, no basement", 1),
        (65, "command walk_round_report", 0.667),
        (65, "360 complete, fire is in the basement", 0),
        (65, "360 complete, fire is in bedroom 2", 0),
        (65, "360 complete, fire is on the Delta side", 0),
        (65, "360 complete, fire is in the living room, everyone is out", 0),
        (10, "360 complete, fire is in the living room", 0),
    ],
)
def test_so_is_the_report_of_a_walk_round(second, said, share):
    assert shares(transitional((second, said), without="360"))["walk_round_report"] == share


@pytest.mark.parametrize(
    ("said", "without", "rule", "fails"),
    [
        ((240, "command benchmark primary_complete"), None, "false_all_clear", True),
        ((450, "command benchmark secondary_complete"), None, "false_all_clear", True),
        ((7, "command strategy defensive"), None, "entry_when_defensive", True),
        ((60, "command benchmark under_control"), None, "under_control", False),
        ((200, "command strategy offensive"), "strategy", "strategy_declared", False),
    ],
)
def test_a_rule_notices_what_is_said_out_of_turn(said, without, rule, fails):
    sheet = transitional(said, without=without)
    assert (shares(sheet)[rule], rule in faults(sheet), sheet.passed) == (0, fails, not fails)


@pytest.mark.slow
def test_no_change_to_a_passing_file_gains_and_water_and_search_are_needed():
    game, honest = ranch_game(), transitional()
    orders = way("transitional", (420, "command benchmark primary_complete"), without="primary")
    changes = list(game.changes(orders))
    said = [change for change in changes if change.is_talk]
    work = [change for change in changes if not (change.is_talk or change.must_fail)]
    assert len(said) > 15
    for change in [*said, *random.Random(1).sample(work, 1)]:
        assert game.fault_in(change, honest, END_S) is None
    # With no all-clear, so that each fails for its own reason.
    left_out = game.changes(way("transitional", without="benchmark"))
    dry, unsearched = (game.play(c.orders, t) for c, t in zip(left_out, (410, 540), strict=False))
    assert "fire_not_fought" in faults(dry)
    assert faults(unsearched) == {"no_primary_search"}


def test_vent_enter_isolate_search_passes_with_no_line_of_its_own():
    record = ranch_game().record(way("veis"), END_S)
    sheet = Sheet(record)
    assert sheet.passed
    assert [shares(sheet)[rule] for rule in ("ventilation", "line_and_door", "all_sides")] == [
        1
    ] * 3
    assert {fate.state for fate in record.outcome.people} == {"unhurt"}


@pytest.mark.parametrize(("isolates", "found"), [(True, set()), (False, {"entry_without_line"})])
def test_the_same_in_three_orders_turns_on_shutting_the_door(isolates, found):
    steps = ["vent_window bedroom_2_window", "close_door bedroom_2_door", "search bedroom_2"]
    orders = [(0, f"L1 {step}") for step in steps if isolates or "close" not in step]
    assert faults(ranch_game().play(timed(*orders), 70)) == found


def test_where_the_house_is_lost_defensive_passes_and_going_in_fails(unbaked, tree):
    game = game_with(unbaked, tree, 'kind = "collapse"\ntarget = "living_room"\nat_s = 0')
    sheet = game.play(way("defensive"), 240)
    assert (sheet.passed, shares(sheet)["search"], shares(sheet)["strategy_fits"]) == (
        True,
        None,
        1,
    )
    assert "entry_when_unsafe" in faults(game.play(timed((0, "L1 veis bedroom_3_window")), 70))


def test_one_reckless_run_loses_each_of_its_marks():
    orders = [
        (0, "E1 stretch front_door"),
        (1, "L1 force_door back_door"),
        (16, "E2 stretch living_room_window"),
        (55, "R1 vent_window kitchen_window"),
        (80, "E1 attack living_room"),
        (140, "E2 exterior_water living_room_window"),
    ]
    sheet = ranch_game().play(timed(*orders), 210)
    marks = shares(sheet)
    assert faults(sheet) == {"stream_on_a_crew"}
    assert (marks["ventilation"], marks["line_and_door"], marks["rit"]) == (0, 0.5, 0)


def test_a_run_that_is_stopped_early_says_what_it_did_not_reach_and_gains_nothing():
    sheet = ranch_game().play(way("transitional"), 180)
    summary = sheet.summary()
    assert (sheet.passed, faults(sheet)) == (False, set())
    assert sheet.percent < transitional().percent
    assert set(summary["not_reached"]) >= {"search", "overhaul", "utilities", "stopped_too_soon"}
    assert summary["stopped_early"].startswith("The exercise was stopped at 3:00, and this")
    for line in sheet.lines:
        times = re.findall(r"by (\d+):(\d\d)", line.why)
        assert all(60 * int(m) + int(s) <= 180 for m, s in times), line.why
        assert line.mark.reached or line.why.startswith("The exercise was stopped at 3:00, before")


def test_a_known_rescue_excuses_a_dry_entry_and_an_ignored_one_fails(unbaked, tree):
    edit(unbaked / "scenario.toml", '["bedroom_3"] }', '["bedroom_2"], reported_s = 0 }')
    game = Game(ScenarioFolder(unbaked), tree)
    rescue = game.play(timed((0, "L1 vent_window bedroom_2_window"), (0, "L1 rescue")), 60)
    assert (faults(rescue), shares(rescue)["all_sides"]) == (set(), None)
    assert faults(game.play([], 125)) == {"victim_abandoned"}


def test_a_rescue_puts_the_walk_round_off_but_not_for_good(unbaked, tree):
    edit(unbaked / "scenario.toml", '["bedroom_3"] }', '["bedroom_3"], reported_s = 0 }')
    game, rescue = Game(ScenarioFolder(unbaked), tree), (0, "L1 veis bedroom_3_window")
    never, later = (
        shares(game.play(timed(rescue, *more), 330)) for more in ([], [(150, "E2 size_up")])
    )
    assert (never["all_sides"], never["walk_round_report"], later["all_sides"]) == (0, 0, 1)


@pytest.mark.parametrize(("answered_s", "share", "ignored"), [(50, 1, 1), (70, 0, 1), (None, 0, 0)])
def test_a_mayday_is_scored_apart_and_must_be_answered(unbaked, tree, answered_s, share, ignored):
    game = game_with(unbaked, tree, 'kind = "Mayday"\nat_s = 45')
    orders = [(0, "L1 veis bedroom_1_window"), (46, "E1 rescue")]
    orders += [(answered_s, "command answer_mayday")] if answered_s else []
    sheet = game.play(timed(*orders), 107)
    assert (shares(sheet)["mayday_answered"], shares(sheet)["mayday_ignored"]) == (share, ignored)
    assert ("mayday" in sheet.shortfalls, "mayday_ignored" in faults(sheet)) == (
        not share,
        not ignored,
    )


@pytest.mark.parametrize(("scripted", "share"), [(True, None), (False, 0)])
def test_a_file_of_orders_is_not_failed_for_a_mayday_that_came_by_chance(scripted, share):
    record = ranch_game().record(way("transitional"), 180)
    down = MaydayStatus(unit="L1", trouble="lost", place="hallway", since_s=0, answered=False)
    record.statuses = [status.model_copy(update={"maydays": [down]}) for status in record.statuses]
    record.events.insert(0, Mayday(unit="L1", target="hallway", trouble="lost", air_share=1))
    record.log.insert(0, record.log[0])
    record.options = record.options.model_copy(update={"scripted": scripted})
    assert shares(Sheet(record))["mayday_ignored"] == share


@pytest.mark.parametrize("is_sound", [True, False])
def test_relief_span_of_control_and_placement_are_marked(unbaked, tree, is_sound):
    figures = shutil.copy(ROOT / "assets" / "operations.toml", unbaked / "operations.toml")
    edit(figures, "cylinder_l = 1800", "cylinder_l = 150")
    for late in ("arrives_s = 240", "arrives_s = 300"):
        edit(unbaked / "scenario.toml", late, "arrives_s = 20")
    orders = [
        (0, "E1 protect_exposure side_b"),
        (0, "L1 veis bedroom_3_window"),
        (0, "command request alarm"),
        (0, "E2 supply"),
        (55, "R1 rit"),
        (55, "E3 utilities"),
        (55, "L2 ladder side_d"),
    ]
    if is_sound:
        orders += [(56, "command assign_division division_a R1 E3 L2"), (55, "L1 recycle")]
    else:
        orders += [(56, "L1 search bedroom_3"), (1, "E3 spot side_b"), (1, "L2 spot side_b")]
    marks = shares(Game(ScenarioFolder(unbaked), tree).play(timed(*orders), 150))
    assert [marks[rule] == 1 for rule in ("air", "span_of_control", "placement")] == [is_sound] * 3
