"""What the records say of each trainee: their skills, their next drill and their hours."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import fmean

from fireground.drills.generator.choices import Difficulty, Lesson
from fireground.errors import InputError
from fireground.file_kinds import HOURS, replacing_same_kind
from fireground.files import as_text_cell
from fireground.review.copies import RecordFile
from fireground.review.grades import flag_of
from fireground.review.names import same_name
from fireground.review.record import Record
from fireground.review.record.folders import records_in
from fireground.review.scoring.sheet import Sheet

RECENT = 5
SKILLS = {
    "size_up": ("Size-up", (Lesson.SIZE_UP,)),
    "strategy": ("Strategy", (Lesson.WIND, Lesson.EXPOSURES)),
    "tactics": ("Tactics", (Lesson.WATER, Lesson.RESCUE)),
    "safety": ("Safety", (Lesson.FLOW_PATH,)),
    "communication": ("Communication", (Lesson.SPAN_OF_CONTROL,)),
    "benchmarks": ("Benchmarks", (Lesson.SEARCH,)),
    "mayday": ("Mayday", (Lesson.MAYDAY,)),
}
"""The areas of the shipped rubric, each with its name and the lessons that exercise it."""
SKILL_OF_FAULT = {
    "entry_without_line": "safety",
    "entry_without_two_out": "safety",
    "venting_on_a_crew": "safety",
    "stream_on_a_crew": "safety",
    "entry_when_defensive": "strategy",
    "entry_when_unsafe": "strategy",
    "victim_abandoned": "tactics",
    "fire_not_fought": "tactics",
    "no_primary_search": "tactics",
    "false_all_clear": "benchmarks",
    "radio_swamped": "communication",
    "mayday_ignored": "mayday",
}
_UNTRIED_PCT, _EASY_BELOW_PCT, _HARD_FROM_PCT = 75, 60, 85
# Records of every release keep the moment that they go on from only in this sentence.
_WENT_ON = re.compile(r"from (\d+):(\d\d) of ")
_COLUMNS = ("trainee", "begun", "exercise", "mode", "minutes", "hours", "result", "record", "flag")


@dataclass(frozen=True)
class Session:
    """One record, as a trainee's history has it."""

    trainee: str
    begun: str
    title: str
    mode: str
    seconds: float
    """On the exercise's clock, less any that were played again from an earlier record."""
    result: str
    marks: dict[str, float]
    """A percentage for each skill that came into play."""
    record: str
    flag: str | None
    """Why it counts for nothing."""
    file: RecordFile


@dataclass(frozen=True)
class Skill:
    """A trainee's marks in one area of the rubric."""

    name: str
    lessons: tuple[Lesson, ...]
    marks: list[float]
    """Oldest first."""

    @property
    def recent(self) -> float | None:
        return fmean(self.marks[-RECENT:]) if self.marks else None


@dataclass(frozen=True)
class Suggestion:
    """The drill that would do a trainee most good."""

    lesson: Lesson
    difficulty: Difficulty
    why: str


