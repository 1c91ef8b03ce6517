"""Exams: how variants differ, which are kept, who is dealt which, and the ranked list."""

import re
import shutil
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
import typer
from support import edit, output, run_for, run_options

from fireground.cli.commands.exam import exam as make_exam
from fireground.cli.runs import reopen_run
from fireground.drills.exams import calibration
from fireground.drills.exams.calibration import Calibration
from fireground.drills.exams.exam import ExamFolder
from fireground.drills.exams.forecast import remaining_s
from fireground.drills.exams.mirroring import handed_name, mirrored
from fireground.drills.exams.ranking import rank
from fireground.drills.exams.sittings import deal
from fireground.drills.exams.trial import Trial
from fireground.drills.exams.variation import Variation, Variations, varied
from fireground.errors import InputError
from fireground.exercise.injects.schedule import check_schedule
from fireground.exercise.places import side_of
from fireground.files import shipped
from fireground.net.exercise_host import ExerciseHost
from fireground.review.copies import RecordFile, copies_among
from fireground.review.grades import grade
from fireground.review.names import same_name
from fireground.review.record import Record
from fireground.review.record.recorder import Recorder
from fireground.review.scoring.sheet import mark_exercise, rate
from fireground.scenario.scenario import ScenarioFolder
from fireground.scenario.shapes import area_vectors

SHIPPED = sorted(path.parent.name for path in shipped("fds_cases").glob("*/scenario.toml"))
RULES = frozenset({"search", "supply"})


@pytest.mark.parametrize("name", SHIPPED)
def test_a_mirror_swaps_sides_b_and_d_and_nothing_else(name):
    scenario = ScenarioFolder(name).scenario
    house, flipped = scenario.house, mirrored(scenario)
    other = {"side_a": "side_a", "side_b": "side_d", "side_c": "side_c", "side_d": "side_b"}
    for way in house.openings.values():
        seen = flipped.house.openings[way.id]
        assert set(seen.spaces) == set(way.spaces)
        if way.exterior and way.traits.closes_wall:
            assert side_of(seen) == other[side_of(way)]
    for one, two in zip(house.parts, flipped.house.parts, strict=True):
        assert np.allclose(area_vectors(one.triangles) * (-1, 1, 1), area_vectors(two.triangles))
    (x, y), spec = scenario.spec.fire.wind_m_s, flipped.spec
    assert spec.fire.wind_m_s == pytest.approx((-x, y))
    assert spec.yard.hydrant_m != scenario.spec.yard.hydrant_m
    assert mirrored(flipped).spec.yard == scenario.spec.yard


def test_a_house_with_a_left_bedroom_is_not_mirrored(unbaked):
    for file in ("house.obj", "scenario.toml"):
        text = (unbaked / file).read_text()
        (unbaked / file).write_text(text.replace("bedroom_1", "left_bedroom"))
    scenario = ScenarioFolder(unbaked).scenario
    variations = Variations(scenario, 0)
    assert handed_name(scenario.house) == "left_bedroom"
    assert not any(variations.propose().mirror for _ in range(4))


def test_twelve_variants_all_differ_and_each_keeps_the_lesson(ranch):
    variations = Variations(ranch.scenario, 3)
    proposed = [variations.propose() for _ in range(12)]
    assert len({each.traits for each in proposed}) == 12
    seats, mirrors, kinds = map(set, zip(*(each.traits for each in proposed), strict=True))
    assert (len(seats) >= 4, len(mirrors), len(kinds)) == (True, 2, 3)
    for variation in (each for each in proposed if not each.mirror):
        variant = varied(ranch.scenario, variation)
        child, adult = (variant.spec.occupants[name].rooms[0] for name in ("child", "adult"))
        assert len({child, adult, variant.seat.room}) == 3
        assert variant.spec.house.shut_doors == (f"{child}_door",)
        assert variant.spec.fuel[variation.seat] == ranch.scenario.spec.fuel["sofa"]


def test_no_fire_is_set_in_a_room_with_little_to_burn(ranch):
    scenario = ranch.scenario
    fuel, furniture = dict(scenario.spec.fuel), scenario.house.furniture
    for name in (name for name in fuel if furniture[name].room == "bedroom_1"):
        fuel[name] = fuel[name].model_copy(update={"peak_kw": 100})
    bare = replace(scenario, spec=scenario.spec.model_copy(update={"fuel": fuel}))
    assert set(Variations(scenario, 0).seats) - set(Variations(bare, 0).seats) == {"bed_1"}


