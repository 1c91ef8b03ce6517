import os
import signal
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fireground.cli import options
from fireground.cli.options import DEFAULT_SCENARIO, remark, report
from fireground.clock import minutes
from fireground.errors import InputError

if TYPE_CHECKING:
    from fireground.drills.exams.calibration import Calibration

_TIME_FOR_A_SEARCH_S = 480


def exam(
    out: Annotated[Path, typer.Option(help="A new folder, for the variants and their records.")],
    scenario: options.ScenarioName = DEFAULT_SCENARIO,
    candidates: Annotated[int, typer.Option(min=1, help="How many variants to make.")] = 12,
    seed: Annotated[int, typer.Option(help="The same seed gives the same exam.")] = 0,
    cell: options.Cell = None,
    department: options.DepartmentFile = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Variants tried side by side. Default: one a core.")
    ] = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Make variants of a scenario that test the same rules, and are as hard as each other."""
    from fireground.cli.runs import arranged
    from fireground.drills.exams.calibration import Calibration
    from fireground.drills.exams.exam import MAX_CANDIDATES
    from fireground.drills.exams.mirroring import handed_name
    from fireground.exercise.injects.schedule import check_schedule
    from fireground.houses.editing.saving import require_unused

    if candidates > MAX_CANDIDATES:
        raise InputError(f"An exam has at most {MAX_CANDIDATES} variants.")
    folder = arranged(scenario, department=department)
    check_schedule(folder)
    if cell:
        folder.scenario = folder.scenario.with_cell(cell)
    require_unused(out)
    out.mkdir(parents=True, exist_ok=True)
    if name := handed_name(folder.scenario.house):
        remark(f"Warning: no variant is mirrored, since the name {name} would then be untrue.")
    if (end_s := folder.scenario.spec.judged_to_s) < _TIME_FOR_A_SEARCH_S:
        remark(
            f"Warning: this scenario is judged only to {minutes(end_s)}, and the search falls due "
            "by then too. Even a sound officer may fail for want of time."
        )
    calibration, cut_short = Calibration(folder, candidates, seed), None
    try:
        _search(calibration, jobs, scheduler)
    except KeyboardInterrupt:
        cut_short = "The making of the exam was stopped."
    except InputError as error:
        cut_short = str(error)
    left_out = [f"{count} left out: {why}" for why, count in calibration.why_left_out().items()]
    if not calibration.chosen:
        with suppress(OSError):
            out.rmdir()
        why = cut_short or "No variant of this scenario is fit for an exam."
        raise InputError(" ".join([why, *left_out]))
    for line in left_out:
        remark(line)
    made = calibration.write(out)
    variants = [{"folder": str(out / n)} | v.model_dump() for n, v in made.variants.items()]
    lines = [
        f"{each['folder']}: fire in {each['fire_room']}; reference {each['reference_percent']:g}%"
        for each in variants
    ]
    done = made.model_dump(include={"ends_at_s", "rules"}) | {"tried": len(calibration.tried)}
    report(done | {"variants": variants}, as_json, "\n".join(lines))
    if not calibration.is_complete:
        rooms = len({variant.fire_room for variant in made.variants.values()})
        remark(
            f"Error: {cut_short or 'Too few variants were alike.'} Variants kept: {len(variants)}, "
            f"of {len(calibration.tried)} tried. Fire rooms among them: {rooms}. They can be used "
            "as they are, and some are then dealt twice."
            + ("" if cut_short else " Another seed or scenario may give more.")
        )
        raise typer.Exit(1)


def _search(calibration: "Calibration", jobs: int | None, scheduler: str | None) -> None:
    from fireground.drills.exams.forecast import remaining_s, roughly
    from fireground.fire.baking import scheduling

    # Ended like Ctrl-C, so that nothing is left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        if scheduler:
            workers, jobs = stack.enter_context(scheduling.cluster(scheduler))
            if not jobs:
                remark(f"{scheduler} has no workers yet; the exam waits for them.")
        else:
            workers = stack.enter_context(scheduling.processes(jobs := jobs or os.cpu_count() or 1))
        began = time.monotonic()

        def advance(done: int, begun: int) -> None:
            words = "The reference officer is sitting the variants"
            left_s = remaining_s(time.monotonic() - began, done, begun, jobs or 1)
            left = "" if left_s is None else f", with {roughly(left_s)} to go"
            remark(f"{words}{left}: {done} of {begun}")

        calibration.search(workers, advance)