class History:
    """The records of some folders, oldest first."""

    def __init__(self, *folders: Path) -> None:
        found, self.unreadable = [], dict[str, str]()
        for path in (path for each in folders if each.is_dir() for path in records_in(each)):
            try:
                found.append(_session(path, path.stat().st_mtime_ns))
            except InputError as error:
                self.unreadable[path.name] = str(error)
        # A record that was copied under another name is still one exercise.
        found.sort(key=lambda session: session.file.precedence, reverse=True)
        once = {(session.file.exercise, session.flag): session for session in found}
        self.sessions = sorted(once.values(), key=lambda session: (session.begun, session.record))

    def trainees(self) -> list[str]:
        names = {same_name(each.trainee): each.trainee for each in self.sessions if not each.flag}
        return [names[name] for name in sorted(names)]

    def of(self, trainee: str) -> list[Session]:
        """Those that count."""
        name = same_name(trainee)
        return [each for each in self.sessions if same_name(each.trainee) == name and not each.flag]

    def skills(self, trainee: str) -> list[Skill]:
        # In a guided exercise the orders are the guide's.
        own = [each.marks for each in self.of(trainee) if each.mode != "guided"]
        return [
            Skill(name, lessons, [marks[area] for marks in own if area in marks])
            for area, (name, lessons) in SKILLS.items()
        ]

    def suggestion(self, trainee: str) -> Suggestion:
        """A skill that has never come into play goes before any that is comfortably passed."""
        skills = self.skills(trainee)
        if not any(skill.marks for skill in skills):
            return Suggestion(Lesson.SIZE_UP, Difficulty.EASY, "There are no marks yet.")
        weakest = min(skills, key=lambda s: _UNTRIED_PCT if s.recent is None else s.recent)
        lesson, percent = weakest.lessons[len(weakest.marks) % len(weakest.lessons)], weakest.recent
        if percent is None:
            return Suggestion(lesson, Difficulty.NORMAL, f"{weakest.name} has not yet been tried.")
        steps = (percent >= _EASY_BELOW_PCT) + (percent >= _HARD_FROM_PCT)
        why = f"{weakest.name} is the weakest skill, at {percent:.0f}%."
        return Suggestion(lesson, list(Difficulty)[steps], why)

    def write_hours(self, path: Path) -> None:
        """A row for each record, and then a total for each trainee."""
        if not self.sessions:
            raise InputError("There are no records yet.")
        rows: list[Sequence[object]] = [
            (
                *(each.trainee, each.begun, each.title, each.mode),
                *_time(0 if each.flag else each.seconds),
                *(each.result, each.record, each.flag),
            )
            for each in sorted(self.sessions, key=lambda each: same_name(each.trainee))
        ]
        rows += [("", "", "", "", *_time(0), "", name, "damaged") for name in self.unreadable]
        for name in self.trainees():
            seconds = [each.seconds for each in self.of(name)]
            rows.append(
                (name, "", f"total of {len(seconds)}", "", *_time(sum(seconds)), "", "", "")
            )
        # With a byte-order mark, Excel reads accents in names aright.
        with (
            replacing_same_kind(path, HOURS) as scratch,
            scratch.open("w", encoding="utf-8-sig", newline="") as file,
        ):
            cells = ([as_text_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
            csv.writer(file).writerows([_COLUMNS, *cells])


def _time(seconds: float) -> tuple[float, float]:
    return round(seconds / 60, 1), round(seconds / 3600, 3)


@lru_cache(maxsize=4096)
def _session(path: Path, _changed_ns: int) -> Session:
    """Checking a record reads all of it, so that is done again only when it has changed."""
    record = Record(path)
    options, flag = record.options, flag_of(record)
    flag = flag or ("played from a file of orders" if options.scripted else None)
    went_on = _WENT_ON.search(options.follows or "")
    seconds = record.end_s - (60 * int(went_on[1]) + int(went_on[2]) if went_on else 0)
    result, marks = "", {}
    if not flag:
        sheet = Sheet(record)
        result, marks = f"{'Pass' if sheet.passed else 'Fail'}, {sheet.percent:g}%", _marks(sheet)
    mode: str = options.mode
    if went_on and not options.locked:
        # Its marks are of the whole exercise, most of which may be the first try's.
        mode, is_own = f"{mode}, second try", not options.retry and seconds >= record.end_s / 2
        marks = marks if is_own else {}
    details = (options.candidate, options.begun, record.spec.title, mode, max(0, seconds))
    return Session(*details, result, marks, path.name, flag, RecordFile.of(record))


def _marks(sheet: Sheet) -> dict[str, float]:
    """What the exercise was stopped short of is left out. A failing fault is a nought.

    One that was stopped too soon to be passed shows what went wrong, but not that a skill is sound.
    """
    judged = [
        line for line in sheet.lines if line.share is not None and line not in sheet.not_reached
    ]
    marks = {}
    for area in SKILLS:
        lines = [line for line in judged if line.rule.area == area]
        if possible := sum(line.rule.points for line in lines):
            marks[area] = 100 * sum(line.won for line in lines) / possible
    if any(line.id == "stopped_too_soon" or line in sheet.not_reached for line in sheet.faults):
        marks = {area: mark for area, mark in marks.items() if round(mark) < 100}
    faults = (line.id for line in judged if line.fails and line.id in SKILL_OF_FAULT)
    return marks | {SKILL_OF_FAULT[fault]: 0.0 for fault in faults}
