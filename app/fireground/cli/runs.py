"""From a command's flags to an exercise that is ready to run, and its options."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from fireground.cli.fires import load_fire
from fireground.cli.options import FireMode, parse_wind, remark
from fireground.clock import minutes
from fireground.drills.officer.commander import NAME
from fireground.errors import InputError
from fireground.exercise.injects.schedule import check_schedule
from fireground.exercise.orders import MAX_EXERCISE_S
from fireground.exercise.state import RULES_EDITION
from fireground.fire.baking.arrival import Progress
from fireground.radio.exercise import RadioExercise
from fireground.radio.script import TimedOrder, read_orders_file
from fireground.review.attempts import note_going_on, why_only_practice
from fireground.review.model_answer import MODEL_ANSWER
from fireground.review.record import Record
from fireground.review.record.options import MAX_NAME_CHARACTERS, Department, Mode, RunOptions
from fireground.review.record.recorder import Recorder
from fireground.review.record.rerun import TakeOver
from fireground.review.rubric import Rubric
from fireground.scenario.scenario import ScenarioFolder
from fireground.scenario.spec import ScenarioSpec
from fireground.settings import SettingsFile, in_plain_words


@dataclass(frozen=True)
class ExerciseRun:
    """An exercise that is ready to be hosted or simulated."""

    exercise: RadioExercise
    options: RunOptions
    guide: list[TimedOrder] = field(default_factory=list)
    catch_up: Callable[[Recorder], None] = lambda _: None

    def commanded(self) -> "ExerciseRun":
        """The same, with the reference officer in command."""
        said = " ".join(filter(None, (self.options.follows, "The reference officer had command.")))
        named = {"commander": "reference", "candidate": self.options.candidate or NAME}
        mode = {"mode": "practice"} if self.options.mode == "guided" else {}
        options = self.options.model_copy(update=named | mode | {"follows": said})
        return replace(self, options=options, guide=[])


def arranged(
    scenario: str | Path,
    wind: str | None = None,
    time_of_day: str | None = None,
    department: Path | None = None,
) -> ScenarioFolder:
    folder = ScenarioFolder(scenario)
    spec = folder.scenario.spec.model_dump()
    spec["time_of_day"] = time_of_day or spec["time_of_day"]
    if wind:
        spec["fire"]["wind_m_per_s"], spec["fire"]["wind_from_degrees"] = parse_wind(wind)
    if department:
        _staff(spec["units"], SettingsFile(department, Department, 1))
    try:
        folder.scenario = replace(folder.scenario, spec=ScenarioSpec(**spec))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][-1]}: {in_plain_words(first)}") from None
    return folder


def _staff(units: dict[str, dict[str, object]], department: SettingsFile[Department]) -> None:
    for sign, staffing in department.value.units.items():
        chosen = staffing.model_dump(exclude_none=True)
        if sign in units:
            units[sign].update(chosen)
        elif chosen:
            problem = (
                f"this scenario has no such unit, so nothing changes. Its units are "
                f"{', '.join(units)}; to rename one, give that call sign a name."
            )
            remark(f"Warning: {department.mistake(('units', sign), problem)}")


@contextmanager
def open_run(
    folder: ScenarioFolder,
    fire: FireMode,
    seed: int = 0,
    mode: Mode = "practice",
    candidate: str = "",
    closed: bool = False,
    driving: Progress | None = None,
    ends_at_s: float | None = None,
) -> Iterator[ExerciseRun]:
    if len(candidate) > MAX_NAME_CHARACTERS or not candidate.isprintable():
        raise InputError(
            f"A candidate's name is one line of at most {MAX_NAME_CHARACTERS} characters."
        )
    check_schedule(folder)
    rubric, name = folder.settings("rubric.toml", Rubric), folder.path.resolve().name
    if notice := rubric.outdated_notice():
        remark(f"Warning: {notice}")
    options = RunOptions(
        rubric=rubric,
        candidate=candidate.strip(),
        mode=mode,
        fire=fire.value,
        scenario=name,
        begun=_now(),
        closed=closed,
        ends_at_s=_checked_end(ends_at_s, 0),
    )
    with closing(load_fire(folder, fire, driving)) as burning:
        exercise = RadioExercise(folder, burning, seed)
        guide = (
            read_orders_file(folder.path / MODEL_ANSWER, exercise.radio.read)
            if mode == "guided" and (folder.path / MODEL_ANSWER).is_file()
            else []
        )
        yield ExerciseRun(exercise, options, guide)


@contextmanager
def reopen_run(
    record: Record,
    at_s: float | None,
    fire: FireMode = FireMode.AUTO,
    ends_at_s: float | None = None,
    shown: bool = False,
) -> Iterator[ExerciseRun]:
    """A second try is practice, whatever the first was. Going on after a crash is not one.

    If it is `shown`, the reference officer has command from there.
    """
    if fire is FireMode.PRECOMPUTED:
        remark("Warning: a record holds no baked branches, so the built-in solver goes on from it.")
    with TemporaryDirectory() as scratch:
        again = TakeOver(record, at_s, Path(scratch), exactly=shown)
        went_on = "Goes on from" if at_s is None else "A second try, from"
        follows = f"{went_on} {minutes(again.at_s)} of {record.path.name}."
        why = "the reference officer has command" if shown else why_only_practice(record, at_s)
        same_attempt = record.options.locked and not why
        if same_attempt:
            follows += " That assessment was cut short, and this is the same attempt."
        elif record.options.locked or record.options.retry:
            why = why if record.options.locked else "it goes on from a retry of an assessment"
            follows += f" This is practice, because {why}."
            remark(f"Warning: {follows}")
        if record.rules_edition != RULES_EDITION:
            follows += (
                " Its orders were played again under other rules, and may have gone otherwise."
            )
            remark(follows)
        kept = record.options.model_dump(exclude={"release", "scripted", "commander"})
        retry = record.options.retry or (record.options.locked and not same_attempt)
        changed = {"follows": follows, "begun": _now(), "retry": retry}
        practice: dict[str, object]
        practice = {} if same_attempt else {"mode": "practice", "closed": False, "ends_at_s": None}
        if ends_at_s is not None:
            practice["ends_at_s"] = _checked_end(ends_at_s, again.at_s)

        def catch_up(recorder: Recorder) -> None:
            again.catch_up(recorder)
            if same_attempt:
                note_going_on(record)

        try:
            options = RunOptions(**kept | changed | practice)
            if shown or record.options.commander:
                options = options.model_copy(update={"candidate": ""})
            run = ExerciseRun(again.exercise, options, catch_up=catch_up)
            yield run.commanded() if shown else run
        finally:
            again.exercise.fire.close()


def _checked_end(ends_at_s: float | None, from_s: float) -> float | None:
    if ends_at_s is not None and not from_s < ends_at_s <= MAX_EXERCISE_S:
        raise InputError(f"--until takes more than {from_s:g} seconds, up to {MAX_EXERCISE_S}.")
    return ends_at_s


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")
