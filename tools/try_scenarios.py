"""Play each shipped scenario's good and poor orders.

python tools/try_scenarios.py [NAME...] [--cell M] [--first N] [--seeds N] [--until S] [--keep DIR]

It gives each run's slowest minute, by the clock and in processor time, and the most memory in use.
Both count the exercise and the solver's process together. It exits 1 unless every good run passes
and every poor one fails.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from fireground.cli.options import FireMode
from fireground.cli.runs import open_run
from fireground.files import MEGABYTE, shipped
from fireground.radio.script import read_orders_file
from fireground.review.record.folders import unused_record
from fireground.review.simulation import simulate
from fireground.scenario.scenario import ScenarioFolder


def usage() -> tuple[float, float, float]:
    """The clock, and the processor time and megabytes of this process with its children."""
    family = [psutil.Process(), *psutil.Process().children()]
    seconds = sum(sum(each.cpu_times()[:2]) for each in family)
    return time.perf_counter(), seconds, sum(each.memory_info().rss for each in family) / MEGABYTE


def cost(seconds: list[tuple[float, float, float]]) -> str:
    """The solver starts up in the first seconds, which an exercise spends on the drive."""
    used = np.array(seconds[5:])
    if len(used) <= 60:
        return "under a minute"
    clock_s, processor_s, _ = (used[60:] - used[:-60]).max(axis=0)
    worst = f"{clock_s:.1f} s by the clock, {processor_s:.1f} s of processor"
    return f"worst minute {worst}; {used[:, 2].max():.0f} MB"


def play(
    name: str, plan: str, seed: int, cell_m: float | None, until_s: float | None, keep: Path
) -> bool:
    folder = ScenarioFolder(name)
    spec = folder.scenario.spec
    folder.scenario = folder.scenario.with_cell(cell_m or spec.fire.cell_m)
    mode = FireMode.AUTO if cell_m in (None, spec.fire.cell_m) else FireMode.LIVE
    with open_run(folder, mode, seed) as opened:
        orders = read_orders_file(folder.path / f"{plan}.orders", opened.exercise.radio.read)
        record = unused_record(keep, f"{name}-{plan}-{seed}")
        seconds: list[tuple[float, float, float]] = []
        result = simulate(
            opened.exercise,
            orders,
            record,
            opened.options,
            until_s,
            lambda: seconds.append(usage()),
        )
    score, outcome = result["score"], result["outcome"]
    people = ", ".join(fate["state"] for fate in outcome["people"]) or "none"
    alight = sum(state in ("burning", "burnt") for state in outcome["neighbours"].values())
    print(
        f"{name} {plan} seed {seed}: {'pass' if score['passed'] else 'FAIL'} {score['percent']:g}%;"
        f" burnt {outcome['damage_pct']['fire']:g}%; damage {outcome['damage_pct']['total']:g}%;"
        f" people {people}; neighbours alight {alight};"
        f" peak {max(second['hrr_kw'] for second in result['series']) / 1000:.1f} MW;"
        f" {'fire out' if outcome['fire_out'] else 'still burning'}; {cost(seconds)}",
        flush=True,
    )
    if score["passed"] != (plan == "good"):
        print(*score["failures"], sep="\n")
    return score["passed"] == (plan == "good")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--cell", type=float, help="Default: each scenario's own.")
    parser.add_argument("--first", type=int, default=0, help="The first seed.")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--until", type=float, help="Default: the scenario's judged end.")
    parser.add_argument("--keep", type=Path)
    asked = parser.parse_args()
    names = asked.names or sorted(
        path.parent.name for path in shipped("fds_cases").glob("*/good.orders")
    )
    with tempfile.TemporaryDirectory() as scratch:
        runs = (
            (n, plan, seed)
            for n in names
            for plan in ("good", "poor")
            for seed in range(asked.first, asked.first + asked.seeds)
        )
        right = [play(*run, asked.cell, asked.until, asked.keep or Path(scratch)) for run in runs]
    sys.exit(not all(right))


if __name__ == "__main__":
    main()
