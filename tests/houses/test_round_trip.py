"""The editor changes what it is asked to change, and nothing else."""

import shutil
import tomllib
from pathlib import Path

import pytest
import tomlkit

from fireground.console.editor import pages
from fireground.houses.editing import changing, drawing, placing, settings
from fireground.houses.editing.documents import merge
from fireground.houses.editing.drawing import Drawing, Thing
from fireground.houses.editing.geometry import shown
from fireground.scenario.injects import ScheduledInject
from fireground.scenario.plan import Plan
from fireground.scenario.spec import ScenarioSpec

ROOT = Path(__file__).parents[2]
FOLDERS = sorted(
    p.parent for top in ("fds_cases", "tests") for p in (ROOT / top).rglob("plan.toml")
)
every_plan = pytest.mark.parametrize("folder", FOLDERS, ids=lambda p: str(p.relative_to(ROOT)))
EVERY_KEY = """\
version = 1
title = "Every key"  # kept
briefing = '''Two
"lines"'''
dispatch = "Smoke"
teaching_points = ["One", "Two"]
par_time_s = 95.5
judged_to_s = 700
luck = 12
time_of_day = "Dusk"
records = ["first.record"]
trunk = { file = "run.frames", shift_m = [1, 2, 0] }

[house]
file = "house.obj"
up = "y"
shut_doors = ["garage_door"]
left_open = ["kitchen_window"]
leak_area_m2 = 0.125
construction = "legacy"
glass_fails_at_c = 500

[fire]
seat = "bin"
burning_before_arrival_s = 30
cell_m = 0.4
ambient_c = -5
stream_l_per_min = 600
wind_m_per_s = 3
wind_from_degrees = 45

[fuel]
bin = { material = "upholstery", peak_kw = 500, growth_s = 60, mass_kg = 20 }

[units.e1]
name = "Engine 1"
kind = "engine"
crew = 3
arrives_s = 5
on_call = false
parks_m = [13, -12]
members = ["Driver"]

[occupants.sleeper]
description = "a child"
rooms = ["kitchen"]
at_m = [3, 6]
chance = 0.5
reported_s = 10
hidden = true
awake = true
said_to_be_in = "bedroom_2"

[neighbours]
west = { x_m = [-9, -3], y_m = [0, 8], storeys = 2 }

[[injects]]
kind = "mayday"  # also kept
target = "E1"
after = "water_on"
at_s = 45
seconds = 30
wind_m_per_s = 2
wind_from_degrees = 10

[yard]
x_m = [-10, 20]
y_m = [-17, 16]
street_y_m = [-16, -10]
hydrant_m = [-7, -9.2]
command_post_m = [8, -8]

[branches]
alone = { until_s = 60 }
vent = { parent = "alone", start_s = 15, until_s = 60, open = ["kitchen_window"], close = ["garage_door"], streams = ["interior.kitchen", "exterior.bin"] }
"""  # noqa: E501


@pytest.fixture
def saved(monkeypatch, tmp_path):
    """The two texts that saving writes. Building the house from them is tested elsewhere."""
    texts = []
    monkeypatch.setattr(drawing, "save_scenario", lambda _, *both: texts.extend(both[:2]))
    monkeypatch.setattr(shutil, "copyfile", lambda *_: None)

    def save(opened):
        opened.save(tmp_path / "copy")
        return texts[-2:]

    return save


@pytest.fixture
def full(tmp_path):
    shutil.copytree(ROOT / "tests/hillside", folder := tmp_path / "full")
    (folder / "scenario.toml").write_text(EVERY_KEY)
    return folder


def texts_of(folder):
    return [(folder / name).read_text(encoding="utf-8") for name in ("plan.toml", "scenario.toml")]


def meaning(texts):
    pairs = zip((Plan, ScenarioSpec), texts, strict=True)
    return [model.model_validate(tomllib.loads(text)).model_dump() for model, text in pairs]


def things(opened):
    return list(dict.fromkeys(thing for storey in range(5) for thing, _ in shown(opened, storey)))