def test_an_open_window_follows_the_fire_and_a_bystander_s_word_follows_the_occupant(unbaked):
    file = unbaked / "scenario.toml"
    edit(file, "shut_doors", 'left_open = ["living_room_window"]\nshut_doors')
    edit(file, '["bedroom_3"]', '["bedroom_3"], reported_s = 5, said_to_be_in = "bedroom_3"')
    scenario = ScenarioFolder(unbaked).scenario
    variant = varied(scenario, Variation("bed_3", False, None, (("child", "bedroom_1", (8, 2)),)))
    assert variant.spec.house.left_open == ("bedroom_3_window",)
    assert variant.spec.occupants["child"].said_to_be_in == "bedroom_1"


@pytest.fixture
def calibrated(monkeypatch):
    """With a stand-in for the reference officer, which marks a variant by its file."""

    def searched(folder, candidates, marking, jobs=1):
        def sit(files):
            return marking(tomllib.loads(files["scenario.toml"].decode()))

        monkeypatch.setattr(calibration, "sit", sit)
        with ThreadPoolExecutor(jobs) as workers:
            (search := Calibration(folder, candidates, 1)).search(workers, lambda *_: None)
        return search

    return searched


def test_only_variants_that_are_passed_alike_are_kept_whoever_tries_them(calibrated, ranch):
    def marking(spec):
        seat, kind = spec["fire"]["seat"], spec["injects"][-1]["kind"]
        return Trial(
            percent={"bed_1": 80, "bed_2": 95}.get(seat, 100),
            rules=RULES | ({"par"} if kind == "window_fails" else set()),
            unfit="It failed." if seat == "bed_3" else None,
        )

    one, other = (calibrated(ranch, 5, marking, jobs) for jobs in (1, 3))
    assert (one.is_complete, one.chosen) == (True, other.chosen)
    for seat, _, kind in (each.variation.traits for each in one.chosen):
        assert (seat in ("bed_1", "bed_3"), kind == "window_fails") == (False, False)
    assert one.why_left_out().total() == len(one.tried) - 5 > 0


def test_a_variant_in_which_water_comes_much_later_is_left_out(calibrated, ranch):
    def marking(spec):
        water_s = {"unit_delayed": 131, "hydrant_dead": 100}.get(spec["injects"][-1]["kind"], 80)
        return Trial(100, RULES, water_s=water_s)

    search = calibrated(ranch, 6, marking)
    assert (search.is_complete, {each.trial.water_s for each in search.chosen}) == (True, {80, 100})
    assert any("much sooner or later" in why for why in search.why_left_out())


def test_a_search_that_cannot_succeed_stops_and_says_why(calibrated, cottage):
    search = calibrated(cottage, 2, lambda _: Trial(unfit="No water."))
    assert (search.is_complete, search.chosen) == (False, [])
    assert search.why_left_out() == {"The reference officer did not pass. No water.": 10}


@pytest.mark.parametrize("name", ["exposures", "upstairs"])
def test_each_variant_is_a_scenario_with_the_original_s_rubric(calibrated, name, tmp_path):
    folder = ScenarioFolder(name)
    exam = calibrated(folder, 2, lambda _: Trial(90, RULES)).write(tmp_path)
    assert exam == ExamFolder(tmp_path).exam
    for variant, facts in exam.variants.items():
        check_schedule(made := ScenarioFolder(tmp_path / variant))
        assert made.scenario.seat.place == facts.fire_room
        assert (made.path / "rubric.toml").exists() == (folder.path / "rubric.toml").exists()


@pytest.fixture
def exam(ranch, tmp_path):
    """Two variants that are both the ranch itself, so that its baked fire serves."""
    variants = ""
    for name in ("one", "two"):
        shutil.copytree(ranch.path, tmp_path / "exam" / name, ignore=shutil.ignore_patterns("fire"))
        variants += f"[variants.{name}]\nfire_room = 'living_room'\nmirrored = false\n"
        variants += "reference_percent = 98\nreference_deaths = 0\n"
    head = "version = 1\ntitle = 'Ranch'\nseed = 0\nends_at_s = 60\nrules = []\n"
    (tmp_path / "exam" / "exam.toml").write_text(head + variants)
    folder = ExamFolder(tmp_path / "exam")
    # A sitting of one second is quick, though no file may ask for it.
    folder.exam = folder.exam.model_copy(update={"ends_at_s": 1})
    return folder


@pytest.fixture
def sit(exam, begin):
    begun = iter(range(10, 60))

    def sat(name, variant="one", order=None, finish=True, seed=0, seconds=1, **chosen):
        exercise, second = begin(seed), next(begun)
        terms = {"mode": "assessment", "closed": True} | chosen
        options = run_options(candidate=name, scenario=variant, begun=str(second), **terms)
        exam.records.mkdir(exist_ok=True)
        with Recorder(exam.records / f"{second}.fgrecord", exercise, options) as recorder:
            host = ExerciseHost(exercise, recorder)
            if order:
                host._take_order(order, None)
            run_for(host, seconds)
            if finish:
                mark_exercise(recorder)
        return Record(recorder.path)

    return sat


