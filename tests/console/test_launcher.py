import shutil
import sqlite3
from contextlib import closing

import pytest
from support import GOOD, PATIENCE_S, edit, recorded

from fireground.cli.runs import arranged
from fireground.houses import archive
from fireground.review.record import Record
from fireground.review.record.folders import department_file, records_folder, scenarios_folder
from fireground.scenario.scenario import ScenarioFolder

window = pytest.importorskip(
    "fireground.console.launcher.window", reason="needs Qt's system libraries", exc_type=ImportError
)


@pytest.fixture
def launch(qtbot):
    def launched():
        qtbot.addWidget(launcher := window.Launcher())
        return launcher

    return launched


def test_a_newcomer_is_offered_the_guide_and_the_choices_reach_play(launch, monkeypatch):
    launcher, runs = launch(), []
    monkeypatch.setattr(launcher.commands, "run", lambda _, arguments, then: runs.append(arguments))
    page = launcher.start
    assert (page.folder.name, page.mode.currentData()) == ("ranch", "guided")
    assert page.scenarios.count() >= 6
    assert "neighbour reports smoke" in page.briefing.text()
    page.candidate.setCurrentText("--seed=9 <b>")
    page.mode.setCurrentIndex(2)
    page.wind.setCurrentText("From side B")
    page.start.click()
    assert {"--mode=assessment", "--candidate=--seed=9 <b>", "--wind=6.7,270"} <= set(runs[0])


def test_a_saved_house_is_listed_and_guided_though_it_has_no_model_answer(
    launch, unbaked, monkeypatch
):
    (unbaked / "good.orders").unlink(missing_ok=True)
    launcher, runs = launch(), []
    monkeypatch.setattr(launcher.commands, "run", lambda _, arguments, then: runs.append(arguments))
    launcher.start.offer(unbaked)
    launcher.start.edit.click()
    launcher.editor.play.click()
    assert runs[0][1] == str(unbaked)
    assert "--mode=guided" in runs[0]
    assert not launcher.editor.isVisible()
    assert launch().start.scenarios.count() == launcher.start.scenarios.count()


def test_a_second_drawing_does_not_throw_away_the_first(launch, monkeypatch):
    launcher = launch()
    launcher.start.draw.click()
    monkeypatch.setattr(first := launcher.editor, "close", lambda: False)
    launcher.start.draw.click()
    assert launcher.editor is first


def test_the_department_is_saved_and_changes_the_units(launch, capsys):
    page = launch().department
    name, crew, arrives = page.units["E2"]
    name.setText('Pump "2"')
    crew.setValue(3)
    arrives.setValue(200)
    page.roster.setPlainText("First\n\nSecond")
    page.save.click()
    units = arranged("ranch", department=department_file()).scenario.spec.units
    assert (units["E2"].name, units["E2"].crew, units["E2"].arrives_s) == ('Pump "2"', 3, 200)
    assert (units["E1"].crew, launch().start.candidate.count()) == (4, 3)
    arranged("room_fire", department=department_file())
    assert "Warning" not in capsys.readouterr().err


def test_a_record_is_listed_rated_graded_and_debriefed(launch, exercise, qtbot, monkeypatch):
    recorded(exercise, GOOD, path := records_folder() / "a.fgrecord", 30, candidate="First")
    (records_folder() / "torn.fgrecord").write_text("no")
    launcher, shown = launch(), []
    monkeypatch.setattr(launcher.commands, "show_page", shown.append)
    launcher.tabs.setCurrentWidget(page := launcher.records)
    assert "not a sound" in page.table.topLevelItem(0).text(5)
    page.table.topLevelItem(1).setSelected(True)
    page.buttons["Rate"].click()
    page.sheet.lines.topLevelItem(0).setSelected(True)
    page.sheet.rater.setText("Rater")
    page.sheet.confirm.click()
    assert [rating.rule for rating in Record(path).ratings] == ["arrival_report"]
    page.buttons["Grades"].click()
    assert page.grades.topLevelItem(0).text(0) == "First"
    assert "torn.fgrecord" in launcher.commands.words.text()
    page.buttons["Debrief"].click()
    qtbot.waitUntil(lambda: bool(shown), timeout=1000 * PATIENCE_S)
    assert "FAIL" in shown[0].read_text()


