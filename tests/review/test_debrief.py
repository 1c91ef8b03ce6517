"""What the debrief says. test_debrief_in_a_browser.py tries how it looks and moves."""

import html
import json
import random
import re
import shutil
from base64 import b64decode
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from support import ROOT, fireground, needs_opengl, recorded

from fireground.cli import model_answers, system
from fireground.cli.commands.debrief import debrief
from fireground.cli.runs import arranged
from fireground.console.launcher.background import BackgroundCommands
from fireground.console.launcher.records import RecordsPage
from fireground.errors import InputError
from fireground.exercise.crews.sides import Showing
from fireground.fire.playback.source import Fire
from fireground.radio.exercise import RadioExercise
from fireground.radio.phrasing.log import LogEntry
from fireground.review.debrief.comparison import Comparison
from fireground.review.debrief.moments import moments_of
from fireground.review.debrief.page import write_debrief
from fireground.review.debrief.run import Span, named_runs
from fireground.review.debrief.task_bars import Bar, place_labels, task_rows
from fireground.review.record import Record
from fireground.review.scoring.queries import RecordQueries
from fireground.review.scoring.sheet import rate

VENT = (15, "L1 vent_window living_room_window")
OLD = ROOT / "tests" / "released" / "1" / "exercise.fgrecord"


def words_of(page):
    text = re.sub(r"(?s)<(script|style|details).*?</\1>|<[^>]*>", "", page.read_text("utf-8"))
    return " ".join(html.unescape(text).split())


