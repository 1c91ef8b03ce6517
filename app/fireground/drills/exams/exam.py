"""An exam as it lies on disk: `exam.toml`, a folder for each variant, and the records."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from fireground.errors import InputError
from fireground.review.record import Record
from fireground.settings import Name, SettingsFile, Table
from fireground.user_folders import user_folders

EXAM_FILE, EXAM_VERSION = "exam.toml", 1
MAX_CANDIDATES = 60
SEED = 0
"""Of every run. A variant's own file says who is where, so this is only the crews' luck."""


class Variant(Table):
    """One variant, and how the reference officer did in it."""

    fire_room: str
    mirrored: bool
    complication: str = ""
    occupants: dict[str, str] = {}
    """The room that each is in."""
    reference_percent: float
    reference_deaths: int
    reference_water_s: int | None = None


class Exam(Table):
    """The contents of exam.toml."""

    version: Literal[1]
    title: str
    """Of the scenario that it was made from."""
    seed: int
    ends_at_s: float = Field(ge=60, le=3600)
    rules: tuple[str, ...]
    """Those that came into play for the reference officer, in every variant."""
    variants: dict[Name, Variant] = Field(min_length=1, max_length=MAX_CANDIDATES)
    """By the name of its folder, in the order in which they are dealt."""


class ExamFolder:
    """An exam that has been made, and whatever has been sat of it."""

    def __init__(self, path: Path) -> None:
        self.path = path.parent if path.name == EXAM_FILE else path
        if not (self.path / EXAM_FILE).is_file():
            raise InputError(f"{path} is not an exam: it has no {EXAM_FILE}.")
        self.exam = SettingsFile(self.path / EXAM_FILE, Exam, EXAM_VERSION).value
        self.records = self.path / "records"


def exams_folder() -> Path:
    return user_folders().user_data_path / "exams"


def deaths_in(record: Record) -> int:
    return sum(fate.state == "dead" for fate in record.outcome.people)