@every_plan
def test_opening_and_saving_changes_no_letter(folder, saved):
    assert saved(Drawing(folder)) == texts_of(folder)


@every_plan
def test_a_room_that_comes_and_goes_takes_nothing_with_it(folder, saved):
    opened = Drawing(folder)
    x, y = opened.plan.terrain.rect[1] + 8, opened.plan.terrain.rect[2]
    changing.remove(opened, placing.add_room(opened, (x, y), (x + 1, y + 1), 1))
    (plan, spec), (was, spec_was) = meaning(saved(opened)), meaning(texts_of(folder))
    assert plan == was
    assert spec | {"yard": None} == spec_was | {"yard": None}


@every_plan
def test_every_thing_can_be_chosen_and_has_a_form(folder):
    opened = Drawing(folder)
    plan = opened.plan
    drawn = {*plan.rooms, *plan.openings, *plan.stairs, *plan.decks, *plan.fences, *plan.furniture}
    formed = {thing.name for thing in things(opened) if pages.thing_rows(opened, thing)[1:]}
    assert drawn <= formed


def test_the_full_scenario_has_every_key():
    spec = ScenarioSpec.model_validate(tomllib.loads(EVERY_KEY))
    named = (spec.fuel, spec.units, spec.occupants, spec.neighbours, spec.branches)
    last = (list(each.values())[-1] for each in named)
    for table in (spec, spec.house, spec.fire, spec.yard, spec.trunk, *spec.injects, *last):
        assert table.model_fields_set == type(table).model_fields.keys()


def test_every_key_survives_renaming_everything_and_back(full, saved):
    opened = Drawing(full)
    for there, back in (("{}", "x_{}"), ("x_{}", "{}")):
        for table in ("openings", "rooms", "furniture", "stairs", "decks", "fences", "occupants"):
            for name in Drawing(full).table(table):
                if there.format(name) in opened.table(table):
                    changing.rename(opened, Thing(table, there.format(name)), back.format(name))
        settings.rename_unit(opened, *(("E1", "E9") if there == "{}" else ("E9", "E1")))
        if there == "{}":
            spec = opened.state.spec
            assert spec["branches"]["vent"]["streams"] == ["interior.x_kitchen", "exterior.x_bin"]
            assert spec["house"]["left_open"] == ["x_kitchen_window"]
            assert spec["occupants"]["x_sleeper"]["said_to_be_in"] == "x_bedroom_2"
            assert spec["injects"][0]["target"] == "e9"
            assert spec["units"]["E9"]["name"] == "Engine 9"
    assert meaning(saved(opened)) == meaning(texts_of(full))


def test_entering_what_a_form_shows_changes_nothing(full, saved):
    opened = Drawing(full)
    rows = [*pages.scenario_rows(opened), *pages.house_rows(opened), *pages.unit_rows(opened, "E1")]
    rows += [*pages.inject_rows(opened, 0), *pages.thing_rows(opened, Thing("furniture", "bin"))]
    for row in rows:
        if row.put:
            row.put(row.value)
    assert meaning(texts := saved(opened)) == meaning(texts_of(full))
    assert "# also kept" in texts[1]


def test_every_key_can_be_written_into_an_empty_file_and_taken_out():
    spec = ScenarioSpec.model_validate(tomllib.loads(EVERY_KEY))
    values = spec.model_dump(mode="json", exclude_unset=True)
    merge(document := tomlkit.document(), {}, values)
    assert ScenarioSpec.model_validate(tomllib.loads(document.as_string())) == spec
    later = {"kind": "collapse", "at_s": 9}
    more = values | {"injects": [*values["injects"], later], "par_time_s": 3}
    merge(document, values, more)
    read = ScenarioSpec.model_validate(tomllib.loads(document.as_string()))
    assert (read.injects, read.par_time_s) == ((*spec.injects, ScheduledInject(**later)), 3)
    merge(document, more, {"version": 1})
    assert tomllib.loads(document.as_string()) == {"version": 1}