@pytest.fixture(scope="module")
def folder(begin, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    recorded(begin(), [(0, "E1 stretch front_door"), VENT], folder / "vented", 70)
    recorded(begin(), [(5, "E1 stretch front_door")], folder / "shut", 50)
    return folder


@pytest.fixture
def vented(folder, tmp_path):
    return Record(shutil.copy(folder / "vented", tmp_path / "vented"))


def test_a_comparison_says_where_the_runs_parted_and_stops_with_the_shorter(folder, tmp_path):
    records = [Record(folder / name) for name in ("shut", "vented")]
    comparison = Comparison(*named_runs(records))
    orders, house = comparison.partings[:2]
    # The lines were ordered five seconds apart, which is no parting.
    assert (orders.t, orders.sentences[0]) == (15, "There was no such order.")
    assert house.sentences[1] == "Ladder 1 has vented the living room window."
    assert max(comparison.same_times()) == 50
    write_debrief(records, page := tmp_path / "a.html")
    assert "shut ended at 0:50, and vented at 1:10" in words_of(page)
    assert "two figures for damage cannot be compared" in words_of(page)


@pytest.mark.parametrize(
    ("judged_to_s", "fire_out", "state", "is_fair"),
    [
        (50, True, "dead", True),
        (60, True, "dead", False),
        (50, False, "dead", False),
        (50, True, "injured", False),
    ],
)
def test_runs_that_ended_apart_are_compared_only_if_both_had_settled(
    folder, judged_to_s, fire_out, state, is_fair
):
    records = [Record(folder / name) for name in ("shut", "vented")]
    for record in records:
        record.spec = record.spec.model_copy(update={"judged_to_s": judged_to_s})
        record.outcome.fire_out = fire_out
        for fate in record.outcome.people:
            fate.state = state
    comparison = Comparison(*named_runs(records))
    assert comparison.same_end == is_fair
    assert any("cannot be set against" in words for words in comparison.cautions()) != is_fair


@pytest.mark.parametrize(("flames_s", "plain_s"), [((10, 25), None), ((10, 45), 45)])
def test_flames_tell_of_an_unsafe_house_only_once_it_is_so(vented, flames_s, plain_s):
    for sample in vented.samples:
        sample.unsafe = sample.t >= 30
        sample.sides = {"side_a": Showing(most="fire" if sample.t in flames_s else "heavy_smoke")}
    plainly = RecordQueries(vented).plainly_unsafe
    assert (plainly and plainly.t) == plain_s


def test_a_run_does_not_part_from_itself(vented):
    comparison = Comparison(*(runs := named_runs([vented, vented])))
    assert comparison.partings == []
    assert [run.name for run in runs] == ["Run 1", "Run 2"]


def test_a_long_name_gives_way_to_the_files_and_the_other_run_keeps_its_own(folder):
    trainee, model = Record(folder / "vented"), Record(folder / "shut")
    trainee.options.candidate, model.options.candidate = "Candidate " * 5, "Model answer"
    assert [run.name for run in named_runs([trainee, model])] == ["vented", "Model answer"]


def test_ratings_are_told_with_the_old_result_the_id_and_the_mean(vented, tmp_path):
    rate(vented, "First", "ventilation", 4, "The room was empty.")
    rate(vented, "Second", "ventilation", None, "")
    write_debrief([vented], page := tmp_path / "a.html")
    top, _, rest = words_of(page).partition("To do better")
    assert "The program's own result was FAIL" in top
    assert "from 0 of 4 to 2 of 4, the mean of two raters. First wrote: The room was" in top
    assert "this mark is the mean of their two" in rest
    assert all(f" {rule} " in rest for rule in vented.options.rubric.rules)
    assert "FDS" in rest.partition("Seal of the scenario")[2]


def test_an_omission_is_shown_when_it_fell_due_and_a_mistake_when_it_was_made(vented):
    (run,) = named_runs([vented])
    shown = {line.id: moment.second for moment in moments_of(run, 9) for line in moment.lines}
    assert shown["arrival_report"] == 60
    (crowded,) = (m for m in moments_of(run, 1) if "ventilation" in [line.id for line in m.lines])
    assert crowded.second == shown["ventilation"] == int(run.first("opening_changed").t)


def test_a_fallen_ceiling_is_not_called_a_collapse(vented):
    vented.log.append(LogEntry(t=69, kind="collapse", text="It is down.", part="ceiling"))
    events = task_rows(*named_runs([vented]), 70)[0]
    assert [bar.label for bar in events.bars] == ["First opening", "Ceiling down"]


def test_a_record_of_format_1_reads_in_whole_sentences_and_keeps_its_own_for_an_appeal(tmp_path):
    record = Record(shutil.copy(OLD, tmp_path / "old"))
    stored = record.marks["water_by_par"].why
    write_debrief([record], page := tmp_path / "a.html")
    assert "; par is" in stored
    assert not re.search("; par is|Failed:|with neither|did not happen", words_of(page))
    assert stored in page.read_text("utf-8").partition("<details>")[2]
    assert (record.marks["water_by_par"].why, "FAIL: 18%" in words_of(page)) == (stored, True)


def test_a_task_from_another_release_is_drawn_by_its_name(vented):
    for status in vented.statuses[:10]:
        status.units[0].task = "cut_power_line"
    (run,) = named_runs([vented])
    rows = {row.sign: [bar.label for bar in row.bars] for row in task_rows(run, 70)}
    assert rows["E1"] == ["Cut power line", "Stretch"]


@pytest.mark.parametrize("seed", range(20))
def test_bars_and_labels_in_one_lane_never_meet_or_leave_the_axis(seed):
    dice = random.Random(seed)
    edges = sorted(dice.sample(range(601), 24))
    spans = map(Span, edges[::2], edges[1::2])
    bars = [Bar("n" * dice.randint(2, 24), span) for span in spans]
    place_labels(bars, "narrow", 600)

    def extent(bar):
        _, at_s, ends = bar.placings["narrow"]
        long_s = len(bar.label) * 7 * 600 / 270
        label = (at_s - long_s, at_s) if ends else (at_s, at_s + long_s)
        return min(*label, *bar.span), max(*label, *bar.span)

    assert all(0 <= extent(bar)[0] < extent(bar)[1] <= 600 for bar in bars)
    for one, other in combinations(bars, 2):
        if one.placings["narrow"].lane == other.placings["narrow"].lane:
            assert extent(one)[1] <= extent(other)[0] or extent(other)[1] <= extent(one)[0]


def test_a_run_of_no_length_is_pictured_from_the_side_where_the_trainee_stood(exercise, tmp_path):
    asked, page = [], tmp_path / "a.html"
    exercise.look_at("side_c")
    recorded(exercise, [], tmp_path / "a", 0)
    write_debrief([Record(tmp_path / "a")] * 2, page, lambda *shot: asked.append(shot) or b"")
    assert {(t, side) for _, t, side in asked} == {(0, "side_c")}
    assert "FAIL: 0%" in words_of(page)


def test_with_no_opengl_the_page_is_written_and_says_why_it_has_no_pictures(
    vented, monkeypatch, capsys
):
    monkeypatch.setattr(system, "missing_packages", lambda *_: ["libegl1"])
    debrief(vented.path)
    assert "install libegl1" in capsys.readouterr().err
    said = "no pictures of what the trainee could see. They need OpenGL"
    assert said in words_of(vented.path.with_suffix(".html"))


@needs_opengl
def test_the_command_takes_pictures_in_which_the_vented_window_shows_flame(vented):
    done = fireground("debrief", vented.path, "--json")
    page = vented.path.with_suffix(".html").read_text("utf-8")
    assert json.loads(done.stdout)["page"].endswith("vented.html")
    first, *_, last = (
        np.asarray(Image.open(BytesIO(b64decode(data))), dtype=int)
        for data in re.findall('data:image/jpeg;base64,([^"]+)', page)
    )
    flame = [((p[..., 0] > 230) & (p[..., 0] - p[..., 2] > 120)).sum() for p in (first, last)]
    assert flame[1] > 50 + 2 * flame[0]


def test_the_model_answer_is_run_once_as_the_record_was_and_to_its_end(tree, tmp_path, monkeypatch):
    (tmp_path / "department.toml").write_text("version = 1\n[units.E1]\ncrew = 6\n")
    ranch = arranged("ranch", department=tmp_path / "department.toml")
    exercise = RadioExercise(ranch, Fire(tree, ranch.scenario.house, solve=False), 7)
    recorded(exercise, [], tmp_path / "a", 8.5, scenario="ranch", fire="precomputed")
    model = model_answers.model_answer_to(record := Record(tmp_path / "a"), None)
    assert (model.seed, model.end_s, model.spec.units["E1"].crew) == (7, 8.5, 6)
    assert any(entry.task == "arrival_report" for entry in model.log)
    assert "so it may have lost marks" in model.options.follows
    assert list(Comparison(*named_runs([record, model])).cautions()) == []
    monkeypatch.setattr(model_answers, "simulate", None)
    assert model_answers.model_answer_to(record, None).path == model.path


def test_the_wrong_folder_for_a_model_answer_is_said_plainly(vented, cottage):
    with pytest.raises(InputError, match="was not played in the house"):
        debrief(vented.path, model_answer=True, scenario=cottage.path)
    with pytest.raises(InputError, match="not both"):
        debrief(vented.path, against=vented.path, model_answer=True)


def test_the_launchers_button_asks_for_the_model_answer_of_the_scenario_that_is_open(
    qtbot, tmp_path
):
    record, asked = shutil.copy(OLD, tmp_path / "old.fgrecord"), []
    own = tmp_path / Record(record).options.scenario
    qtbot.addWidget(commands := BackgroundCommands())
    commands.run = lambda words, arguments, then: asked.extend(arguments)
    qtbot.addWidget(page := RecordsPage(commands, lambda: own))
    page.folder = tmp_path
    page.refresh()
    page.table.topLevelItem(0).setSelected(True)
    page.buttons["Beside model answer"].click()
    out = f"--out={tmp_path / 'old-model-answer.html'}"
    assert asked == ["debrief", str(record), out, "--model-answer", f"--scenario={own}"]