@pytest.mark.slow
def test_each_candidate_is_dealt_a_fresh_variant_once_and_may_go_on_after_a_crash(exam, sit):
    first = deal(exam, "Zoë").arguments
    assert first[0].endswith("one")
    assert {"--mode=assessment", "--closed", "--seed=0", "--until=1"} <= set(first)
    sit("Zoë")
    assert deal(exam, "B").arguments[0].endswith("two")
    with pytest.raises(InputError, match="already sat"):
        deal(exam, " zoe\u0308")
    with pytest.raises(InputError, match="name first"):
        deal(exam, " ")
    crashed = sit("B", "two", finish=False)
    assert deal(exam, "b").arguments[0] == f"--from={crashed.path}"


def test_the_list_ranks_only_first_attempts_at_the_exam_as_it_was_set(exam, sit, tmp_path):
    sit("Idle")
    sit("=Also idle", "two")
    best = sit("Best", order="command strategy offensive")
    sit("idle", order="command strategy offensive")
    sit("Other seed", seed=5)
    sit("Practice", mode="practice")
    for rater, rule, points in (("A", "rit", 4), ("B", "rit", 3), ("A", "air", 3), ("B", "air", 3)):
        rate(Record(best.path), rater, rule, points, "Seen.")
    rate(Record(best.path), "A", "utilities", 2, "Seen.")
    ranking = rank(exam)
    assert [(row["rank"], row["candidate"], row["flag"]) for row in ranking.rows] == [
        (1, "Best", None),
        (2, "=Also idle", None),
        (2, "Idle", None),
        (None, "idle", "a second attempt"),
        (None, "Other seed", "of another exercise"),
        (None, "Practice", "not an assessment"),
    ]
    top = ranking.rows[0]
    assert (top["raters"], top["lines_both_rated"], top["lines_agreed"]) == (2, 2, 1)
    assert ("stopped_too_soon" in top["failing_faults"], top["reference_percent"]) == (True, 98)
    ranking.write(tmp_path / "ranking.csv")
    assert "'=Also idle" in (tmp_path / "ranking.csv").read_text()
    edit(exam.path / "two" / "scenario.toml", 'title = "', 'title = "Changed ')
    assert [row["rank"] for row in rank(exam).rows].count(None) == 4


def test_a_name_typed_on_another_keyboard_gets_no_second_sitting(exam, sit):
    sit("José O'Neil-Day")
    for apostrophe, hyphen in ("\u2019\u2013", "\u02bc\u2011", "\u00b4 ", "`\u2212"):
        with pytest.raises(InputError, match="already sat"):
            deal(exam, f"José O{apostrophe}Neil{hyphen}Day\u200b")
    others = ("Jose O'Neil", "José O'Neil", "Recruit 1-12", "Recruit 11-2", "?", "")
    assert len(set(map(same_name, others))) == len(others)


def test_neither_a_copy_nor_a_sitting_that_was_ended_early_is_ranked(exam, sit, tmp_path):
    original = sit("Ann").path
    shutil.copy(original, exam.records / "10 - Copy.fgrecord")
    sit("Bo", seconds=0)
    sit("Cy", closed=False)
    (exam.records / "cut.fgrecord").write_text("no")
    ranking = rank(exam)
    assert [(row["rank"], row["record"], row["flag"]) for row in ranking.rows] == [
        (1, "10.fgrecord", None),
        (None, "10 - Copy.fgrecord", "a copy of 10.fgrecord"),
        (None, "11.fgrecord", "ended early, at 0:00 of 0:01"),
        (None, "12.fgrecord", "not a closed assessment"),
    ]
    assert ranking.rows[2]["failing_faults"] == "stopped_too_soon"
    ranking.write(tmp_path / "ranking.csv")
    assert re.search("cut.fgrecord,+damaged", (tmp_path / "ranking.csv").read_text("utf-8-sig"))


def test_grades_name_what_only_passes_for_an_assessment(exam, sit):
    first = sit("Ann")
    rate(Record(shutil.copy(first.path, exam.records / "10 (1).fgrecord")), "A", "rit", 4, "Seen.")
    sit("Ann", scripted=True)
    with reopen_run(first, 0) as again:
        retry = sit("Ann", mode="practice", retry=again.options.retry)
    with reopen_run(retry, 0) as again:
        assert again.options.retry
    graded = grade(exam.records)
    assert {row["record"]: row.get("flag") for row in graded.rows} == {
        "10.fgrecord": "a copy of 10 (1).fgrecord",
        "10 (1).fgrecord": None,
        "11.fgrecord": None,
        "12.fgrecord": "a practice retry of an assessment",
        "mean of 2": None,
    }
    assert "11.fgrecord was played from a file of orders, and is in the means." in graded.cautions()
    sit("Ann", mode="practice")
    assert grade(exam.records).cautions()[len(graded.cautions()) :] == [
        "The means take in practice as well as assessments."
    ]