def test_a_record_is_checked_for_an_appeal_and_its_folder_shown(
    launch, exercise, qtbot, monkeypatch
):
    recorded(exercise, GOOD, path := records_folder() / "a.fgrecord", 5, candidate="First")
    launcher, opened = launch(), []
    monkeypatch.setattr("PyQt5.QtGui.QDesktopServices.openUrl", opened.append)
    launcher.tabs.setCurrentWidget(page := launcher.records)
    page.table.selectAll()

    def verdict():
        page.buttons["Check for an appeal"].click()
        qtbot.waitUntil(lambda: not launcher.commands.running, timeout=1000 * PATIENCE_S)
        return launcher.commands.words.text(), launcher.commands.words.property("tone")

    words, tone = verdict()
    assert (": VERIFIED." in words, tone) == (True, "good")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM events WHERE rowid = 2")
    words, tone = verdict()
    assert ("NOT VERIFIED." in words, tone) == (True, "bad")
    page.buttons["Show the files"].click()
    assert [url.toLocalFile() for url in opened] == [str(records_folder())]


@pytest.mark.parametrize("box", ["desk", "classroom"])
def test_the_exam_page_warns_while_this_screen_would_show_a_candidate_everything(launch, box):
    launcher = launch()
    for ticked in (True, False):
        getattr(launcher.start, box).setChecked(ticked)
        launcher.exam.refresh()
        assert ("must not see it" in launcher.exam.seating.text()) == ticked


def test_closing_asks_first_then_ends_a_running_exercise_in_good_order(
    launch, qtbot, monkeypatch, tmp_path
):
    launcher, record, answers = launch(), tmp_path / "a.fgrecord", [window.QMessageBox.No]
    monkeypatch.setattr(window.QMessageBox, "question", lambda *_: answers[-1])
    said = []
    launcher.commands.words.say = lambda words, *_: said.append(words)
    launcher.commands.run(
        "Hosting.", ["serve", "--port=0", "--fire=precomputed", f"--out={record}"]
    )
    (host,) = launcher.commands.running
    qtbot.waitUntil(host.canReadLine, timeout=1000 * PATIENCE_S)
    assert not launcher.close()
    answers.append(window.QMessageBox.Yes)
    assert launcher.close()
    assert (host.exitCode(), bool(Record(record).marks)) == (0, True)
    assert "The exercise has ended, and its debrief is being written." in said


def test_a_scenario_is_saved_as_one_file_and_opened_from_it(launch, unbaked, monkeypatch, tmp_path):
    launcher, chosen = launch(), (str(tmp_path / "a.fgscenario"), "")
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(window.QFileDialog, dialog, lambda *_: chosen)
    launcher.start.offer(unbaked)
    launcher.start.save_file.click()
    launcher.start.open_file.click()
    assert launcher.start.folder == scenarios_folder() / "my_house"


def test_a_scenario_file_opened_again_is_listed_once_until_its_folder_is_changed(
    launch, unbaked, tmp_path
):
    archive.pack(ScenarioFolder(unbaked), file := tmp_path / "A.FGSCENARIO")
    launcher = launch()
    shipped = launcher.start.scenarios.count()
    launcher.open_file(file)
    launcher.open_file(file)
    assert launcher.start.scenarios.count() == shipped + 1
    assert list(scenarios_folder().iterdir()) == [launcher.start.folder]
    edit(launcher.start.folder / "scenario.toml", "version = 1", "version = 1 # ours")
    launcher.open_file(file)
    assert launcher.start.folder == scenarios_folder() / "my_house-2"


def test_a_record_from_anywhere_is_listed_and_debriefed(launch, exercise, monkeypatch, tmp_path):
    recorded(exercise, GOOD, path := tmp_path / "Łukasz.FGRECORD", 1, candidate="Visitor")
    launcher, runs = launch(), []
    monkeypatch.setattr(launcher.commands, "run", lambda _, arguments, then: runs.append(arguments))
    launcher.open_file(path)
    assert launcher.tabs.currentWidget() is launcher.records
    assert launcher.records.table.currentItem().text(1) == "Visitor"
    launcher.records.buttons["Replay"].click()
    assert [run[:2] for run in runs] == [["debrief", str(path)], ["replay", str(path)]]


def test_a_file_that_is_neither_is_refused_in_the_window(launch, tmp_path):
    (file := tmp_path / "letter.fgscenario").write_text("Dear Chief")
    (launcher := launch()).open_file(file)
    assert "letter.fgscenario: this is not a sound scenario file" in launcher.commands.words.text()


@pytest.mark.slow
def test_a_fires_first_run_shows_how_far_it_has_got(launch, cottage, qtbot, tmp_path):
    commands, said = launch().commands, []
    commands.words.say = lambda words, *_: said.append(words)
    (tmp_path / "no.orders").write_text("")
    folder = shutil.copytree(cottage.path, tmp_path / "cottage")
    edit(folder / "scenario.toml", "arrival_s = 15", "arrival_s = 90")
    flags = [f"--orders={tmp_path / 'no.orders'}", "--until=1"]
    commands.run("Running.", ["simulate", str(folder), *flags])
    qtbot.waitUntil(lambda: not commands.running, timeout=2000 * PATIENCE_S)
    assert "Computing the fire up to arrival. This is done once." in said
    assert said[-1] == ""
