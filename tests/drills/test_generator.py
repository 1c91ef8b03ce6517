import hashlib
import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import edit
from typer.testing import CliRunner

from fireground.cli import app
from fireground.drills.generator import code as codes
from fireground.drills.generator.asking import code_for
from fireground.drills.generator.buildings.building import draw_building
from fireground.drills.generator.choices import Building, Difficulty, Lesson
from fireground.drills.generator.code import HOUSE_MARKS, MAX_SEED, DrillCode
from fireground.drills.generator.drill import generate
from fireground.errors import InputError
from fireground.fire.case.build import build_case
from fireground.houses.checks.faults import plan_faults
from fireground.houses.checks.findings import examine
from fireground.houses.editing.documents import plan_values
from fireground.scenario.builder import build_house
from fireground.scenario.house import House
from fireground.scenario.scenario import Scenario, ScenarioFolder
from fireground.scenario.shapes import encloses
from fireground.scenario.spec import ScenarioSpec

# If one of these changes, every code that users hold gives another drill. Undo the change, or
# raise GENERATOR_VERSION.
PINNED = {
    "100-090": "379b774f570d",
    "112-5FR": "f6290074b3bf",
    "124-APG": "350e781ed1ec",
    "136-CWZ": "6e8fd68b6354",
    "148-H3T": "c28eaacbc673",
    "15A-PAJ": "adc14dc1746c",
    "16C-RH1": "af2e6f676917",
    "17E-XQS": "39b88958e9e0",
    "18H-2YH": "9cbda128f005",
}
CODES = st.builds(
    DrillCode,
    st.integers(0, MAX_SEED),
    st.sampled_from(Building) | st.integers(0, HOUSE_MARKS - 1),
    st.sampled_from(Lesson),
    st.sampled_from(Difficulty),
)


def digest(drill):
    facts = json.dumps([drill.values, plan_values(drill.house)], sort_keys=True)
    return hashlib.sha256(facts.encode()).hexdigest()[:12]


@cache
def one_of_each():
    """Every kind, lesson and difficulty is among these nine."""
    asked = zip(Building, Lesson, [*Difficulty] * 3, strict=True)
    return {(code := code_for(n, *each)): generate(code) for n, each in enumerate(asked)}


