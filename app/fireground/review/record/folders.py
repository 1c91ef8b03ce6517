"""Where a user's records, scenarios and department are kept."""

from datetime import datetime
from pathlib import Path

from fireground.errors import InputError
from fireground.files import unused
from fireground.review.record.database import SUFFIX
from fireground.user_folders import user_folders

_SQLITE = b"SQLite format 3\0"


def records_folder() -> Path:
    return user_folders().user_data_path / "records"


def scenarios_folder() -> Path:
    return user_folders().user_data_path / "scenarios"


def drills_folder() -> Path:
    return user_folders().user_data_path / "drills"


def department_file() -> Path:
    return user_folders().user_config_path / "department.toml"


def unused_record(folder: Path, stem: str) -> Path:
    return unused(folder, stem, SUFFIX)


def new_record(scenario: str) -> Path:
    """The name may come from someone else's record, so it is kept to plain letters."""
    plain = "".join(letter if letter.isalnum() else "_" for letter in scenario[:60])
    return unused_record(records_folder(), f"{plain}-{datetime.now():%Y-%m-%d-%H%M%S}")


def records_in(folder: Path) -> list[Path]:
    """Whatever is named as a record, or begins as one."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder.")

    def is_one(path: Path) -> bool:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(len(_SQLITE)) == _SQLITE

    return sorted(path for path in folder.iterdir() if path.is_file() and is_one(path))
