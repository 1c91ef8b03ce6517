import csv
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import ROOT, edit, fireground, output, recorded, run_options

from fireground.errors import InputError
from fireground.exercise.tasks.task import orderable_tasks
from fireground.files import shipped
from fireground.radio.script import read_orders_file
from fireground.radio.understanding.reading import radio_for
from fireground.review.model_answer import keep_as_model
from fireground.review.record import Record
from fireground.review.rubric import RULES, Rubric
from fireground.review.scoring.sheet import Sheet, rate
from fireground.scenario.scenario import ScenarioFolder
from fireground.settings import SettingsFile

HOSTILE = '=cmd|"<script>alert(1)</script>$x$'


@pytest.fixture(scope="module")
def model(ranch):
    orders = read_orders_file(ranch.path / "good.orders", radio_for(ranch).read)
    return [(order.second, order.text) for order in orders]


@pytest.fixture(scope="module")
def class_records(begin, model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    recorded(begin(), model, folder / "good.fgrecord", candidate=HOSTILE)
    recorded(begin(), [], folder / "idle.fgrecord", 120, candidate=HOSTILE)
    return folder


@pytest.fixture
def good(class_records, tmp_path):
    return Record(shutil.copy(class_records / "good.fgrecord", tmp_path / "good.fgrecord"))


@pytest.fixture
def score(begin, tmp_path):
    def scored(orders, until_s, **options):
        result = recorded(
            begin(**options), sorted(orders, key=lambda o: o[0]), tmp_path / "a", until_s
        )["score"]
        return result, {name: rule["share"] for name, rule in result["rules"].items()}

    return scored


def test_the_default_rubric_is_out_of_100_and_has_every_rule():
    rubric = run_options().rubric
    assert sum(rule.points for rule in rubric.rules.values() if rule.area != "mayday") == 100
    assert set(rubric.rules) == set(RULES)


def test_the_model_answer_passes_and_every_mark_cites_what_happened(good):
    sheet = Sheet(good)
    assert sheet.passed
    assert sheet.percent > 90
    for line in (line for line in sheet.lines if line.share is not None):
        assert line.mark.cites, line.id
        assert all(0 <= cite.t <= good.end_s for cite in line.mark.cites)


def test_doing_nothing_fails(class_records):
    sheet = Sheet(Record(class_records / "idle.fgrecord"))
    assert (sheet.passed, sheet.percent, len(sheet.to_do_better())) == (False, 0, 3)


def test_spamming_every_order_fails(score):
    spam = [(20, f"{unit} {task}") for unit in ("E2", "L1") for task in orderable_tasks()]
    result, shares = score(spam, 25)
    assert (result["passed"], shares["radio_swamped"]) == (False, 0)


def test_a_file_of_orders_is_played_to_the_scenarios_judged_end(unbaked, score):
    edit(unbaked / "scenario.toml", "par_time_s", "judged_to_s = 100\npar_time_s")
    result, _ = score([(0, "L1 vent_window bedroom_1")], None, folder=unbaked)
    assert (result["judged_to_s"], result["not_reached"]) == (100, [])
    assert result["rules"]["search"]["why"].startswith("By 1:40 no crew had searched")


def test_each_shipped_rule_names_a_requirement_and_an_old_rubric_says_what_it_lacks(good):
    for folder in map(ScenarioFolder, ("ranch", "exposures")):
        rubric = folder.settings("rubric.toml", Rubric)
        assert all(rule.nfpa_1021 for rule in rubric.rules.values())
        assert rubric.outdated_notice() is None
        assert not rubric.model_copy(update={"edition": 1}).lacks
    assert Sheet(good).summary()["rules"]["orders_clear"]["nfpa_1021"].keys() == {"4.2.1"}
    old = SettingsFile(ROOT / "tests/released/1/cottage/rubric.toml", Rubric, 1).value
    assert {*old.rules, *old.lacks} == set(RULES)
    assert "not marked: no_primary_search, false_all_clear" in old.outdated_notice()


def test_a_scenario_may_bring_its_own_rubric(unbaked):
    own = shutil.copy(shipped("assets") / "rubric.toml", unbaked / "rubric.toml")
    line = edit(own, "utilities = ", "utilites = ")
    with pytest.raises(InputError, match=rf"rubric\.toml:{line}: rules\.utilites"):
        ScenarioFolder(unbaked).settings("rubric.toml", Rubric)


def test_two_raters_confirm_or_override_and_every_value_is_kept(good):
    before = Sheet(good).percent
    rate(good, "First", "all_sides", 7, "Seen.")
    rate(good, "first", "all_sides", 0, "On second thoughts, no.")
    rate(good, "Second", "all_sides", None, "")
    (line,) = (line for line in Sheet(Record(good.path)).lines if line.id == "all_sides")
    assert ([rating.share for rating in line.ratings], line.mark.share, line.share) == (
        [1, 0, 1],
        1,
        0.5,
    )
    assert Sheet(good).percent < before
    for wrong, said in (
        (("Third", "supply", 1, "Why"), "two raters"),
        (("First", "supply", 1, " "), "Give a reason"),
        (("First", "supply", 6, "Why"), "0 to 5"),
        (("First", "suply", 1, "Why"), "did you mean supply"),
    ):
        with pytest.raises(InputError, match=said):
            rate(good, *wrong)
    rate(good, "First", "entry_without_line", 0, "The line was kinked.")
    assert not Sheet(good).passed


def test_reasons_are_whole_sentences_and_an_override_gives_the_raters_own(good, class_records):
    idle = Sheet(Record(class_records / "idle.fgrecord"))
    for line in (*Sheet(good).lines, *idle.lines):
        assert re.fullmatch(r"[A-Z0-9][^ ;]*( [^ ;]+){2,}\.", line.why), line.id
    assert idle.shortfalls[None] == "The total is 0%, and a pass needs 70%."
    rate(good, "First", "entry_without_line", 0, "The line was kinked")
    (failure,) = Sheet(good).failures
    assert failure.endswith("fails the exercise. First wrote: The line was kinked.")
    assert Sheet(good, rated=False).passed


def test_grades_sum_up_by_candidate_and_rule_and_name_what_is_left_out(class_records, tmp_path):
    (class_records / "torn.fgrecord").write_text("no")
    done = fireground("grades", class_records, "--out", tmp_path / "g.csv")
    assert "torn.fgrecord" in done.stderr
    good, idle, own, whole = csv.DictReader(
        (tmp_path / "g.csv").read_text("utf-8-sig").splitlines()
    )
    assert good["candidate"] == f"'{HOSTILE}"
    assert [row["arrival_report"] for row in (good, idle, own, whole)] == [
        "100",
        "0",
        "50.0",
        "50.0",
    ]


def test_replay_verifies_a_record_and_notices_a_changed_order(good):

    assert output("replay", good.path, "--verify")["verified"] is True
    with closing(sqlite3.connect(good.path)) as db, db:
        db.execute("UPDATE inputs SET tick = tick + 1 WHERE text LIKE 'L1 force_door%'")
    done = fireground("replay", good.path, "--verify")
    assert done.returncode == 1
    assert "ALTERED, in: inputs" in done.stdout
    assert "in the field events" in done.stdout


def test_a_run_is_kept_as_the_model_answer_and_sets_the_par_time(good, unbaked):
    par_s = keep_as_model(good, ScenarioFolder(unbaked))
    kept = ScenarioFolder(unbaked)
    assert 115 < kept.scenario.spec.par_time_s == par_s < 135
    assert len(read_orders_file(unbaked / "good.orders", radio_for(kept).read)) >= 20
    assert "The guided exercise" in (unbaked / "earlier.orders").read_text()


@pytest.mark.parametrize(
    "name", [path.parent.name for path in shipped("fds_cases").glob("*/good.orders")]
)
def test_a_shipped_scenario_has_its_briefing_points_picture_and_orders(name):
    folder = ScenarioFolder(name)
    assert folder.scenario.spec.briefing
    assert folder.scenario.spec.teaching_points
    assert folder.settings("rubric.toml", Rubric).rules
    assert (folder.path / "picture.jpg").is_file()
    for plan in ("good", "poor"):
        assert read_orders_file(folder.path / f"{plan}.orders", radio_for(folder).read)