def test_a_copy_that_was_rated_on_a_stranger_s_computer_does_not_displace_the_record():
    plain = RecordFile("ranch.fgrecord", "ranch", ("Ann",), (), False)
    rated = RecordFile("copy.fgrecord", "ranch", ("Ann",), ("7 points",), True)
    flag = "a copy of ranch.fgrecord with ratings of its own"
    assert copies_among([rated, plain]) == {"copy.fgrecord": flag}


def test_a_host_ends_the_exercise_at_the_time_that_was_set(exercise, tmp_path):
    with Recorder(tmp_path / "a", exercise, run_options(ends_at_s=2)) as recorder:
        host = ExerciseHost(exercise, recorder)
        while not host.ended and exercise.scene.t < 3:
            host.tick()
    assert exercise.scene.t == 2


def noting(runs):
    def run(_, arguments, then=None):
        runs.append(arguments)
        return Mock()

    return run


def test_the_launcher_forecasts_the_making_and_offers_a_coarser_fire(qtbot, monkeypatch):
    window = pytest.importorskip("fireground.console.launcher.window", exc_type=ImportError)
    qtbot.addWidget(launcher := window.Launcher())
    page, runs, minutes = launcher.exam, [], []
    monkeypatch.setattr(launcher.commands, "run", noting(runs))
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    launcher.tabs.setCurrentWidget(page)
    for is_coarse in (False, True):
        page.coarse.setChecked(is_coarse)
        minutes += map(int, re.findall(r"about (\d+) minutes", page.forecast.text()))
    assert minutes[0] > 2 * minutes[1]
    page.buttons["Make"].click()
    assert "--cell=0.4" in runs[0]
    assert (page.buttons["Make"].isEnabled(), page.buttons["Stop"].isEnabled()) == (False, True)


@pytest.mark.parametrize("ready", [0, 2])
def test_an_exam_that_is_stopped_keeps_the_variants_that_were_ready(ready, monkeypatch, tmp_path):
    def search(made, *_):
        def advance(done, _):
            if done == ready:
                raise KeyboardInterrupt

        with ThreadPoolExecutor(1) as workers:
            made.search(workers, advance)

    monkeypatch.setattr(calibration, "sit", lambda _: Trial(90, RULES))
    monkeypatch.setattr(sys.modules[make_exam.__module__], "_search", search)
    with pytest.raises(typer.Exit if ready else InputError):
        make_exam(out := tmp_path / "exam", candidates=3)
    assert (len(ExamFolder(out).exam.variants) if out.exists() else 0) == ready


def test_the_time_left_allows_for_variants_that_are_tried_side_by_side():
    left_s = [remaining_s(100, done, 12, 4) for done in (0, 1, 4, 5, 9, 12)]
    assert left_s == [None, 200, 200, 50, 0, None]


def test_the_launcher_deals_and_ranks_without_naming_a_fire_room(exam, sit, qtbot, monkeypatch):
    window = pytest.importorskip("fireground.console.launcher.window", exc_type=ImportError)
    qtbot.addWidget(launcher := window.Launcher())
    page, runs = launcher.exam, []
    monkeypatch.setattr(launcher.commands, "run", noting(runs))
    monkeypatch.setattr(window.QFileDialog, "getExistingDirectory", lambda *_: str(exam.path))
    launcher.tabs.setCurrentWidget(page)
    page.buttons["Deal and start"].click()
    assert "Make an exam" in launcher.commands.words.text()
    sit("First", seconds=60)
    for words in ("Make", "Open a folder…", "Ranked list"):
        page.buttons[words].click()
    assert [page.table.topLevelItem(0).text(n) for n in (0, 1)] == ["1", "First"]
    page.candidate.setCurrentText("Second")
    page.buttons["Deal and start"].click()
    assert (runs[0][0], "--candidates=12" in runs[0]) == ("exam", True)
    assert runs[1][:2] == ["play", str(exam.path / "two")]
    assert page.table.topLevelItemCount() == 0


def test_a_folder_in_use_is_refused_before_any_work(exam):
    with pytest.raises(InputError, match="already in use"):
        make_exam(exam.path)


@pytest.mark.slow
def test_a_variant_s_mark_is_what_the_reference_officer_gets_in_it(tmp_path):
    flags = ["--candidates=2", "--cell=0.4", "--seed=1", "--out", tmp_path / "exam"]
    one, other = output("exam", "ranch", *flags)["variants"]
    assert one["fire_room"] != other["fire_room"]
    assert abs(one["reference_percent"] - other["reference_percent"]) <= 5
    again = output("simulate", other["folder"], "--commander=reference")
    assert again["score"]["percent"] == other["reference_percent"]
