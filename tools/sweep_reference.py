"""Have the reference officer command each shipped scenario, with many seeds.

python tools/sweep_reference.py [NAME...] --log FILE [--cell M] [--seeds N] [--first N] [--keep DIR]

It plays one seed of every scenario before the next seed of any, so a sweep that is stopped has
covered them evenly. It exits 1 unless each passes in 19 of 20 of the runs in the log.
"""

import argparse
import sys
import tempfile
from itertools import product
from pathlib import Path

from sweep_log import SweepLog, add_shared_options, command

from fireground.scenario.scenario import ScenarioFolder, shipped_scenarios

PASSING_SHARE = 19 / 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--cell", type=float, default=0.4)
    add_shared_options(parser, seeds=20)
    asked = parser.parse_args()
    log, seeds = SweepLog(asked.log), range(asked.first, asked.first + asked.seeds)
    for seed, name in product(seeds, asked.names or shipped_scenarios()):
        if not log.holds(name, seed):
            folder = ScenarioFolder(name)
            folder.scenario = folder.scenario.with_cell(asked.cell)
            with tempfile.TemporaryDirectory() as scratch:
                log.add(name, seed, command(folder, seed, asked.keep or Path(scratch)))
    sys.exit(any(share < PASSING_SHARE for share in log.sum_up().values()))


if __name__ == "__main__":
    main()