def command(*arguments):
    return CliRunner().invoke(app, ["drill", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_code_gives_the_drill_that_it_always_gave():
    assert {str(code): digest(drill) for code, drill in one_of_each().items()} == PINNED
    assert str(code_for(2026)) == "11Z-A0H-R3"


@given(CODES)
def test_a_code_is_read_back_however_it_is_typed(code):
    sloppy = f" {code}\n".lower().replace("-", " – ").replace("0", "O").replace("1", "l")
    assert DrillCode.read(str(code)) == DrillCode.read(sloppy) == code


@given(CODES, st.data())
def test_one_slip_in_typing_is_refused(code, data):
    text = str(code).replace("-", "")
    at, wrong = data.draw(st.integers(0, len(text) - 2)), data.draw(st.sampled_from("027AKZ"))
    swapped = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    for typed in {text[:at] + wrong + text[at + 1 :], swapped} - {text}:
        with pytest.raises(InputError, match="slip in typing"):
            DrillCode.read(typed)


@pytest.mark.parametrize("typed", ["", "---", "1UU-UUU-UU", "火事火事火事", "1" * 10**5])
def test_what_is_no_code_is_refused(typed):
    with pytest.raises(InputError, match="not a drill's code"):
        DrillCode.read(typed)


def test_a_code_of_another_generator_is_refused(monkeypatch):
    text = str(code_for(1))
    monkeypatch.setattr(codes, "GENERATOR_VERSION", 2)
    with pytest.raises(InputError, match="version 1 of the generator"):
        DrillCode.read(text)


@pytest.mark.parametrize("kind", Building)
def test_someone_could_live_in_it(kind):
    for seed in range(3):
        plan, _ = draw_building(kind, seed)
        assert not list(plan_faults(plan))
        for home in {room.dwelling for room in plan.rooms.values()}:
            rooms = {n: room for n, room in plan.rooms.items() if room.dwelling == home}
            owned = {
                item.kind
                for item in plan.furniture.values()
                for room in rooms.values()
                if room.storey == item.storey and encloses(room.rect, item.rect)
            }
            is_common_stair = kind is Building.APARTMENTS and not home
            assert is_common_stair or owned >= {"sofa", "bed", "bath", "toilet", "stove", "counter"}
            assert all(f"{name}_window" in plan.openings for name in rooms if "bedroom" in name)


def test_two_drills_do_not_share_their_luck(exercise):
    scene, throws = exercise.scene, set()
    for drill in one_of_each().values():
        spec = scene.scenario.spec.model_copy(update={"luck": drill.values["luck"]})
        scene.scenario = Scenario(spec, scene.house)
        throws.add(scene.chance("lost", "E3", 4840).random())
    assert len(throws) == len(one_of_each())


def test_each_lesson_is_in_its_drill():
    drills = {code.lesson: drill.values for code, drill in one_of_each().items()}
    kinds = {lesson: {i["kind"] for i in values["injects"]} for lesson, values in drills.items()}
    reports = {
        lesson: [who.get("reported_s") for who in values["occupants"].values()]
        for lesson, values in drills.items()
    }
    assert all(kinds.values())
    assert "mayday" in kinds[Lesson.MAYDAY]
    assert kinds[Lesson.WATER] & {"hydrant_dead", "hose_bursts"}
    assert reports[Lesson.RESCUE][0] <= 20
    assert set(reports[Lesson.SEARCH]) == {None}
    assert drills[Lesson.WIND]["fire"]["wind_m_per_s"] >= 7
    assert "left_open" not in drills[Lesson.FLOW_PATH]["house"]
    assert drills[Lesson.EXPOSURES]["neighbours"]["west"]["x_m"][1] > -3
    assert not any(u.get("on_call") for u in drills[Lesson.SPAN_OF_CONTROL]["units"].values())


def test_whoever_is_at_home_is_shut_off_from_the_fire():
    flats = (code_for(seed, Building.APARTMENTS, Lesson.SEARCH) for seed in range(3))
    for drill in (*one_of_each().values(), *map(generate, flats)):
        rooms = {who["rooms"][0] for who in drill.values["occupants"].values()}
        ways = House(build_house(drill.house)).openings.values() if rooms else ()
        into = {way.id for way in ways if not way.exterior and rooms & set(way.spaces)}
        assert into <= set(drill.values["house"]["shut_doors"])


def test_no_fire_has_had_a_long_start_under_bare_trusses(hillside):
    for seed in (8, 14):
        house = generate(code_for(seed, Building.BASEMENT)).values["house"]
        assert house["construction"] == "legacy"
    fires = (generate(code_for(seed, own=hillside), hillside).values["fire"] for seed in range(6))
    rooms = hillside.scenario.house
    below = [fire for fire in fires if rooms.furniture[fire["seat"]].room in rooms.bare_joists]
    assert {fire["burning_before_arrival_s"] for fire in below} == {60}


def test_a_line_in_a_basement_does_not_stand_behind_the_stair():
    drill = generate(code_for(8, Building.BASEMENT))
    house = House(build_house(drill.house))
    case = build_case(Scenario(ScenarioSpec.model_validate(drill.values), house))
    assert "basement" not in house.bare_joists
    nozzle = case.streams["interior.basement"].nozzle_m
    assert nozzle[:2] == pytest.approx(house.rooms["basement"].centre[:2], abs=0.01)


def test_the_command_writes_a_sound_scenario_that_gives_nothing_away(tmp_path):
    made = json.loads(command("--seed", 7, "--building", "Ranch", "--out", tmp_path, "--json"))
    folder = ScenarioFolder(tmp_path)
    spec = folder.scenario.spec
    assert not examine(folder).warnings
    assert (made["building"], made["fire_room"]) == ("ranch", folder.scenario.seat.place)
    assert made["injects"] == [inject.kind for inject in spec.injects]
    assert spec.title == f"Drill {made['code']}"
    assert spec == spec.model_validate(generate(DrillCode.read(made["code"])).values)
    assert made["fire_room"].split("_")[0] not in spec.briefing + spec.dispatch
    with pytest.raises(InputError, match="already in use"):
        command("--seed", 8, "--out", tmp_path)


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (("--code", code_for(1), "--seed", 1), "give it alone"),
        (("--code", code_for(1), "--house", "ranch"), "brings its own building"),
        (("--code", DrillCode(1, 5, Lesson.WIND, Difficulty.EASY)), "own house"),
        (("--building", "cape", "--house", "ranch"), "not both"),
        (("--lesson", "exposures", "--house", "starved"), "cannot teach exposures"),
    ],
)
def test_what_cannot_be_made_is_refused(flags, problem, tmp_path):
    with pytest.raises(InputError, match=problem):
        command(*flags, "--out", tmp_path / "drill")
    assert not (tmp_path / "drill").exists()


def test_an_own_house_is_kept_and_the_rest_varies(unbaked, tmp_path):
    own = ScenarioFolder(unbaked)
    drills = [generate(code_for(seed, own=own), own) for seed in range(12)]
    assert len({drill.values["fire"]["seat"] for drill in drills}) >= 3
    assert len({tuple(drill.values["yard"]["hydrant_m"]) for drill in drills}) >= 3
    made = drills[0].write(tmp_path / "drill")
    assert (made.path / "house.obj").read_bytes() == (unbaked / "house.obj").read_bytes()
    assert made.scenario.spec.neighbours == own.scenario.spec.neighbours
    assert not made.scenario.spec.branches
    assert not list(made.path.glob("*.orders"))
    edit(unbaked / "scenario.toml", "peak_kw = ", "peak_kw = 1")
    with pytest.raises(InputError, match="another house"):
        generate(code_for(0, own=own), ScenarioFolder(unbaked))


def test_an_eave_in_an_inside_corner_does_not_open_the_garage(tmp_path):
    assert not examine(generate(code_for(71)).write(tmp_path)).warnings


@pytest.mark.slow
@pytest.mark.parametrize("kind", Building)
def test_each_kind_passes_check(kind, tmp_path):
    assert not examine(generate(code_for(1, kind)).write(tmp_path)).warnings


def test_an_easy_drill_is_an_apartment_house_only_if_that_is_asked_for():
    kinds = {code_for(seed, difficulty=Difficulty.EASY).building for seed in range(100)}
    assert set(Building) - kinds == {Building.APARTMENTS}
    assert code_for(0, Building.APARTMENTS, None, Difficulty.EASY).building is Building.APARTMENTS
