from typing import TYPE_CHECKING, Annotated

import typer

from fireground.cli.options import DEFAULT_SCENARIO, Json, ScenarioName, report

if TYPE_CHECKING:
    from fireground.houses.checks.findings import Findings

_FLOORS = ("one level", "two levels", "three levels", "four levels")


def check(
    scenario: ScenarioName = DEFAULT_SCENARIO,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="First build the house again from plan.toml.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say what is in a scenario, and what is wrong with it."""
    from fireground.files import read_text
    from fireground.houses.checks.findings import examine
    from fireground.houses.editing.saving import save_scenario
    from fireground.scenario.plan import PLAN_FILE
    from fireground.scenario.scenario import SCENARIO_FILE, ScenarioFolder, find_folder

    path = find_folder(scenario)
    if rebuild:
        texts = read_text(path / PLAN_FILE), read_text(path / SCENARIO_FILE)
        save_scenario(path, *texts)
    found = examine(ScenarioFolder(path))
    report(vars(found), as_json, in_words(found))


def in_words(found: "Findings") -> str:
    size = " × ".join(f"{side:.1f}" for side in found.size_m)
    lists = {"Rooms": found.rooms, "Doors": found.doors, "Windows": found.windows}
    return "\n".join(
        [
            f"The house is {size} m, on {_FLOORS[found.floors - 1]}.",
            *(f"{what} ({len(names)}): {', '.join(names)}" for what, names in lists.items()),
            *([f"Warning: {warning}" for warning in found.warnings] or ["Nothing is wrong."]),
        ]
    )
