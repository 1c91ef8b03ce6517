"""What the sweeps of drills and of the reference officer share: their log, and one commanded run.

A log has one line of JSON for each run, written as the run ends. A sweep that is given the same log
again leaves out the runs that it holds, so it can be stopped at any time and taken up later.
"""

import json
import subprocess
from argparse import ArgumentParser
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean

import psutil

from fireground.cli.options import FireMode
from fireground.cli.runs import open_run
from fireground.drills.officer.commander import ReferenceOfficer
from fireground.review.record.folders import unused_record
from fireground.review.simulation import record_run
from fireground.scenario.scenario import ScenarioFolder


@dataclass
class Verdict:
    """Whether one run met its aim."""

    met: bool
    notes: list[str]
    percent: float | None = None


@dataclass
class Run(Verdict):
    """One line of a log."""

    name: str = field(kw_only=True)
    """Of the scenario, or of the stage in a sweep of drills."""
    seed: int = field(kw_only=True)
    commit: str = field(kw_only=True)
    processor_s: float = field(kw_only=True)


class SweepLog:
    """The runs that have been made, in this sitting and in earlier ones."""

    def __init__(self, path: Path) -> None:
        self._path = path
        describe = ["git", "describe", "--always", "--dirty", "--exclude=*"]
        self._commit = subprocess.check_output(describe, cwd=Path(__file__).parent, text=True)
        self._since_s = processor_s()

    @property
    def runs(self) -> list[Run]:
        """Read afresh, since several sweeps may share the file. The later of two alike counts."""
        lines = self._path.read_text("utf-8").splitlines() if self._path.exists() else []
        runs = (Run(**json.loads(line)) for line in lines)
        return list({(run.name, run.seed): run for run in runs}.values())

    def holds(self, name: str, seed: int) -> bool:
        return any((run.name, run.seed) == (name, seed) for run in self.runs)

    def add(self, name: str, seed: int, verdict: Verdict) -> None:
        """It is charged with the processor time since the run before."""
        before_s, self._since_s = self._since_s, processor_s()
        cost_s, commit = round(self._since_s - before_s, 1), self._commit.strip()
        run = Run(**asdict(verdict), name=name, seed=seed, commit=commit, processor_s=cost_s)
        with self._path.open("a", encoding="utf-8") as file:
            print(json.dumps(asdict(run), ensure_ascii=False), file=file)
        print(_in_words(run), flush=True)

    def sum_up(self) -> dict[str, float]:
        """Prints the counts and each miss. Returns the share that met the aim, by name."""
        by_name = defaultdict(list)
        for run in self.runs:
            by_name[run.name].append(run)
        print("| Run | Met | Least mark | Mean mark | Processor time a run | Commits |")
        print("|---|---|---|---|---|---|")
        for name, runs in by_name.items():
            marks = [run.percent for run in runs if run.percent is not None]
            cells = [
                f"`{name}`",
                f"{sum(run.met for run in runs)} of {len(runs)}",
                *((f"{min(marks):g}%", f"{fmean(marks):.0f}%") if marks else ("", "")),
                f"{fmean(run.processor_s for run in runs):.0f} s",
                ", ".join(dict.fromkeys(run.commit for run in runs)),
            ]
            print("|", " | ".join(cells), "|")
        print(*(_in_words(run) for run in self.runs if not run.met), sep="\n")
        return {name: fmean(run.met for run in runs) for name, runs in by_name.items()}


def add_shared_options(parser: ArgumentParser, seeds: int) -> None:
    parser.add_argument("--log", type=Path, required=True, help="Is added to, if it exists.")
    parser.add_argument("--seeds", type=int, default=seeds, help="With 0, it only sums up the log.")
    parser.add_argument("--first", type=int, default=0, help="The first seed.")
    parser.add_argument("--keep", type=Path, help="A folder for the records.")


def command(folder: ScenarioFolder, seed: int, keep: Path) -> Verdict:
    """The reference officer on live fire, to the end, since a fault may come at any time."""
    with open_run(folder, FireMode.LIVE, seed) as run:
        record = unused_record(keep, f"{run.options.scenario}-{seed}")
        played = ReferenceOfficer(run.exercise).play(folder.scenario.spec.judged_to_s)
        result = record_run(run.exercise, played, record, run.commanded().options)
    score, failure = result["score"], run.exercise.fire.failure
    notes = [fate["state"] for fate in result["outcome"]["people"]]
    notes += [*score["failures"], *filter(None, [failure])]
    return Verdict(score["passed"] and not failure, notes, score["percent"])


def processor_s() -> float:
    """Of this process, and of the solvers that it has started and waited for."""
    return float(sum(psutil.Process().cpu_times()[:4]))


def _in_words(run: Run) -> str:
    mark = "" if run.percent is None else f" with {run.percent:g}%"
    verdict = f"{run.name}, seed {run.seed}: {'met' if run.met else 'MISSED'}{mark}"
    return "; ".join([verdict, *run.notes, f"{run.processor_s:g} s"])
