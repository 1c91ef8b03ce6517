"""Generate drills, and see whether they are fit to be played.

python tools/sweep_drills.py STAGE... --log FILE [--seeds N] [--first N] [--building KIND]
    [--cell M] [--keep DIR]

`check` wants no warning from any. `arrive` computes each fire up to arrival, and wants it worth
fighting and everyone at home alive. `neglect` gives no orders, which must fail. `command` has the
reference officer command, who must pass 28 in 30. It exits 1 if any of that is not so in the log.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from sweep_log import SweepLog, Verdict, add_shared_options, command, processor_s

from fireground.drills.generator.asking import code_for
from fireground.drills.generator.choices import Building
from fireground.drills.generator.drill import generate
from fireground.fire.baking.arrival import Arrival
from fireground.fire.playback.source import Fire
from fireground.fire.playback.timeline import Segment
from fireground.houses.checks.findings import examine
from fireground.radio.exercise import RadioExercise
from fireground.review.record.folders import unused_record
from fireground.review.record.options import RunOptions
from fireground.review.rubric import Rubric
from fireground.review.simulation import simulate
from fireground.scenario.scenario import ScenarioFolder

PASSING_SHARES = {"command": 28 / 30}
WORTH_FIGHTING_KW, STARVED_C = 200, 100


class HeldFire(Fire):
    """A fire that stays as it was on arrival, and so needs no solver from then on."""

    def __init__(self, folder: ScenarioFolder) -> None:
        super().__init__(Arrival(folder).tree(lambda *_: None), folder.scenario.house, solve=False)

    def locate(self, second: int) -> tuple[Segment, int]:
        return super().locate(min(second, 0))


def check(folder: ScenarioFolder, _: Path) -> Verdict:
    warnings = examine(folder).warnings
    return Verdict(not warnings, list(warnings))


def arrive(folder: ScenarioFolder, _: Path) -> Verdict:
    exercise, fire = RadioExercise(folder, HeldFire(folder)), folder.scenario.spec.fire
    hrr_kw, rooms = exercise.sample.hrr_kw, exercise.sample.rooms.values()
    hottest_c = max(room.temperature_c for room in rooms)
    doses = [occupant.dose for occupant in exercise.scene.occupants]
    notes = [
        f"{hrr_kw:.0f} kW and {hottest_c:.0f} °C in {folder.scenario.seat.place}",
        f"{fire.burning_before_arrival_s} s on {fire.cell_m} m",
        *(f"a dose of {dose:.2f}" for dose in doses),
    ]
    # A fire that is starved of air counts if its room is hot.
    is_worth_it = hrr_kw >= WORTH_FIGHTING_KW or hottest_c >= STARVED_C
    return Verdict(
        is_worth_it and max(doses, default=0) < exercise.scene.operations.doses.fatal, notes
    )


def neglect(folder: ScenarioFolder, keep: Path) -> Verdict:
    """With no water flowed, `fire_not_fought` falls due whatever the fire does, and that fails."""
    spec, rubric = folder.scenario.spec, folder.settings("rubric.toml", Rubric)
    due_s = min(spec.par_time_s + rubric.rules["fire_not_fought"].within_s + 1, spec.judged_to_s)
    exercise, record = RadioExercise(folder, HeldFire(folder)), unused_record(keep, "neglect")
    score = simulate(exercise, [], record, RunOptions(rubric=rubric), due_s)["score"]
    fault = score["rules"]["fire_not_fought"]
    return Verdict(not score["passed"] and fault["share"] == 0 and fault["reached"], [fault["why"]])


STAGES: dict[str, Callable[[ScenarioFolder, Path], Verdict]] = {
    "check": check,
    "arrive": arrive,
    "neglect": neglect,
    "command": lambda folder, keep: command(folder, 0, keep),
}


def try_seed(seed: int, asked: argparse.Namespace, log: SweepLog) -> None:
    if not (stages := [stage for stage in asked.stages if not log.holds(stage, seed)]):
        return
    with tempfile.TemporaryDirectory() as scratch:
        began_s, code = processor_s(), code_for(seed, asked.building)
        folder = generate(code).write(Path(scratch) / f"drill_{seed}")
        made = f"{code.building} {code.lesson} {code.difficulty}"
        made += f", made in {processor_s() - began_s:.1f} s"
        as_made = folder.scenario
        coarser = as_made.with_cell(asked.cell) if asked.cell else as_made
        for stage in stages:
            folder.scenario = as_made if stage == "check" else coarser
            verdict = STAGES[stage](folder, asked.keep or Path(scratch))
            verdict.notes.insert(0, made)
            log.add(stage, seed, verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="+", choices=STAGES)
    parser.add_argument("--building", type=Building)
    parser.add_argument("--cell", type=float, help="For the fire. Default: each drill's own.")
    add_shared_options(parser, seeds=30)
    asked = parser.parse_args()
    log = SweepLog(asked.log)
    for seed in range(asked.first, asked.first + asked.seeds):
        try_seed(seed, asked, log)
    sys.exit(any(share < PASSING_SHARES.get(name, 1) for name, share in log.sum_up().items()))


if __name__ == "__main__":
    main()
