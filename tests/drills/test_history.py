import csv
import shutil
from dataclasses import replace

import pytest
from support import run_options

from fireground.cli.runs import reopen_run
from fireground.drills.exams.exam import exams_folder
from fireground.drills.generator.choices import Building, Difficulty, Lesson
from fireground.drills.generator.code import DrillCode
from fireground.drills.history import SKILL_OF_FAULT, SKILLS, History
from fireground.errors import InputError
from fireground.radio.script import TimedOrder, play_script
from fireground.review.record import Record
from fireground.review.record.folders import records_folder
from fireground.review.scoring.sheet import rate
from fireground.review.simulation import record_run


def sit(exercise, name, until_s, orders=(), **options):
    records_folder().mkdir(parents=True, exist_ok=True)
    played = play_script(exercise, [TimedOrder(*order) for order in orders], until_s)
    record_run(exercise, played, path := records_folder() / name, run_options(**options))
    return path


def test_every_area_and_failing_fault_has_its_skill():
    rubric = run_options().rubric
    faults = {name for name, rule in rubric.rules.items() if rule.critical}
    assert {area: name for area, (name, _) in SKILLS.items()}.items() <= rubric.areas.items()
    assert set(rubric.areas) - set(SKILLS) == {"critical"}
    assert faults - set(SKILL_OF_FAULT) == {"stopped_too_soon"}
    assert {lesson for _, lessons in SKILLS.values() for lesson in lessons} == set(Lesson)


def test_hours_count_each_second_that_a_trainee_commanded_once(begin, tmp_path):
    first = sit(begin(), "a.fgrecord", 30, candidate="=René", begun="2026-01-01T09:00:00")
    shutil.copy(first, first.with_name("copy.fgrecord"))
    with reopen_run(Record(first), 15) as again:
        follows = again.options.follows
    sit(begin(), "b.fgrecord", 21, candidate="=rene\u0301", follows=follows, begun="2026-01-02")
    sit(begin(), "c.fgrecord", 6, candidate="=René", scripted=True, begun="2026-01-03")
    sit(begin(), "d.fgrecord", 6, candidate="=René", commander="reference", begun="2026-01-04")
    first.with_name("broken.fgrecord").write_text("nothing")
    history = History(records_folder())
    history.write_hours(table := tmp_path / "hours.csv")
    history.write_hours(table)
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["minutes"] for row in rows] == ["0.5", "0.1", "0.0", "0.0", "0.0", "0.6"]
    assert [bool(row["flag"]) for row in rows] == [False, False, True, True, True, False]
    assert (rows[0]["trainee"], rows[-1]["exercise"]) == ("'=René", "total of 2")
    assert len(history.unreadable) == 1
    with pytest.raises(InputError, match="never overwritten"):
        history.write_hours(first)


def test_the_rated_copy_counts_and_a_short_second_try_adds_no_marks(begin):
    first = sit(begin(), "a.fgrecord", 70, candidate="Ann", begun="1")
    rated = Record(shutil.copy(first, first.with_name("a_rated.fgrecord")))
    rate(rated, "Chief", "arrival_report", 1, "Given face to face.")
    late, early = (f"A second try, from {at} of a.fgrecord." for at in ("1:00", "0:10"))
    sit(begin(), "b.fgrecord", 70, candidate="Ann", begun="2", follows=late)
    sit(begin(), "c.fgrecord", 70, candidate="Ann", begun="3", follows=early)
    sit(begin(), "d.fgrecord", 70, candidate="Ann", begun="4", follows=early, retry=True)
    sessions = History(records_folder()).of("Ann")
    assert [(each.record[:-9], bool(each.marks)) for each in sessions] == [
        ("a_rated", True), ("b", False), ("c", True), ("d", False)
    ]  # fmt: skip
    assert sessions[1].mode == "practice, second try"


def test_the_next_drill_is_for_the_weakest_skill_of_late(begin):
    sit(begin(), "a.fgrecord", 75, candidate="Ann")
    history = History(records_folder())
    (silent,) = history.sessions
    # The arrival report was overdue by then, and the benchmarks were not.
    assert silent.marks["size_up"] == 0
    assert "benchmarks" not in silent.marks
    assert history.suggestion("Bo").why == "There are no marks yet."
    good = replace(silent, marks=dict.fromkeys(SKILLS, 90.0) | {"safety": 70.0})
    history.sessions += [good] * 5 + [replace(silent, mode="guided")]
    assert (next_one := history.suggestion("ann")).lesson is Lesson.FLOW_PATH
    assert next_one.difficulty is Difficulty.NORMAL
    history.sessions = [replace(silent, marks={a: 90.0 for a in SKILLS if a != "mayday"})]
    assert history.suggestion("Ann").lesson is Lesson.MAYDAY


def test_stopping_a_drill_early_earns_no_perfect_skill(begin):
    orders = ["On scene, one-story house, smoke showing, investigating, taking command"]
    orders += ["command strategy offensive"]
    sit(begin(), "a.fgrecord", 10, enumerate(orders), candidate="Ann")
    (stopped,) = History(records_folder()).sessions
    assert (stopped.seconds, 100 in stopped.marks.values()) == (10, False)


def test_the_launcher_counts_the_sitting_of_an_exam(begin, qtbot):
    window = pytest.importorskip("fireground.console.launcher.window", exc_type=ImportError)
    (records := exams_folder() / "spring" / "records").mkdir(parents=True)
    shutil.move(sit(begin(), "a.fgrecord", 2, candidate="Ann", mode="assessment"), records)
    qtbot.addWidget(launcher := window.Launcher())
    launcher.tabs.setCurrentWidget(page := launcher.new_fire)
    assert [each.seconds for each in page.panel.history.of("Ann")] == [2]


def test_the_launcher_starts_the_suggested_drill_and_a_shared_one(begin, qtbot, monkeypatch):
    window = pytest.importorskip("fireground.console.launcher.window", exc_type=ImportError)
    sit(begin(), "a.fgrecord", 75, candidate="Ann")
    qtbot.addWidget(launcher := window.Launcher())
    runs = []

    def run(_, arguments, then):
        runs.append(arguments)
        if arguments[0] == "drill":
            then()

    monkeypatch.setattr(launcher.commands, "run", run)
    launcher.tabs.setCurrentWidget(page := launcher.new_fire)
    page.trainee.setCurrentText("Ann")
    assert "Size-up is the weakest skill, at 0%" in page.panel.advice.text()
    page.panel.follow.click()
    page.building.setCurrentText("A Cape Cod")
    page.start.click()
    (_, code, out), play = runs
    asked = DrillCode.read(code.removeprefix("--code="))
    assert asked == DrillCode(asked.seed, Building.CAPE, Lesson.SIZE_UP, Difficulty.EASY)
    assert play[:2] == ["play", out.removeprefix("--out=")]
    assert "--candidate=Ann" in play
    assert str(asked) in page.last.text()
    page.building.setCurrentIndex(page.building.count() - 1)
    page.start.click()
    assert f"--house={launcher.start.folder}" in runs[2]
    page.code.setText(str(asked).lower())
    page.start.click()
    assert runs[4][1] == code
    page.code.setText("1AB-CDE-FGH")
    page.start.click()
    assert "slip in typing" in launcher.commands.words.text()
    assert len(runs) == 6
