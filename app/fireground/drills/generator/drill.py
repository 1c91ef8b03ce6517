"""The drill of a code, and its scenario folder."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from fireground.drills.generator import street
from fireground.drills.generator.asking import can_teach, mark_of
from fireground.drills.generator.buildings.building import draw_building
from fireground.drills.generator.choices import Building
from fireground.drills.generator.code import DrillCode
from fireground.drills.generator.dice import Dice
from fireground.drills.generator.incident import incident
from fireground.drills.generator.origin import CLOSE_M
from fireground.errors import InputError
from fireground.houses.checks.picture import PICTURE_FILE, draw_plan
from fireground.houses.editing.documents import merge, plan_text
from fireground.houses.editing.saving import require_unused, save_scenario
from fireground.houses.editing.starter import surroundings
from fireground.scenario.builder import build_house
from fireground.scenario.house import House
from fireground.scenario.plan import PLAN_FILE, Plan
from fireground.scenario.scenario import SCENARIO_FILE, Scenario, ScenarioFolder
from fireground.scenario.shapes import hull
from fireground.scenario.spec import ScenarioSpec

_HEADING = """\
# A generated drill. Its title holds the code that makes it again. It is a scenario like any other:
# after a change here, `fireground check` on this folder says whether it still plays.
"""
_KEPT_FILES = (PLAN_FILE, "import.toml", "operations.toml", "vocabulary.toml", "rubric.toml")
_FINEST_CELL_M = 0.25


@dataclass(frozen=True)
class Drill:
    """A generated scenario, before it is written."""

    values: dict[str, Any]
    """The contents of its scenario.toml."""
    house: Plan | ScenarioFolder

    def write(self, folder: Path) -> ScenarioFolder:
        require_unused(folder)
        document = tomlkit.parse(_HEADING)
        merge(document, {}, self.values)
        if isinstance(self.house, Plan):
            return save_scenario(folder, plan_text(self.house), document.as_string())
        own, model = self.house.path, Path(self.house.scenario.spec.house.file)
        with TemporaryDirectory() as scratch:
            for name in (model, model.with_suffix(".mtl"), *_KEPT_FILES):
                if (own / name).is_file():
                    shutil.copyfile(own / name, Path(scratch) / name)
            (Path(scratch) / SCENARIO_FILE).write_bytes(document.as_string().encode())
            draw_plan(ScenarioFolder(scratch).scenario, Path(scratch) / PICTURE_FILE)
            folder.mkdir(parents=True, exist_ok=True)
            for file in sorted(Path(scratch).iterdir(), key=lambda f: f.name == SCENARIO_FILE):
                shutil.copyfile(file, folder / file.name)
        return ScenarioFolder(folder)


def generate(code: DrillCode, own: ScenarioFolder | None = None) -> Drill:
    """No check and no solver has a say in it, so that changing them changes no drill."""
    if isinstance(code.building, Building):
        if own:
            raise InputError(f"The code {code} brings its own building, so it takes no house.")
        plan, fuel = draw_building(code.building, code.seed)
        return Drill(incident(code, _empty_scenario(code, plan, fuel)), plan)
    if not own:
        raise InputError(f"The code {code} was made in someone's own house, so it needs that too.")
    if code.building != mark_of(own.scenario):
        raise InputError(
            f"The code {code} was made in another house than {own.path}, or before a change to "
            "its rooms, fuel, units or yard."
        )
    if not can_teach(own.scenario, code.lesson):
        raise InputError(
            f"No neighbour stands within {CLOSE_M} m of this house, so it cannot teach exposures."
        )
    return Drill(incident(code, own.scenario), own)


def _empty_scenario(code: DrillCode, plan: Plan, fuel: dict[str, Any]) -> Scenario:
    """The building in its street, with nothing yet decided about the fire."""
    walls = hull(room.rect for room in plan.rooms.values())
    is_old = code.building in (Building.PORCH, Building.CAPE)
    # Bare trusses over a basement fire would be past going under before anyone had water.
    is_old |= any(room.ceiling == "joists" for room in plan.rooms.values())
    is_old |= Dice(code.seed, "construction").chance(40)
    spec = {
        "version": 1,
        "title": str(code),
        "house": {"construction": "legacy" if is_old else "lightweight"},
        "fire": {"seat": next(iter(fuel)), "cell_m": _FINEST_CELL_M},
        "fuel": fuel,
        "neighbours": street.neighbours(code, walls, plan.storeys),
        **surroundings(walls),
    }
    return Scenario(ScenarioSpec.model_validate(spec), House(build_house(plan)))
