"""The reference officer sitting one variant, in a process that need share no files with ours."""

import multiprocessing
import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from fireground.drills.exams.exam import SEED, deaths_in
from fireground.drills.officer.commander import ReferenceOfficer
from fireground.errors import InputError
from fireground.fire.baking.arrival import Arrival
from fireground.fire.playback.source import Fire
from fireground.fire.storage.tree import Tree
from fireground.radio.exercise import RadioExercise
from fireground.review.record import Record
from fireground.review.record.options import RunOptions
from fireground.review.rubric import Rubric
from fireground.review.scoring.queries import RecordQueries
from fireground.review.scoring.sheet import Sheet
from fireground.review.simulation import record_run
from fireground.scenario.scenario import ScenarioFolder

Files = Mapping[str, bytes]
"""A folder's contents, by path within it."""


@dataclass(frozen=True)
class Trial:
    """How the reference officer did in one variant."""

    percent: float = 0
    rules: frozenset[str] = frozenset()
    """Those that came into play."""
    deaths: int = 0
    water_s: float = 0
    """When the first water went on."""
    unfit: str | None = None
    """Why no candidate should be given it."""
    fire: Files = field(default_factory=dict)
    """Up to arrival. It is kept with the variant, so that no candidate waits for it."""


def write_files(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def sit(files: Files) -> Trial:
    """For a worker only, since it changes its process."""
    # Each worker has one core. Its solver is a child process, which a Dask worker may not start
    # while it is marked as a daemon.
    os.environ["NUMBA_NUM_THREADS"] = "1"
    multiprocessing.current_process().daemon = False
    with TemporaryDirectory() as scratch:
        write_files(files, variant := Path(scratch) / "variant")
        try:
            return _command(ScenarioFolder(variant), Path(scratch))
        except InputError as error:
            return Trial(unfit=str(error).replace(f"{variant}{os.sep}", ""))


def _command(folder: ScenarioFolder, scratch: Path) -> Trial:
    from fireground.fire.baking.builtin import ONE_SOLVER_AT_A_TIME

    arrival = Arrival(folder)
    with ONE_SOLVER_AT_A_TIME:
        arrival.compute(arrival.shipped, lambda *_: None)
    tree, spec = Tree(arrival.shipped), folder.scenario.spec
    options = RunOptions(rubric=folder.settings("rubric.toml", Rubric), commander="reference")
    with closing(Fire(tree, folder.scenario.house, solve=True)) as fire:
        exercise = RadioExercise(folder, fire, SEED)
        played = ReferenceOfficer(exercise).play(spec.judged_to_s)
        record_run(exercise, played, scratch / "record", options)
    if fire.failure:
        return Trial(unfit=f"The fire solver stopped: {fire.failure}.")
    sheet = Sheet(record := Record(scratch / "record"))
    sprung = sum(event.kind == "injected" for event in record.events)
    unsprung = "An inject never happened." if sprung < len(spec.injects) else None
    kept = (path for path in tree.path.rglob("*") if path.is_file())
    return Trial(
        percent=sheet.percent,
        rules=frozenset(line.id for line in sheet.lines if line.share is not None),
        deaths=deaths_in(record),
        water_s=water.t if (water := RecordQueries(record).first_water) else spec.judged_to_s,
        unfit=next(iter(sheet.failures), unsprung),
        fire={path.relative_to(folder.path).as_posix(): path.read_bytes() for path in kept},
    )
